#include "spill/driver.h"

enum { BATCH_SIZE = 8 };

typedef struct {
  CallKind kind;
  uint32_t count;
  CallBlock blocks[BATCH_SIZE];
} Batch;

Clash driver_clash(const Scene *scene, const Problem *problem, uint32_t block, const UseBlock *use,
                   Border border, Span *busy) {
  if ((use && !use->live[border]) || !busy_in_block(scene, problem, block, busy)) return CLASH_NONE;
  if (border == BORDER_ENTRY) {
    if (!busy->first) return CLASH_AT_BORDER;
    if (!use || busy->first < use->first) return CLASH_BEFORE_USES;
    return busy->first < use->last ? CLASH_AMONG_USES : CLASH_NONE;
  }
  const Span *throwing = spans_find(&problem->range->throwing, block);
  if (busy->last >= (throwing ? throwing->first : scene->terminators[block]))
    return CLASH_AT_BORDER;
  if (!use || busy->last > use->last) return CLASH_BEFORE_USES;
  return busy->last > use->first ? CLASH_AMONG_USES : CLASH_NONE;
}

static CallBlock constrain(const Driver *driver, uint32_t block, const UseBlock *use) {
  CallBlock result = {.block = block};
  for (Border border = BORDER_ENTRY; border <= BORDER_EXIT; border++) {
    Clash clash = driver_clash(driver->scene, driver->problem, block, use, border, &(Span){0});
    bool wanted = use && use->live[border] && !(border == BORDER_EXIT && use->ends_undefined);
    result.wants[border] = clash == CLASH_AT_BORDER     ? MUST_SPILL
                           : clash == CLASH_BEFORE_USES ? PREF_SPILL
                           : wanted                     ? PREF_REG
                                                        : DONT_CARE;
  }
  return result;
}

Wide driver_static_cost(const Scene *scene, const Problem *problem) {
  Wide cost = 0;
  for (uint32_t i = 0; problem->range && i < problem->range->uses.count; i++) {
    const UseBlock *use = &problem->range->uses.items[i];
    for (Border border = BORDER_ENTRY; border <= BORDER_EXIT; border++)
      if (driver_clash(scene, problem, use->block, use, border, &(Span){0}))
        cost += scene->frequencies[use->block];
  }
  return cost;
}

static bool redefines(const UseBlock *use) { return use->live[0] && use->live[1] && use->defines; }

Wide driver_isolation_cost(const Scene *scene, const Range *range) {
  Wide cost = 0;
  for (uint32_t i = 0; i < range->uses.count; i++) {
    const UseBlock *use = &range->uses.items[i];
    cost += (Wide)scene->frequencies[use->block] << redefines(use);
  }
  return cost;
}

// Models SplitAnalysis::looksLikeLoopIV: two blocks with uses, one a latch that changes the value.
static bool looks_like_counter(const Scene *scene, const Range *range) {
  for (uint32_t i = 0; range->uses.count == 2 && i < 2; i++) {
    const UseBlock *use = &range->uses.items[i];
    const Loop *loop = scene->loops.innermost[use->block];
    if (redefines(use) && loop &&
        block_edge_to(scene->function->blocks.items[use->block], loop->header))
      return true;
  }
  return false;
}

static void call(Driver *driver, CallKind kind, const CallBlock *blocks, uint32_t count) {
  calls_add(driver->arena, &driver->list, kind, kind == CALL_PREF_SPILL, blocks, count);
}

void driver_begin(Driver *driver, const Scene *scene, const Problem *problem) {
  const Range *range = problem->range;
  if (!driver->unseen)
    driver->unseen = NEW_ARRAY(driver->arena, uint32_t, scene->function->blocks.count);
  driver->scene = scene;
  driver->problem = problem;
  driver->turn++;
  driver->budget = GROWTH_BUDGET;
  driver->static_cost = driver_static_cost(scene, problem);
  driver->looks_like_counter = looks_like_counter(scene, range);
  driver->list.calls.count = driver->list.blocks.count = driver->fresh.count = 0;
  for (uint32_t i = 0; i < range->through.count; i++)
    driver->unseen[range->through.items[i]] = driver->turn;
  for (uint32_t i = 0; i < range->uses.count; i++) {
    const UseBlock *use = &range->uses.items[i];
    VECTOR_PUSH(driver->arena, &driver->fresh, constrain(driver, use->block, use));
  }
  call(driver, CALL_CONSTRAINTS, driver->fresh.items, driver->fresh.count);
  call(driver, CALL_SCAN, NULL, 0);
}

static void flush(Driver *driver, Batch *batch) {
  call(driver, batch->kind, batch->blocks, batch->count);
  batch->count = 0;
}

// Models addThroughConstraints. Where LLVM gives up, at a label, `persist` rules out the block's
// bundles instead.
static bool add_through_blocks(Driver *driver, bool persist) {
  Batch constraints = {.kind = CALL_CONSTRAINTS}, links = {.kind = CALL_LINKS};
  for (uint32_t i = 0; i < driver->fresh.count; i++) {
    CallBlock block = constrain(driver, driver->fresh.items[i].block, NULL);
    Batch *batch = block.wants[BORDER_ENTRY] ? &constraints : &links;
    if (batch == &constraints && indices_have(&driver->problem->range->labelled, block.block)) {
      if (!persist) return false;
      block.wants[BORDER_ENTRY] = block.wants[BORDER_EXIT] = MUST_SPILL;
    }
    batch->blocks[batch->count++] = block;
    if (batch->count == BATCH_SIZE) flush(driver, batch);
  }
  flush(driver, &constraints);
  flush(driver, &links);
  return true;
}

// Whether the new blocks are a loop's header and more of the same loop, around a counter.
static bool spares_counter(const Driver *driver) {
  Loop *const *innermost = driver->scene->loops.innermost;
  const CallBlock *blocks = driver->fresh.items;
  const Loop *loop = innermost[blocks[0].block];
  bool spares = driver->looks_like_counter && driver->fresh.count >= 2 && loop &&
                loop->header->id == blocks[0].block;
  for (uint32_t i = 1; spares && i < driver->fresh.count; i++)
    spares = innermost[blocks[i].block] == loop;
  return spares;
}

static void take_if_unseen(Driver *driver, uint32_t block) {
  if (driver->unseen[block] != driver->turn) return;
  driver->unseen[block] = 0;
  VECTOR_PUSH(driver->arena, &driver->fresh, (CallBlock){.block = block});
}

// Models one round of growRegion.
static Ending add_round(Driver *driver, const IndexVector *recent) {
  const Bundles *bundles = &driver->scene->bundles;
  for (uint32_t i = 0; i < recent->count; i++) {
    uint32_t size = bundle_size(bundles, recent->items[i]);
    if (size >= driver->budget) return ENDING_OVER_BUDGET;
    driver->budget -= size;
    for (uint32_t j = 0; j < size; j++)
      take_if_unseen(driver, bundle_blocks(bundles, recent->items[i])[j]->id);
  }
  if (!driver->fresh.count) return ENDING_FINISHED;
  if (!driver->problem->compact)
    return add_through_blocks(driver, false) ? ENDING_FINISHED : ENDING_LABELLED;
  if (!spares_counter(driver))
    call(driver, CALL_PREF_SPILL, driver->fresh.items, driver->fresh.count);
  return ENDING_FINISHED;
}

bool driver_grow(Driver *driver, const IndexVector *recent, Ending *ending) {
  const CallList *list = &driver->list;
  uint32_t added = list->blocks.count;
  driver->fresh.count = 0;
  *ending = add_round(driver, recent);
  if (*ending == ENDING_FINISHED) {
    if (driver->fresh.count) call(driver, CALL_ITERATE, NULL, 0);
    return driver->fresh.count;
  }
  // The blocks that were taken but never added are left for driver_complete.
  for (uint32_t i = 0; i < driver->fresh.count; i++)
    driver->unseen[driver->fresh.items[i].block] = driver->turn;
  while (added < list->blocks.count) driver->unseen[list->blocks.items[added++].block] = 0;
  return false;
}

void driver_complete(Driver *driver) {
  const IndexVector *through = &driver->problem->range->through;
  driver->fresh.count = 0;
  for (uint32_t i = 0; i < through->count; i++) take_if_unseen(driver, through->items[i]);
  if (driver->problem->compact)
    call(driver, CALL_PREF_SPILL, driver->fresh.items, driver->fresh.count);
  else
    add_through_blocks(driver, true);
}
