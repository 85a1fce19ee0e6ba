#include "spill/outcome.h"

// Puts the item just before or after the slot. What the allocator inserted is not in the MIR, so a
// slot there comes after the instruction before it.
static void place(const Scene *scene, CostItem *item, Slot slot, bool after) {
  item->instruction = cell_instruction(scene, item->block, slot / SLOT_SPACING);
  item->after = item->instruction ? after || slot % SLOT_SPACING > SLOT_DEAD : slot >= SLOT_SPACING;
}

// The register is given up before interference and taken again after it. Otherwise the value is
// loaded for the first use and stored after the last.
static CostItem border_item(const Placement *placement, uint32_t block, Border border,
                            bool around_interference) {
  const Scene *scene = placement->scene;
  const Problem *problem = placement->problem;
  const UseBlock *use = range_use_at(problem->range, block, border);
  bool exit = border == BORDER_EXIT;
  CostItem item = {.block = scene->function->blocks.items[block],
                   .bundle = scene->bundles.at[block][border],
                   .reload = exit == around_interference,
                   .after = exit,
                   .cost = scene->frequencies[block]};
  Span span = {0};
  if (around_interference ? problem->range && busy_in_block(scene, problem, block, &span) : !!use) {
    if (!around_interference) span = (Span){block, use->first, use->last};
    place(scene, &item, exit ? span.last : span.first, exit);
  }
  return item;
}

static void add_static_items(Arena *arena, const Placement *placement, Outcome *outcome) {
  const Range *range = placement->problem->range;
  for (uint32_t i = 0; range && i < range->uses.count; i++)
    for (Border border = BORDER_ENTRY; border <= BORDER_EXIT; border++) {
      const UseBlock *use = &range->uses.items[i];
      Clash clash =
          driver_clash(placement->scene, placement->problem, use->block, use, border, &(Span){0});
      if (!clash) continue;
      CostItem item = border_item(placement, use->block, border, clash == CLASH_AMONG_USES);
      item.fixed = true;
      item.reason = clash == CLASH_AMONG_USES ? "the register is taken between its uses"
                    : border == BORDER_ENTRY  ? "the register is taken before its first use"
                                              : "the register is taken after its last use";
      VECTOR_PUSH(arena, &outcome->items, item);
    }
}

static bool is_violated(const Placement *placement, const Term *term, bool *in_register) {
  const uint32_t *at = placement->scene->bundles.at[term->block];
  const Network *network = &placement->solver.network;
  *in_register = network_in_register(network, at[term->border]);
  if (term->link) return *in_register != network_in_register(network, at[BORDER_EXIT]);
  return term->constraint == (*in_register ? PREF_SPILL : PREF_REG);
}

static CostItem term_item(const Placement *placement, const Term *term, bool in_register) {
  static const char *const REASONS[2][2] = {
      {"it arrives on the stack, and is used here", "it is used here, and leaves on the stack"},
      {"it arrives in a register that it cannot keep", "it has to leave in a register"}};
  if (term->link) {
    CostItem item = border_item(placement, term->block, !in_register, true);
    item.reason = in_register ? "it arrives in a register and leaves on the stack"
                              : "it arrives on the stack and leaves in a register";
    return item;
  }
  CostItem item = border_item(placement, term->block, term->border, in_register);
  item.cost = term_weight(placement->scene, term);
  item.reason = term->edited   ? "it goes against the constraint that you set"
                : term->strong ? "a compact region counts double where the value is not used"
                               : REASONS[in_register][term->border];
  return item;
}

// In layout order.
static int compare_items(const void *left, const void *right) {
  const CostItem *a = left, *b = right;
  uint64_t keys[2];
  for (int i = 0; i < 2; i++) {
    const CostItem *item = i ? b : a;
    uint32_t row = item->instruction ? item->instruction->id + 1 : item->after * (UINT32_MAX >> 4);
    keys[i] = (uint64_t)(item->block ? item->block->id : UINT32_MAX) << 32 | row << 3 |
              item->after << 2 | item->reload << 1 | item->fixed;
  }
  if (keys[0] != keys[1]) return COMPARE(keys[0], keys[1]);
  return a->bundle != b->bundle ? COMPARE(a->bundle, b->bundle) : strcmp(a->reason, b->reason);
}

static void itemize(Arena *arena, const Placement *placement, Outcome *outcome) {
  add_static_items(arena, placement, outcome);
  for (uint32_t i = placement->first_term; i < placement->end_term; i++) {
    const Term *term = &placement->terms.items[i];
    bool in_register;
    if (is_violated(placement, term, &in_register))
      VECTOR_PUSH(arena, &outcome->items, term_item(placement, term, in_register));
  }
  VECTOR_SORT(&outcome->items, compare_items);
}

// LLVM's global cost also charges an undefined value that leaves a block in a register.
static Wide undefined_exits_cost(const Placement *placement) {
  const Scene *scene = placement->scene;
  const Range *range = placement->problem->range;
  Wide cost = 0;
  for (uint32_t i = 0; range && i < range->uses.count; i++) {
    const UseBlock *use = &range->uses.items[i];
    if (use->ends_undefined && use->live[BORDER_EXIT] &&
        network_in_register(&placement->solver.network, scene->bundles.at[use->block][1]) &&
        driver_clash(scene, placement->problem, use->block, use, BORDER_EXIT, &(Span){0}) <
            CLASH_BEFORE_USES)
      cost += scene->frequencies[use->block];
  }
  return cost;
}

Outcome outcome_of(Arena *arena, Placement *placement, bool itemized) {
  Network *network = &placement->solver.network;
  Outcome outcome = {.ending = placement->ending,
                     .static_cost = driver_static_cost(placement->scene, placement->problem)};
  outcome.cost = outcome.static_cost + network->cost;
  if (!outcome_is_answer(&outcome)) return outcome;
  outcome.global_cost = network->cost + undefined_exits_cost(placement);
  VECTOR_SORT(&network->active, compare_indices);
  for (uint32_t i = 0; i < network->active.count; i++) {
    uint32_t bundle = network->active.items[i];
    if (!network_in_register(network, bundle)) continue;
    VECTOR_PUSH(arena, &outcome.bundles, bundle);
    if (bundle_size(network->bundles, bundle) <= LARGE_BUNDLE_BLOCKS) continue;
    outcome.global_cost -= network->large_bundle_bias;
    if (itemized)
      VECTOR_PUSH(arena, &outcome.items,
                  (CostItem){.bundle = bundle,
                             .reason = "a bundle of over 100 blocks is in a register",
                             .cost = network->large_bundle_bias});
  }
  outcome.perfect =
      outcome.ending == ENDING_FINISHED && outcome.bundles.count == network->active.count;
  if (itemized) itemize(arena, placement, &outcome);
  return outcome;
}
