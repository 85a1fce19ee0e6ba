// What the page asks of a finished, recorded run. web/views/insert/protocol.ts has the types.
#include "insert/describe.h"
#include "insert/runs.h"
#include "insert/words.h"
#include "mir/print.h"
#include "step/asked.h"

enum { PAGE_SIZE = 20, MOST_DIFF_LINES = 600 };

static const Insert *finished(void *state, JsonValue question) {
  const Insert *insert = state;
  if (!insert->job->recording || insert->phase != PHASE_DONE)
    json_reject(question, "takes a recorded run that has made its last step");
  return insert;
}

static const Register *original_asked(const Insert *insert, JsonValue question) {
  JsonValue name = json_member(question, "register");
  const Register *reg = asked_register(insert->function, name);
  if (!reg) json_reject(name, "names no register of this function");
  return original_of(insert, reg);
}

static uint32_t found_by_now(const Insert *insert, const Goal *goal) {
  uint32_t first = facts_of(insert, goal->reg)->examined_at;
  return insert->now < first ? 0 : MIN(insert->now - first + 1, goal->count);
}

// How many candidates the phase has found, killed or turned into inserts by now.
static uint32_t done_by_now(const Insert *insert, Phase phase) {
  uint32_t count = 0, start = insert->phase_start[phase];
  if (phase != PHASE_COLLECTION && phase != PHASE_BENEFIT) {
    uint32_t steps = insert->phase_start[phase + 1] - start;
    return insert->now < start ? 0 : MIN(insert->now - start + 1, steps);
  }
  for (uint32_t i = 0; i < insert->goals.count; i++) {
    const Goal *goal = insert->goals.items[i];
    if (phase == PHASE_COLLECTION)
      count += found_by_now(insert, goal);
    else if (goal->best && goal->best->died_in == phase)
      count += goal->best->died_at <= insert->now;
  }
  return count;
}

static void answer_funnel(void *state, JsonValue question, Json answer) {
  const Insert *insert = finished(state, question);
  Json stages = json_add_array(answer, "stages");
  uint32_t survivors = insert->candidate_count;
  for (Phase phase = 0; phase < PHASE_DONE; phase++) {
    Json stage = json_add_object(stages, NULL);
    survivors -= insert->killed[phase];
    json_add_string(stage, "phase", phase_name(phase));
    json_add_integer(stage, "first_step", insert->phase_start[phase]);
    json_add_integer(stage, "steps", insert->phase_start[phase + 1] - insert->phase_start[phase]);
    json_add_integer(stage, "killed", insert->killed[phase]);
    json_add_integer(stage, "survivors", survivors);
    json_add_integer(stage, "done", done_by_now(insert, phase));
  }
  json_add_integer(answer, "removed", insert->removed_count);
  json_add_integer(answer, "full_at", insert->full_at);
  json_add_integer(answer, "first_drop_at", insert->first_drop_at);
  Json faults = json_add_array(answer, "faults");
  for (uint32_t i = 0; i < insert->generated.count; i++)
    if (insert->generated.items[i]->fault)
      json_add_integer(faults, NULL, insert->generated.items[i]->checked_at);
}

// One page of a register's candidates, or of those with a fate. Collection has them all.
static void answer_candidates(void *state, JsonValue question, Json answer) {
  const Insert *insert = finished(state, question);
  const Register *reg =
      json_present(json_member(question, "register")) ? original_asked(insert, question) : NULL;
  const char *wanted = json_string_or(json_member(question, "phase"), phase_name(PHASE_COLLECTION));
  Phase phase = PHASE_COLLECTION;
  while (phase < PHASE_GENERATION && strcmp(phase_name(phase), wanted) != 0) phase++;
  uint32_t first = json_index_or(json_member(question, "first"), 0) / PAGE_SIZE * PAGE_SIZE,
           count = 0;
  Json list = json_add_array(answer, "candidates");
  for (uint32_t i = 0; i < insert->goals.count; i++) {
    const Goal *goal = insert->goals.items[i];
    for (uint32_t k = 0; (!reg || goal->reg == reg) && k < goal->count; k++) {
      const Candidate *each = &goal->candidates[k];
      if (phase != PHASE_COLLECTION && phase != (each->died_in ? each->died_in : PHASE_GENERATION))
        continue;
      if (count >= first && count - first < PAGE_SIZE)
        describe_candidate(insert, goal, each, true, json_add_object(list, NULL));
      count++;
    }
  }
  json_add_integer(answer, "first", first);
  json_add_integer(answer, "page_size", PAGE_SIZE);
  json_add_integer(answer, "count", count);
}

static void answer_bits(void *state, JsonValue question, Json answer) {
  const Insert *insert = finished(state, question);
  const Register *reg = original_asked(insert, question);
  const Goal *goal = facts_of(insert, reg)->goal;
  uint32_t index = json_index_or(json_member(question, "candidate"), UINT32_MAX);
  const Candidate *candidate = goal && index < goal->count ? &goal->candidates[index] : NULL;
  describe_bits(insert, reg, candidate, answer);
  if (candidate)
    describe_candidate(insert, goal, candidate, true, json_add_object(answer, "candidate"));
}

static void answer_why_not(void *state, JsonValue question, Json answer) {
  const Insert *insert = finished(state, question);
  const Register *reg = original_asked(insert, question);
  const Goal *goal = facts_of(insert, reg)->goal;
  Buffer sentence = buffer_new(answer.arena);
  json_add_integer(answer, "step", write_why_not(insert, reg, &sentence));
  json_add_string(answer, "sentence", buffer_text(&sentence).start);
  json_add_bool(answer, "inserted", goal && goal->replacement);
}

static void add_row(const Insert *insert, const Instruction *instruction, Json rows) {
  if (!instruction->result_count || instruction->operands->kind != OPERAND_VIRTUAL) return;
  const Register *reg = original_of(insert, instruction->operands->reg);
  const Facts *facts = facts_of(insert, reg);
  if (!facts->cell) return;
  Json row = json_add_object(rows, NULL);
  Buffer cell = buffer_new(rows.arena);
  write_cell(insert, reg, facts->cell, facts->width, &cell);
  json_add_integer(row, "instruction", instruction->id);
  json_add_string(row, "cell", buffer_text(&cell).start);
  uint32_t found = facts->goal && !instruction->added ? found_by_now(insert, facts->goal) : 0,
           dead = 0;
  for (uint32_t i = 0; i < found; i++)
    dead += facts->goal->candidates[i].died_in && facts->goal->candidates[i].died_at <= insert->now;
  json_add_integer(row, "found", found);
  json_add_integer(row, "living", found - dead);
}

// For the picture: the cell and the candidates of each instruction asked about.
static void answer_rows(void *state, JsonValue question, Json answer) {
  const Insert *insert = finished(state, question);
  const Function *function = insert->function;
  Json rows = json_add_array(answer, "rows"), unreached = json_add_array(answer, "unreached");
  FOR_EACH_ELEMENT (each, json_member(question, "instructions")) {
    uint32_t id = json_index_or(each, 0);
    if (id < function->instructions.count) add_row(insert, function->instructions.items[id], rows);
  }
  if (insert->skipped || insert->now < insert->phase_start[PHASE_ORDERING]) return;
  FOR_EACH_BLOCK (block, function)
    if (!insert->reached_at[block->id]) json_add_integer(unreached, NULL, block->number);
}

static void add_line(Json lines, const char *sign, const Instruction *instruction, Text text) {
  Json line = json_add_object(lines, NULL);
  json_add_string(line, "sign", sign);
  json_add_integer(line, "block", instruction->block->number);
  json_add_integer(line, "instruction", instruction->id);
  json_add_text(line, "text", text);
}

// Whether it was added or erased, or reads an insert's result.
static bool is_changed(const Insert *insert, const Instruction *instruction) {
  if (!instruction || instruction->presence == PENDING || instruction_is(instruction, TRAIT_DEBUG))
    return false;
  FOR_EACH_OPERAND (operand, instruction)
    if (is_virtual_use(operand) && original_of(insert, operand->reg) != operand->reg) return true;
  return instruction->added || instruction->presence == ERASED;
}

// The input against the function as it stands, with a line of context.
static void answer_diff(void *state, JsonValue question, Json answer) {
  const Insert *insert = finished(state, question);
  Json lines = json_add_array(answer, "lines");
  uint32_t count = 0;
  FOR_EACH_BLOCK (block, insert->function)
    for (const Instruction *each = block->first; each; each = each->next) {
      bool changed = is_changed(insert, each);
      if (each->presence == PENDING || instruction_is(each, TRAIT_DEBUG) ||
          !(changed || is_changed(insert, each->previous) || is_changed(insert, each->next)) ||
          count++ >= MOST_DIFF_LINES)
        continue;
      if (!each->added) add_line(lines, changed ? "-" : " ", each, each->text);
      if (!changed || each->presence != PRESENT) continue;
      Buffer text = buffer_new(answer.arena);
      print_instruction(each, &text);
      add_line(lines, "+", each, buffer_text(&text));
    }
  json_add_integer(answer, "left_out", count - MIN(count, MOST_DIFF_LINES));
}

static void add_time(Json times, const char *name, const uint64_t *nanoseconds, Phase first,
                     Phase end) {
  uint64_t sum = 0;
  while (first < end) sum += nanoseconds[first++];
  Json time = json_add_object(times, NULL);
  json_add_string(time, "name", name);
  json_add_format(time, "milliseconds", "%u.%03u", (uint32_t)(sum / 1000000),
                  (uint32_t)(sum / 1000 % 1000));
}

// Summed over the run's functions; empty unless it is timed. No step or result holds a time.
static void answer_timing(void *state, JsonValue question, Json answer) {
  static const struct {
    const char *name;
    Phase first;
  } PARTS[] = {{"dead code", PHASE_DEAD_CODE},
               {"bit tracking", PHASE_TRACKING},
               {"ordering", PHASE_ORDERING},
               {"collection", PHASE_COLLECTION},
               {"pruning", PHASE_EMPTY},
               {"selection", PHASE_RANKING},
               {"generation", PHASE_GENERATION},
               {"checker", PHASE_CHECK},
               {NULL, PHASE_DONE}};
  (void)question;
  const InsertSettings *settings = ((const Insert *)state)->settings;
  Json times = json_add_array(answer, "times");
  for (unsigned i = 0; settings->timing_detail && PARTS[i].name; i++)
    add_time(times, PARTS[i].name, settings->nanoseconds, PARTS[i].first, PARTS[i + 1].first);
  if (settings->nanoseconds) add_time(times, "total", settings->nanoseconds, 0, PHASE_DONE);
}

const Question INSERT_QUESTIONS[] = {{"insert_funnel", answer_funnel},
                                     {"insert_candidates", answer_candidates},
                                     {"insert_bits", answer_bits},
                                     {"insert_why_not", answer_why_not},
                                     {"insert_rows", answer_rows},
                                     {"insert_diff", answer_diff},
                                     {0}};

const Question INSERT_UNRECORDED_QUESTIONS[] = {{"timing", answer_timing}, {0}};
