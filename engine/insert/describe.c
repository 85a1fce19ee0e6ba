// Describes cells and candidates, and gives each step its details.
#include "insert/describe.h"

#include "insert/runs.h"
#include "insert/words.h"
#include "mir/print.h"

#include <inttypes.h>

enum { MOST_LISTED = 100 };

const char *phase_name(Phase phase) {
  static const char *const NAMES[] = {"dead_code", "tracking",   "ordering", "collection",
                                      "removable", "empty",      "covered",  "distance",
                                      "copies",    "ranking",    "benefit",  "conflicts",
                                      "cutoff",    "generation", "check"};
  return NAMES[phase];
}

static void add_name(const Insert *insert, Json json, const char *key, uint32_t id) {
  json_add_string(json, key, name_of(insert, json.arena, id));
}

static void add_run(const Insert *insert, BitRun run, const Bit *bits, Json json) {
  static const char *const KINDS[] = {"constant", "top", "own", "reference"};
  Buffer label = buffer_new(json.arena), digits = label;
  write_run(run, bits, &label);
  json_add_string(json, "kind", KINDS[run.kind]);
  json_add_integer(json, "low", run.low);
  json_add_integer(json, "high", run.high);
  json_add_string(json, "label", buffer_text(&label).start);
  if (run.origin) {
    add_name(insert, json, "origin", run.origin->id);
    json_add_integer(json, "from", run.from);
    json_add_bool(json, "repeated", run.repeated);
  }
  if (run.kind != RUN_CONSTANT) return;
  for (uint32_t i = run.high + 1; i-- > run.low;) buffer_add_char(&digits, (char)('0' + bits[i]));
  json_add_string(json, "digits", buffer_text(&digits).start);
}

// No run crosses the ends of the bits from `start` up to `end`, so that those can be set apart.
static void add_strip(const Insert *insert, Json strips, const char *role, uint32_t id,
                      const Bit *bits, uint32_t start, uint32_t end) {
  Json strip = json_add_object(strips, NULL);
  uint32_t width = insert->facts[id].width, cuts[] = {0, start, end, width};
  json_add_string(strip, "role", role);
  add_name(insert, strip, "register", id);
  json_add_integer(strip, "width", width);
  Json list = json_add_array(strip, "runs");
  for (unsigned part = 0; part + 1 < COUNT_OF(cuts); part++) {
    BitRuns runs =
        runs_of(insert, strips.arena, register_at(insert, id), bits, cuts[part], cuts[part + 1]);
    for (uint32_t i = 0; i < runs.count; i++)
      add_run(insert, runs.items[i], bits, json_add_object(list, NULL));
  }
}

static void add_cell(const Insert *insert, Json strips, const char *role, uint32_t id) {
  add_strip(insert, strips, role, id, insert->facts[id].cell, 0, 0);
}

void describe_bits(const Insert *insert, const Register *reg, const Candidate *candidate,
                   Json json) {
  const Facts *all = insert->facts, *facts = facts_of(insert, reg);
  const NearMiss *miss = facts->examined_at <= insert->now ? facts->miss : NULL;
  Json strips = json_add_array(json, "strips");
  if (!candidate && !miss) {
    add_cell(insert, strips, "result", reg->id);
    return;
  }
  uint32_t source = candidate ? candidate->source : miss->source;
  uint32_t start = candidate ? candidate->offset : miss->low;
  uint32_t end = candidate ? start + candidate->width : miss->high + 1U;
  add_strip(insert, strips, "source", source, all[source].cell, start, end);
  add_strip(insert, strips, "result", reg->id, facts->cell, start, end);
  if (candidate)
    add_strip(insert, strips, "field", candidate->field, all[candidate->field].cell, 0,
              end - start);
  Json window = json_add_object(json, "window");
  json_add_integer(window, "low", start);
  json_add_integer(window, "high", end - 1);
}

static void add_removable(const Insert *insert, const Goal *goal, const Candidate *candidate,
                          Json json) {
  json_add_integer(json, "removable_count", candidate->removable->size);
  Json list = json_add_array(json, "removable");
  uint32_t listed = 0;
  FOR_EACH_REMOVABLE (place, candidate) {
    if (listed++ == MOST_LISTED) break;
    add_name(insert, list, NULL, goal->cone[place]);
  }
}

void describe_candidate(const Insert *insert, const Goal *goal, const Candidate *candidate,
                        bool fate, Json json) {
  uint32_t index = (uint32_t)(candidate - goal->candidates);
  add_name(insert, json, "register", goal->reg->id);
  json_add_integer(json, "index", index);
  json_add_string(json, "form", form_of(insert, json.arena, candidate));
  add_name(insert, json, "source", candidate->source);
  add_name(insert, json, "field", candidate->field);
  json_add_integer(json, "width", candidate->width);
  json_add_integer(json, "offset", candidate->offset);
  json_add_integer(json, "found_at", facts_of(insert, goal->reg)->examined_at + index);
  if (goal->removable_at && (fate || goal->removable_at <= insert->now))
    add_removable(insert, goal, candidate, json);
  if (!fate) return;
  json_add_string(json, "fate",
                  phase_name(candidate->died_in ? candidate->died_in : PHASE_GENERATION));
  json_add_integer(json, "settled_at",
                   candidate->died_in ? candidate->died_at : goal->generated_at);
  if (!candidate->died_in) return;
  Buffer cause = buffer_new(json.arena);
  write_cause(insert, goal, candidate, &cause);
  json_add_string(json, "cause", buffer_text(&cause).start);
}

// A number too large for a count is a mask, and reads better in hexadecimal.
static void write_operand(const Operand *operand, uint32_t width, Buffer *out) {
  const char *text = operand->text.start;
  if (operand_is_register(operand))
    buffer_add_text(out, text_between(text + operand->name_offset, text + operand->tail_offset));
  else if (operand->kind == OPERAND_IMMEDIATE && (operand->value > 64 || operand->value < -64))
    buffer_format(out, "0x%" PRIx64,
                  width > 32 ? (uint64_t)operand->value : (uint32_t)operand->value);
  else
    buffer_add_text(out, operand->text);
}

// With the instruction's operands in place of their numbers.
static const char *formula_text(const Meaning *meaning, uint32_t width, Arena *arena) {
  Buffer out = buffer_new(arena);
  for (Text rest = text_of(meaning->formula->text); rest.length;) {
    if (text_skip(&rest, "fact")) {
      buffer_add_number(&out, meaning->fact);
      continue;
    }
    if (text_skip(&rest, "$"))
      write_operand(&meaning->result->instruction->operands[*rest.start - '0'], width, &out);
    else
      buffer_add_char(&out, *rest.start);
    rest.start++, rest.length--;
  }
  return buffer_text(&out).start;
}

// The option that sets the fact, and what it is set for.
static void add_missing(const Step *step, Missing missing, Json details) {
  static const char *const OPTIONS[] = {NULL, "opcode", "argument", "alignment"};
  Json json = json_add_object(details, "missing");
  json_add_string(json, "option", OPTIONS[missing]);
  if (missing == MISSING_OPCODE)
    json_add_text(json, "key", step->instruction->name);
  else if (missing == MISSING_ARGUMENT)
    json_add_string(json, "key", words_register(json.arena, step->reg));
  else
    json_add_text(json, "key", step->instruction->operands[1].text);
}

static void add_tracking(const Insert *insert, const Step *step, Json details) {
  enum { MOST_INPUTS = 3 };
  Meaning meaning = insert->target->meaning(insert->target, step->instruction);
  bool phi = instruction_is(step->instruction, TRAIT_PHI),
       computed = !phi && meaning.formula && meaning.result->reg == step->reg;
  if (computed)
    json_add_string(details, "formula",
                    formula_text(&meaning, facts_of(insert, step->reg)->width, details.arena));
  if (step->assumed) add_missing(step, meaning.missing, details);
  Json strips = json_add_array(details, "strips");
  uint32_t shown = 0;
  FOR_EACH_OPERAND (operand, step->instruction) {
    if (!is_virtual_use(operand) || shown == MOST_INPUTS) continue;
    const Bit *cell = facts_of(insert, operand->reg)->cell;
    if (phi ? !cell : !computed || operand_index(operand) >= meaning.formula->operands_needed)
      continue;
    add_cell(insert, strips, "input", operand->reg->id);
    shown++;
  }
  if (step->record) add_strip(insert, strips, "before", step->reg->id, step->record, 0, 0);
  add_cell(insert, strips, "result", step->reg->id);
}

static void add_order(const Insert *insert, bool by_cell, Json details) {
  Json order = json_add_array(details, "order");
  uint32_t listed = 0;
  for (; by_cell && listed < MIN(insert->ordered_count, MOST_LISTED); listed++)
    add_name(insert, order, NULL, insert->by_cell[listed]);
  for (uint32_t i = 0; !by_cell && i < insert->function->instructions.count; i++) {
    const Instruction *instruction = insert->function->instructions.items[i];
    if (instruction->presence != PRESENT || !insert->reached_at[instruction->block->id]) continue;
    FOR_EACH_OPERAND (operand, instruction) {
      if (listed == MOST_LISTED) return;
      if (is_virtual_definition(operand)) add_name(insert, order, NULL, operand->reg->id), listed++;
    }
  }
}

static void add_score(const Insert *insert, const Goal *goal, const Candidate *candidate,
                      Json list) {
  Score score = score_of(insert, goal, candidate);
  Json json = json_add_object(list, NULL);
  json_add_string(json, "form", form_of(insert, list.arena, candidate));
  json_add_integer(json, "size", score.size);
  json_add_integer(json, "unused", score.unused);
  json_add_integer(json, "uses", score.uses);
}

static void add_reads(const Insert *insert, const Goal *goal, Json details) {
  Json reads = json_add_array(details, "reads");
  FOR_EACH_OPERAND (operand, facts_of(insert, goal->reg)->definition) {
    if (!is_virtual_use(operand)) continue;
    const Facts *facts = facts_of(insert, operand->reg);
    Json read = json_add_object(reads, NULL);
    add_name(insert, read, "register", operand->reg->id);
    json_add_integer(read, "uses", facts->uses);
    json_add_integer(read, "freeing", facts->freeing);
    json_add_integer(read, "left", other_uses(facts));
  }
}

static void add_weighing(const Insert *insert, StepName name, const Goal *goal,
                         const Candidate *candidate, Json details) {
  const Goal *other = goal;
  bool dies = name >= STEP_EMPTY && name <= STEP_CUTOFF;
  const Candidate *rival = dies ? rival_of(insert, &other, candidate) : NULL;
  if (rival) describe_candidate(insert, other, rival, false, json_add_object(details, "rival"));
  if (name == STEP_NO_BENEFIT || name == STEP_ACCEPT) add_reads(insert, goal, details);
  if (name == STEP_CHECK) json_add_bool(details, "differs", goal->fault);
  if (name == STEP_OUTRANKED) {
    Json scores = json_add_array(details, "scores");
    add_score(insert, goal, candidate, scores);
    add_score(insert, goal, goal->best, scores);
  } else if (name == STEP_DISTANCE) {
    Json json = json_add_object(details, "distances");
    uint32_t id = goal->reg->id;
    json_add_integer(json, "source", distance_between(insert, candidate->source, id, UINT32_MAX));
    json_add_integer(json, "field", distance_between(insert, candidate->field, id, UINT32_MAX));
    json_add_integer(json, "cutoff", insert->settings->distance_cutoff);
  } else if (name == STEP_GENERATE) {
    Buffer after = buffer_new(details.arena);
    print_instruction(goal->instruction, &after);
    json_add_text(details, "before", facts_of(insert, goal->reg)->definition->text);
    json_add_string(details, "after", buffer_text(&after).start);
  }
}

void insert_add_details(void *state, const Step *step, Json details) {
  const Insert *insert = state;
  StepName name = step_name(step);
  if (name >= STEP_FIND) {
    const Goal *goal = facts_of(insert, step->reg)->goal;
    describe_candidate(insert, goal, step->record, false, json_add_object(details, "candidate"));
    describe_bits(insert, step->reg, step->record, details);
    add_weighing(insert, name, goal, step->record, details);
  } else if (name == STEP_TRACK) {
    add_tracking(insert, step, details);
  } else if (name == STEP_KEEP) {
    add_missing(step, MISSING_OPCODE, details);
  } else if (name == STEP_REMOVE) {
    json_add_text(details, "before", step->instruction->text);
  } else if (name == STEP_ORDER_DEFINITIONS || name == STEP_ORDER_CELLS) {
    add_order(insert, name == STEP_ORDER_CELLS, details);
  } else if (step->reg) {
    describe_bits(insert, step->reg, NULL, details);
  }
}
