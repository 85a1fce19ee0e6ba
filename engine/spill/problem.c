#include "spill/problem.h"

#include <stdlib.h>

void scene_find_loops(Arena *arena, Scene *scene) {
  Order order = order_compute(arena, scene->function);
  Dominators dominators = dominators_compute(arena, scene->function, &order);
  scene->loops = loops_natural(arena, scene->function, &order, &dominators);
}

void calls_add(Arena *arena, CallList *list, CallKind kind, bool strong, const CallBlock *blocks,
               uint32_t count) {
  VECTOR_PUSH(arena, &list->calls, (Call){kind, strong, list->blocks.count, count});
  for (uint32_t i = 0; i < count; i++) VECTOR_PUSH(arena, &list->blocks, blocks[i]);
}

void range_add_uses(Arena *arena, Range *range, const LiveBlock *live) {
  const Segment *segments = live->segments.items;
  UseBlock use = {.block = live->block->id, .live = {!segments[0].start}, .first = live->first_use};
  for (uint32_t i = 0; i < live->segments.count; i++) {
    use.defines |= segments[i].start != 0;
    bool is_last = i + 1 == live->segments.count;
    if (!is_last && segments[i].end == segments[i + 1].start) continue;
    use.live[BORDER_EXIT] = segments[i].end == SLOT_END;
    use.last = use.live[BORDER_EXIT] ? live->last_use : segments[i].end;
    use.ends_undefined = live->ends_undefined;
    VECTOR_PUSH(arena, &range->uses, use);
    if (!is_last) use = (UseBlock){.block = use.block, .first = segments[i + 1].start};
  }
}

// A span starts with its block's id, so it compares as an index does.
const Span *spans_find(const Spans *spans, uint32_t block) {
  if (!spans->count) return NULL;
  return bsearch(&block, spans->items, spans->count, sizeof(Span), compare_indices);
}

bool indices_have(const IndexVector *ascending, uint32_t index) {
  return ascending->count &&
         bsearch(&index, ascending->items, ascending->count, sizeof index, compare_indices);
}

const UseBlock *range_use_at(const Range *range, uint32_t block, Border border) {
  if (!range || !range->uses.count) return NULL;
  const UseBlock *first = range->uses.items, *last = &VECTOR_LAST(&range->uses);
  const UseBlock *use = bsearch(&block, first, range->uses.count, sizeof *use, compare_indices);
  int direction = border == BORDER_EXIT ? 1 : -1;
  while (use && use != (border == BORDER_EXIT ? last : first) && use[direction].block == block)
    use += direction;
  return use;
}

bool range_covers(const Range *range, uint32_t block) {
  return !range || range_use_at(range, block, BORDER_ENTRY) || indices_have(&range->through, block);
}

const Block *bundle_home(const Scene *scene, const Range *range, uint32_t bundle) {
  const Block **blocks = bundle_blocks(&scene->bundles, bundle);
  for (uint32_t i = 0; i < bundle_size(&scene->bundles, bundle); i++)
    if (scene->bundles.at[blocks[i]->id][BORDER_EXIT] == bundle &&
        range_covers(range, blocks[i]->id))
      return blocks[i];
  return blocks[0];
}

// A register mask marks a call on any target, whether or not its opcodes are known.
bool clobbers(const Instruction *instruction) {
  FOR_EACH_OPERAND (operand, instruction)
    if (operand->kind == OPERAND_REGISTER_MASK) return true;
  return instruction_is(instruction, TRAIT_CALL);
}

const Instruction *cell_instruction(const Scene *scene, const Block *block, uint64_t cell) {
  if (!cell || cell >= cell_count(block) - 1) return NULL;
  return scene->function->instructions.items[block->first->id + cell - 1];
}

bool busy_in_cell(const Scene *scene, const Problem *problem, const Block *block, uint32_t cell,
                  Span *busy) {
  const Instruction *instruction = cell_instruction(scene, block, cell);
  const int8_t *edits = scene->edits ? scene->edits[block->id].cells : NULL;
  Slot start = cell && !instruction ? SLOT_END : (Slot)cell * SLOT_SPACING;
  *busy = instruction ? (Span){block->id, start + SLOT_REGISTER, start + SLOT_DEAD}
                      : (Span){block->id, start, start};
  if (problem->compact) return false;
  if (edits && edits[cell]) return edits[cell] > 0;
  if (scene->assumed) return instruction && clobbers(instruction);
  const Span *recorded = spans_find(&problem->busy, block->id);
  if (!recorded) return false;
  busy->first = MAX(recorded->first, start);
  busy->last = MIN(recorded->last, saturating_add(start, SLOT_SPACING - 1));
  return busy->first <= busy->last;
}

bool busy_in_block(const Scene *scene, const Problem *problem, uint32_t block, Span *busy) {
  if (!scene->edits || !scene->edits[block].cells) {
    const Span *found = spans_find(&problem->busy, block);
    if (found) *busy = *found;
    return found;
  }
  const Block *edited = scene->function->blocks.items[block];
  bool any = false;
  for (uint32_t cell = 0; cell < cell_count(edited); cell++) {
    Span here;
    if (!busy_in_cell(scene, problem, edited, cell, &here)) continue;
    *busy = (Span){block, any ? busy->first : here.first, here.last};
    any = true;
  }
  return any;
}
