// Headers are taken innermost first. Walking back from a header's back edges finds its loop, which
// then stands as that one block for the loops around it (Havlak, 1997).
#include "analysis/loops.h"

#include "base/limits.h"
#include "base/union_find.h"

typedef VECTOR(Block *) BlockVector;

typedef struct {
  Arena *arena;
  const Function *function;
  const Order *order;
  Loops loops;
  uint32_t *leader;          // by block id: the header of the outermost loop found around it
  BlockVector *side_entries; // by header id: the blocks that enter its loop elsewhere
  BlockVector members;       // found, but not yet walked back from
} Finder;

static void reach(Finder *finder, Loop *loop, Block *from) {
  if (!order_reaches(finder->order, from)) return;
  Block *member = finder->function->blocks.items[union_find(finder->leader, from->id)];
  if (member == loop->header) return;
  if (!order_descends(finder->order, loop->header, member)) {
    loop->irreducible = true;
    VECTOR_PUSH(finder->arena, &finder->side_entries[loop->header->id], member);
    return;
  }
  Loop **inner = &finder->loops.innermost[member->id];
  *(*inner ? &(*inner)->parent : inner) = loop;
  finder->leader[member->id] = loop->header->id;
  VECTOR_PUSH(finder->arena, &finder->members, member);
}

static Loop *new_loop(Finder *finder, Block *header) {
  Loop *loop = finder->loops.innermost[header->id] = NEW(finder->arena, Loop);
  loop->id = finder->loops.all.count;
  loop->header = header;
  VECTOR_PUSH(finder->arena, &finder->loops.all, loop);
  return loop;
}

static void find_loop(Finder *finder, Block *header, const Dominators *dominators) {
  Loop *loop = NULL;
  for (uint32_t i = 0; i < header->predecessors.count; i++) {
    Block *from = header->predecessors.items[i]->from;
    if (dominators ? !dominates(dominators, header, from)
                   : !order_descends(finder->order, header, from))
      continue;
    if (!loop) loop = new_loop(finder, header);
    reach(finder, loop, from);
  }
  while (loop && finder->members.count) {
    const Block *member = VECTOR_POP(&finder->members);
    for (uint32_t i = 0; i < member->predecessors.count; i++)
      reach(finder, loop, member->predecessors.items[i]->from);
    const BlockVector *entries = &finder->side_entries[member->id];
    for (uint32_t i = 0; i < entries->count; i++) reach(finder, loop, entries->items[i]);
  }
}

Loops loops_natural(Arena *arena, const Function *function, const Order *order,
                    const Dominators *dominators) {
  uint32_t size = function->blocks.count;
  Finder finder = {.arena = arena,
                   .function = function,
                   .order = order,
                   .loops = {.innermost = NEW_ARRAY(arena, Loop *, size)},
                   .leader = union_find_new(arena, size),
                   .side_entries = NEW_ARRAY(arena, BlockVector, size)};
  for (uint32_t i = order->count; i--;) find_loop(&finder, order->preorder[i], dominators);
  for (uint32_t i = finder.loops.all.count; i--;) {
    Loop *loop = finder.loops.all.items[i];
    loop->depth = loop->parent ? loop->parent->depth + 1 : 1;
    if (loop->depth > LIMIT_LOOP_DEPTH)
      fail(arena->context, PL_LIMIT, loop->header->label.start,
           "loops are nested deeper than the limit of %d", LIMIT_LOOP_DEPTH);
  }
  return finder.loops;
}

Loops loops_all(Arena *arena, const Function *function, const Order *order) {
  return loops_natural(arena, function, order, NULL);
}
