#include "regbank/crossings.h"

#include "regbank/regbank.h"
#include "step/words.h"

static bool repair_crossing(const Operand *operand, const Origin *origin, Crossing *crossing) {
  if (operand_index(operand) != operand->instruction->result_count || !origin->crosses)
    return false;
  *crossing = (Crossing){.kind = origin->breaks_down ? CROSSING_BREAKDOWN : CROSSING_COPY,
                         .served = origin->served,
                         .reg = origin->reg,
                         .from = origin->from,
                         .to = origin->to,
                         .cost = origin->cost};
  return true;
}

static bool own_crossing(const Selector *selector, const Operand *operand, Crossing *crossing) {
  const Instruction *instruction = operand->instruction;
  bool phi = instruction_is(instruction, TRAIT_PHI), copy = instruction_is(instruction, TRAIT_COPY);
  if (!phi && (operand_index(operand) != 1 || !(copy || is_bitcast(instruction)))) return false;
  const Bank *from = operand_bank(selector->target, operand),
             *to = operand_bank(selector->target, instruction->operands);
  if (!from || !to || from == to) return false;
  const Origin *origin = selector_origin(selector, instruction);
  *crossing = (Crossing){.kind = phi    ? CROSSING_PHI
                                 : copy ? CROSSING_COPY
                                        : CROSSING_BITCAST,
                         .served = origin ? origin->served : operand,
                         .reg = operand->kind == OPERAND_VIRTUAL ? operand->reg : NULL,
                         .from = from,
                         .to = to,
                         .cost = copy_cost(selector->target, from, to)};
  return true;
}

bool crossing_at(Selector *selector, const Operand *operand, Crossing *crossing) {
  const Instruction *instruction = operand->instruction;
  const Origin *origin = selector_origin(selector, instruction);
  if (origin && origin->is_repair ? !repair_crossing(operand, origin, crossing)
                                  : !own_crossing(selector, operand, crossing))
    return false;
  const Edge *edge =
      crossing->kind == CROSSING_PHI ? block_edge_to(operand[1].block, instruction->block) : NULL;
  crossing->source = operand;
  crossing->frequency = edge ? selector_edge_frequency(selector, edge)
                             : selector_frequency(selector, instruction->block);
  return true;
}

bool crossing_made_by(Selector *selector, const Decision *decision, Crossing *crossing) {
  const Instruction *instruction = decision->instruction;
  if (instruction->presence != PRESENT) return false;
  FOR_EACH_OPERAND (operand, instruction) {
    if (crossing_at(selector, operand, crossing)) return true;
    if (operand->kind != OPERAND_VIRTUAL || !operand_defines(operand)) continue;
    FOR_EACH_USE (use, operand->reg)
      if (instruction_is(use->instruction, TRAIT_PHI) && crossing_at(selector, use, crossing))
        return true;
  }
  return false;
}

static int compare_crossings(const void *left, const void *right) {
  const Crossing *a = left, *b = right;
  if (a->frequency != b->frequency) return COMPARE(b->frequency, a->frequency);
  uint32_t first = a->source->instruction->id, second = b->source->instruction->id;
  return first != second ? COMPARE(first, second)
                         : COMPARE(operand_index(a->source), operand_index(b->source));
}

// What is paid for the instruction apart from any crossing. An erased one stands for its parts.
static uint32_t own_cost(const Selector *selector, const Instruction *instruction) {
  const Origin *origin = selector_origin(selector, instruction);
  if (origin) return origin->crosses ? 0 : origin->cost;
  return selector->mapped[instruction->id].cost;
}

Tally crossings_tally(Selector *selector, Arena *arena) {
  Tally tally = {0};
  for (uint32_t id = 0; !selector->skipped && id < selector->function->instructions.count; id++) {
    const Instruction *instruction = selector->function->instructions.items[id];
    if (instruction->presence == PENDING) continue;
    if (selector->target->described)
      tally.cost +=
          (Wide)own_cost(selector, instruction) * selector_frequency(selector, instruction->block);
    if (instruction->presence != PRESENT) continue;
    FOR_EACH_OPERAND (operand, instruction) {
      Crossing crossing;
      if (!crossing_at(selector, operand, &crossing)) continue;
      VECTOR_PUSH(arena, &tally.crossings, crossing);
      tally.cost += (Wide)crossing.cost * crossing.frequency;
      tally.frequency += crossing.frequency;
    }
  }
  VECTOR_SORT(&tally.crossings, compare_crossings);
  return tally;
}

// The same in every mode's copy of the function.
static Text key_of(Arena *arena, const Crossing *crossing, bool by_use) {
  uint32_t key[] = {by_use, crossing->to->index, crossing->served->instruction->id,
                    operand_index(crossing->served)};
  if (!by_use && crossing->reg) key[2] = crossing->reg->id, key[3] = UINT32_MAX;
  return (Text){arena_copy(arena, key, sizeof key), sizeof key};
}

// Each move of the optimum excuses one crossing that is no hotter: first that of the same use, else
// the hottest of the same value.
static Verdict *judge(Arena *arena, const Tally *tally, const Tally *best) {
  Verdict *verdicts = NEW_ARRAY(arena, Verdict, tally->crossings.count);
  bool *spent = NEW_ARRAY(arena, bool, best->crossings.count);
  Map moves = {0};
  for (uint32_t i = best->crossings.count; i--;)
    for (int by_use = 0; by_use < 2; by_use++)
      *map_slot(arena, &moves, key_of(arena, &best->crossings.items[i], by_use)) =
          &best->crossings.items[i];
  for (int by_use = 1; by_use >= 0; by_use--)
    for (uint32_t i = 0; i < tally->crossings.count; i++) {
      const Crossing *crossing = &tally->crossings.items[i];
      if (!by_use && !verdicts[i].avoidable) continue;
      const Crossing *move = map_get(&moves, key_of(arena, crossing, by_use));
      bool excused =
          move && !spent[move - best->crossings.items] && move->frequency >= crossing->frequency;
      if (excused) spent[move - best->crossings.items] = true;
      verdicts[i] = (Verdict){!excused, move};
    }
  for (uint32_t i = 0; best->cost >= tally->cost && i < tally->crossings.count; i++)
    verdicts[i].avoidable = false;
  return verdicts;
}

Verdict *crossings_judge(Selector *selector, Arena *arena, const Tally *tally) {
  if (!tally->crossings.count) return NULL;
  Selector *optimal = selector_outcome(selector, MODE_OPTIMAL);
  Tally best = optimal->failed ? *tally : crossings_tally(optimal, arena);
  return judge(arena, tally, &best);
}

static void count_of(Buffer *out, uint32_t count, const char *kind) {
  buffer_format(out, "%u %scrossing%s", count, kind, plural(count));
}

// Failures come first, then avoidable cost, then any crossing at all.
uint64_t regbank_summarize(void *state, Buffer *headline) {
  Selector *selector = state;
  if (selector->skipped || selector->failed) {
    buffer_add(headline, selector->failed            ? "an instruction cannot be mapped"
                         : selector->function->entry ? "GlobalISel had given up on it"
                                                     : "no body");
    return selector->failed ? UINT32_MAX : 0;
  }
  Arena *arena = headline->arena;
  Tally tally = crossings_tally(selector, arena);
  if (!tally.crossings.count) {
    buffer_add(headline, "no crossings");
    return 0;
  }
  Selector *optimal = selector_outcome(selector, MODE_OPTIMAL);
  Tally best = optimal->failed ? tally : crossings_tally(optimal, arena);
  const Verdict *verdicts = judge(arena, &tally, &best);
  uint32_t avoidable = 0;
  for (uint32_t i = 0; i < tally.crossings.count; i++) avoidable += verdicts[i].avoidable;
  if (!avoidable) {
    count_of(headline, tally.crossings.count, "unavoidable ");
    return 1;
  }
  count_of(headline, avoidable, "avoidable ");
  buffer_format(headline, " of %u; cost %s a call, at best %s", tally.crossings.count,
                selector_per_call(selector, arena, tally.cost),
                selector_per_call(selector, arena, best.cost));
  Wide gain =
      (tally.cost - best.cost) * 1000 / selector_frequency(selector, selector->function->entry);
  return 2 + (uint64_t)MIN(gain, (Wide)UINT32_MAX - 3);
}
