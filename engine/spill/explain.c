// Words each step, and gives its arithmetic.
#include "spill/words.h"

enum { NAMED_IN_SENTENCE = 4 };

static void write_prepare(const Spill *spill, Buffer *out) {
  const Problem *problem = spill->placement->problem;
  buffer_format(out, "Place %s", problem->name);
  if (strcmp(problem->name, problem->original) != 0)
    buffer_format(out, ", a piece of %s,", problem->original);
  buffer_format(out, " in %s, %s.", candidate_name(out->arena, problem),
                !spill->scene.assumed ? "as recorded from a real compile"
                : problem->compact    ? "from the liveness in this MIR"
                : spill->scene.edits  ? "with the changes that you made"
                                      : "assuming that nothing else takes it");
}

// Names the blocks of the step's terms, and returns how many there are.
static uint32_t write_blocks(const Spill *spill, const Record *record, Buffer *out) {
  const Placement *placement = spill->placement;
  const Term *terms = placement->terms.items;
  uint32_t count = 0, numbers[NAMED_IN_SENTENCE] = {0};
  for (uint32_t i = record->event.first_term; i < placement->end_term; i++) {
    if (i > record->event.first_term && terms[i].block == terms[i - 1].block) continue;
    if (count < NAMED_IN_SENTENCE)
      numbers[count] = spill->scene.function->blocks.items[terms[i].block]->number;
    count++;
  }
  for (uint32_t i = 0; words_list_next(out, i, count, NAMED_IN_SENTENCE); i++)
    buffer_format(out, "bb.%u", numbers[i]);
  return count;
}

static void write_constraints(const Spill *spill, const Record *record, Buffer *out) {
  const Placement *placement = spill->placement;
  uint32_t counts[MUST_SPILL + 1] = {0};
  for (uint32_t i = record->event.first_term; i < placement->end_term; i++)
    counts[placement->terms.items[i].constraint]++;
  bool first = record->event.first_term == placement->first_term;
  buffer_add(out, record->event.kind == EVENT_EDITS ? "Your constraints are set on "
                  : first                           ? "The uses put constraints on "
                                                    : "The region meets interference in ");
  write_blocks(spill, record, out);
  const char *separator = ": ";
  for (Constraint each = DONT_CARE; each <= MUST_SPILL; each++) {
    if (!counts[each]) continue;
    buffer_format(out, "%s%u %.*s", separator, counts[each],
                  TEXT_ARGS(choice_name(CONSTRAINT_NAMES, each)));
    separator = ", ";
  }
  buffer_add_char(out, '.');
}

static void write_update(const Spill *spill, Update update, Buffer *out) {
  const Node *node = &spill->placement->solver.network.nodes[update.bundle];
  static const char *const MOVES[2][3] = {
      {"goes to the stack", "becomes undecided", "takes the register"},
      {"stays on the stack", "stays undecided", "keeps the register"}};
  const char *stack = in_entries(out->arena, &spill->scene, network_sum(node, SIDE_STACK));
  const char *reg = in_entries(out->arena, &spill->scene, network_sum(node, SIDE_REGISTER));
  bool saturated = !~(network_sum(node, SIDE_STACK) & network_sum(node, SIDE_REGISTER));
  buffer_format(out, "EB#%u %s", update.bundle,
                MOVES[update.after == update.before][update.after + 1]);
  if (node->must_spill)
    buffer_add(out, ": a MustSpill border rules out a register");
  else if (saturated)
    buffer_add(out, ": both sums have saturated, and the stack is tested first");
  else if (update.after == VALUE_REGISTER)
    buffer_format(out, ", which pulls %s against the stack's %s", reg, stack);
  else if (update.after == VALUE_STACK)
    buffer_format(out, ", which pulls %s against the register's %s", stack, reg);
  else
    buffer_format(out, ": the register's %s and the stack's %s are within the threshold", reg,
                  stack);
  if (update.queued)
    buffer_format(out, "; %u neighbour%s the worklist", update.queued,
                  update.queued == 1 ? " joins" : "s join");
  buffer_add_char(out, '.');
}

static void write_pause(const Record *record, Buffer *out) {
  bool scan = record->event.kind == EVENT_SCANNED;
  buffer_format(out, "%s after %u update%s, with ",
                scan                ? "The scan ends"
                : record->hit_limit ? "The iteration stops at its limit"
                                    : "The iteration ends",
                record->updates, plural(record->updates));
  if (!record->positive.count) buffer_add(out, "no bundle");
  write_bundles(out, record->positive.first, record->positive.count, NAMED_IN_SENTENCE);
  buffer_format(out, " %spositive%s.", scan ? "" : "newly ",
                record->positive.count ? "; the region can grow from there" : "");
}

void spill_write_sentence(void *state, const Step *step, Buffer *out) {
  const Spill *spill = state;
  const Record *record = step->record;
  switch (record->event.kind) {
  case EVENT_PREPARE: write_prepare(spill, out); break;
  case EVENT_CONSTRAINTS:
  case EVENT_EDITS: write_constraints(spill, record, out); break;
  case EVENT_PREF_SPILL:
    buffer_add(out, "The region reaches ");
    write_blocks(spill, record, out);
    buffer_format(out, ", where the value is not used, so both ends %sprefer the stack.",
                  spill->placement->terms.items[record->event.first_term].strong ? "strongly "
                                                                                 : "");
    break;
  case EVENT_LINKS:
    buffer_add(out, "The region grows through ");
    buffer_add(out, write_blocks(spill, record, out) == 1
                        ? ", a transparent block, which ties its entry to its exit."
                        : ", transparent blocks, which tie their entries to their exits.");
    break;
  case EVENT_UPDATE: write_update(spill, record->event.update, out); break;
  case EVENT_SCANNED:
  case EVENT_ITERATED: write_pause(record, out); break;
  case EVENT_CUT:
    buffer_add(out, "A minimum cut settles all the bundles at once, at the lowest cost possible.");
    break;
  case EVENT_FINISH:
  case EVENT_GIVE_UP:
    write_outcome(out, &spill->scene, spill->placement->problem,
                  &spill->answers.items[record->answer].outcome);
  }
}

void spill_add_details(void *state, const Step *step, Json details) {
  const Spill *spill = state;
  const Placement *placement = spill->placement;
  const Record *record = step->record;
  const Event *event = &record->event;
  json_add_integer(details, "problem", placement->problem->index);
  add_entries(details, "cost", &spill->scene,
              record->cost + driver_static_cost(&spill->scene, placement->problem));
  uint32_t listed = MIN(record->waiting.count, LISTED_BUNDLES);
  json_add_indices(details, "waiting", record->waiting.first, listed);
  Json states = json_add_array(details, "waiting_states");
  for (uint32_t i = 0; i < listed; i++)
    json_add_string(states, NULL,
                    value_name(placement->solver.network.nodes[record->waiting.first[i]].value));
  json_add_integer(details, "waiting_count", record->waiting.count);
  if (event->kind == EVENT_UPDATE) {
    Json update = json_add_object(details, "update");
    add_weighing(update, &spill->scene, &placement->solver.network, event->update.bundle);
    json_add_string(update, "before", value_name(event->update.before));
    json_add_text(update, "phase",
                  choice_name("|scan|worklist|recent|backward|forward", event->update.phase));
  }
  if (event->kind == EVENT_SCANNED || event->kind == EVENT_ITERATED)
    json_add_indices(details, "recent_positive", record->positive.first,
                     MIN(record->positive.count, LISTED_BUNDLES));
  uint32_t count = placement->end_term - event->first_term;
  if (!count) return;
  Json terms = json_add_array(details, "terms");
  for (uint32_t i = 0; i < MIN(count, LISTED_TERMS); i++)
    add_term(json_add_object(terms, NULL), placement,
             &placement->terms.items[event->first_term + i]);
  json_add_integer(details, "term_count", count);
}
