// Models HexagonGenInsert::generateInserts, a goal at a time. New registers are numbered in the
// order in which their goals were found; LLVM's numbers follow a hash table.
#include "insert/state.h"
#include "mir/edit.h"

static Register *current(const Insert *insert, uint32_t id) {
  const Goal *goal = insert->facts[id].goal;
  return goal && goal->replacement ? goal->replacement : register_at(insert, id);
}

// It is the last thing before any memory operands, which no goal's definition has.
static Text debug_location(const Instruction *instruction) {
  const char *start = text_find(instruction->text, "debug-location ");
  return start ? text_between(start, text_end(instruction->text)) : NO_TEXT;
}

static void generate(Insert *insert, Goal *goal) {
  Function *function = insert->function;
  const InsertTarget *target = insert->target;
  const Facts *facts = facts_of(insert, goal->reg);
  const Candidate *best = goal->best;
  Register *source = current(insert, best->source), *field = current(insert, best->field);
  Register *replacement = edit_new_register(function, goal->reg->type, goal->reg->class);
  bool halves = insert->facts[best->field].width > facts->width;
  Text location = debug_location(facts->definition);
  goal->instruction = edit_insert(
      function, facts->definition->block, facts->definition->next,
      "%%%.*s = %s %%%.*s, %%%.*s%s%s, %u, %u%s%.*s", TEXT_ARGS(replacement->name),
      facts->width == 32 ? target->insert_32 : target->insert_64, TEXT_ARGS(source->name),
      TEXT_ARGS(field->name), halves ? "." : "", halves ? target->lower_half : "", best->width,
      best->offset, location.length ? ", " : "", TEXT_ARGS(location));
  edit_clear_kills(function, source);
  edit_clear_kills(function, field);
  edit_erase(function, facts->definition);
  while (goal->reg->uses.first) edit_set_register(function, goal->reg->uses.first, replacement);
  goal->replacement = replacement;
  goal->generated_at = insert->now;
  VECTOR_PUSH(insert->arena, &insert->generated, goal);
}

bool generation_step(Insert *insert, Step *step) {
  while (insert->goal_index < insert->goals.count) {
    Goal *goal = insert->goals.items[insert->goal_index++];
    if (!goal->living) continue;
    generate(insert, goal);
    step_about(insert, step, STEP_GENERATE, goal->reg, goal->best);
    step->instruction = goal->instruction;
    return step->notable = true;
  }
  return false;
}
