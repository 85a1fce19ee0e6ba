#include "analysis/liveness.h"

// Each field holds the latest turn in which it was true.
typedef struct BlockLiveness {
  uint32_t mentioned, live_in, live_out;
} BlockLiveness;

// A mention is an instruction's id, above these.
enum { READS = 1, WRITES = 2, WRITES_EARLY = 4, MENTION_BITS = 3 };

Liveness liveness_new(Arena *arena, const Function *function) {
  return (Liveness){.arena = arena,
                    .function = function,
                    .blocks = NEW_ARRAY(arena, BlockLiveness, function->blocks.count)};
}

bool liveness_enters(const Liveness *liveness, const Block *block) {
  return liveness->blocks[block->id].live_in == liveness->turn;
}

static void mention(Liveness *liveness, const Operand *operand) {
  bool writes = operand_defines(operand);
  // Writing a part keeps the rest.
  bool reads = !(operand->flags & OPERAND_UNDEF) && (!writes || operand->subregister);
  if ((!reads && !writes) || instruction_is(operand->instruction, TRAIT_DEBUG)) return;
  VECTOR_PUSH(liveness->arena, &liveness->mentions,
              operand->instruction->id << MENTION_BITS | (reads ? READS : 0) |
                  (writes ? WRITES : 0) |
                  (operand->flags & OPERAND_EARLY_CLOBBER ? WRITES_EARLY : 0));
}

// One mention for each instruction, in layout order.
static void collect_mentions(Liveness *liveness, const Register *reg) {
  IndexVector *mentions = &liveness->mentions;
  mentions->count = 0;
  FOR_EACH_DEFINITION (operand, reg) mention(liveness, operand);
  FOR_EACH_USE (operand, reg) mention(liveness, operand);
  VECTOR_SORT(mentions, compare_indices);
  uint32_t kept = 0;
  for (uint32_t i = 0; i < mentions->count; i++) {
    uint32_t each = mentions->items[i];
    if (kept && mentions->items[kept - 1] >> MENTION_BITS == each >> MENTION_BITS)
      mentions->items[kept - 1] |= each;
    else
      mentions->items[kept++] = each;
  }
  mentions->count = kept;
}

static void enter(Liveness *liveness, const Block *block) {
  liveness->blocks[block->id].live_in = liveness->turn;
  VECTOR_PUSH(liveness->arena, &liveness->pending, block->id);
}

static void add_mention(Liveness *liveness, uint32_t bits) {
  const Instruction *instruction = liveness->function->instructions.items[bits >> MENTION_BITS];
  const Block *block = instruction->block;
  Slot slot = slot_of(instruction) + (bits & WRITES_EARLY ? SLOT_EARLY_CLOBBER : SLOT_REGISTER);
  if (liveness->blocks[block->id].mentioned != liveness->turn) {
    liveness->blocks[block->id].mentioned = liveness->turn;
    VECTOR_PUSH(liveness->arena, &liveness->used, (LiveBlock){.block = block, .first_use = slot});
    if (bits & READS) {
      enter(liveness, block);
      VECTOR_PUSH(liveness->arena, &VECTOR_LAST(&liveness->used).segments, (Segment){0, slot});
    }
  }
  LiveBlock *live = &VECTOR_LAST(&liveness->used);
  live->last_use = slot;
  live->ends_undefined = text_is(instruction->opcode->name, "IMPLICIT_DEF");
  if (bits & READS) VECTOR_LAST(&live->segments).end = slot;
  if (bits & WRITES)
    VECTOR_PUSH(liveness->arena, &live->segments,
                (Segment){slot, slot_of(instruction) + SLOT_DEAD});
}

static void spread_backwards(Liveness *liveness) {
  while (liveness->pending.count) {
    const Block *block = liveness->function->blocks.items[VECTOR_POP(&liveness->pending)];
    for (uint32_t i = 0; i < block->predecessors.count; i++) {
      const Block *from = block->predecessors.items[i]->from;
      BlockLiveness *state = &liveness->blocks[from->id];
      state->live_out = liveness->turn;
      if (state->mentioned == liveness->turn || state->live_in == liveness->turn) continue;
      enter(liveness, from);
      VECTOR_PUSH(liveness->arena, &liveness->through, from->id);
    }
  }
}

void liveness_compute(Liveness *liveness, const Register *reg) {
  liveness->turn++;
  liveness->used.count = liveness->through.count = 0;
  collect_mentions(liveness, reg);
  for (uint32_t i = 0; i < liveness->mentions.count; i++)
    add_mention(liveness, liveness->mentions.items[i]);
  spread_backwards(liveness);
  for (uint32_t i = 0; i < liveness->used.count; i++) {
    LiveBlock *live = &liveness->used.items[i];
    if (liveness->blocks[live->block->id].live_out == liveness->turn)
      VECTOR_LAST(&live->segments).end = SLOT_END;
  }
}
