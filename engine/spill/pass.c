// Chooses the problems to solve, and steps through them.
#include "spill/spill.h"

static const StepKind STEP_KINDS[] = {
    [EVENT_PREPARE] = {"prepare", "SpillPlacement::prepare"},
    [EVENT_CONSTRAINTS] = {"constraints", "SpillPlacement::addConstraints"},
    [EVENT_PREF_SPILL] = {"pref_spill", "SpillPlacement::addPrefSpill"},
    [EVENT_LINKS] = {"links", "SpillPlacement::addLinks"},
    [EVENT_EDITS] = {"what_if", NULL},
    [EVENT_UPDATE] = {"update", "SpillPlacement::Node::update"},
    [EVENT_SCANNED] = {"scan", "SpillPlacement::scanActiveBundles"},
    [EVENT_ITERATED] = {"iterate", "SpillPlacement::iterate"},
    [EVENT_CUT] = {"cut", NULL},
    [EVENT_FINISH] = {"finish", "SpillPlacement::finish"},
    [EVENT_GIVE_UP] = {"give_up", "RAGreedy::calculateRegionSplitCostAroundReg"},
};

static bool flag(JsonValue options, const char *name) {
  return json_bool_or(json_member(options, name), false);
}

const void *spill_configure(JsonValue options, Vocabulary *vocabulary) {
  JsonValue solver = json_member(options, "solver");
  SpillSettings settings = {.options = options,
                            .solver = json_present(solver) ? json_choice(solver, SOLVER_NAMES)
                                                           : SOLVER_WORKLIST,
                            .drive = flag(options, "drive"),
                            .compare = flag(options, "compare"),
                            .viewed = flag(options, "record")};
  return arena_copy(vocabulary->arena, &settings, sizeof settings);
}

static bool is_named(const Problem *problem, const char *name) {
  name += *name == '%';
  return !strcmp(problem->name + 1, name) || !strcmp(problem->original + 1, name);
}

static void choose_problems(Spill *spill) {
  const SpillSettings *settings = spill->settings;
  Job *job = spill->job;
  JsonValue index = json_member(settings->options, "problem");
  const char *name = json_string_or(json_member(settings->options, "register"), NULL);
  bool ranked = settings->viewed && !json_present(index);
  if (ranked) spill_rank(spill);
  for (uint32_t i = 0; i < spill->scene.problems.count; i++) {
    const Problem *each =
        ranked ? spill->ranking.items[i].problem : &spill->scene.problems.items[i];
    if (json_index_or(index, i) != i || (name && !is_named(each, name))) continue;
    VECTOR_PUSH(job->arena, &spill->chosen, each);
    if (settings->viewed) break;
  }
  if (spill->chosen.count || (!name && !json_present(index))) return;
  const char *message = string_format(
      job->arena, "%.*s has no problem %s%s%s", TEXT_ARGS(job->function->source->name),
      name ? "for " : "with that number", name ? name : "",
      name && spill->scene.assumed ? "; only a register that lives across blocks has one" : "");
  if (json_present(json_member(settings->options, "function")) ||
      job->function->module->functions.count == 1)
    fail(job->arena->context, PL_BAD_USAGE, NULL, "%s", message);
  job_warn(job, NULL, "%s", message);
}

void *spill_begin(Job *job, const void *settings) {
  Spill *spill = NEW(job->arena, Spill);
  spill->job = job;
  spill->settings = settings;
  JsonValue options = spill->settings->options;
  Scene *scene = &spill->original;
  scene->function = job->function;
  if (job->function->source->form == FORM_RECORDING)
    recording_read(job, scene,
                   job->recording || spill->settings->compare ||
                       json_count(json_member(options, "interference")) ||
                       json_count(json_member(options, "probability")));
  else
    assumed_read(job, scene, flag(options, "compact"));
  scene->bundles = bundles_compute(job->arena, job->function);
  spill->scene = *scene;
  edits_apply(job, &spill->scene, options);
  job->frequencies = spill->scene.frequencies;
  job->departs =
      scene->assumed || spill->scene.edited || spill->settings->solver != SOLVER_WORKLIST;
  spill->placement = placement_new(job->journal, &spill->scene);
  choose_problems(spill);
  return spill;
}

static void begin_problem(Spill *spill, const Problem *problem) {
  const SpillSettings *settings = spill->settings;
  const Scene *scene = &spill->scene;
  bool driven = problem->range && (scene->assumed || settings->drive);
  if (problem->range && !driven && (settings->viewed || scene->edited)) {
    driven = spill_can_drive(spill, problem);
    if (!driven)
      job_warn(spill->job, NULL,
               "the recorded interference of %s does not lead to the recorded calls, so those are "
               "replayed as they are",
               problem->name);
  }
  placement_begin(spill->placement, scene, problem, settings->solver, driven,
                  driven ? spill_bound(spill, scene, problem) : NO_BOUND);
}

static void end_problem(Spill *spill) {
  Placement *placement = spill->placement;
  const SpillSettings *settings = spill->settings;
  bool itemized = spill->scene.assumed || settings->compare || settings->viewed;
  Answer answer = {placement->problem, outcome_of(spill->job->arena, placement, itemized),
                   placement->driven, placement->driven && placement_matches_recording(placement)};
  VECTOR_PUSH(spill->job->arena, &spill->answers, answer);
}

static const Record *make_record(Spill *spill, Event event) {
  const Solver *solver = &spill->placement->solver;
  Record *record = NEW(spill->job->arena, Record);
  *record = (Record){.event = event,
                     .cost = solver->network.cost,
                     .positive.count = solver->recent.count,
                     .updates = solver->updates,
                     .answer = spill->answers.count - 1,
                     .hit_limit = solver->hit_limit};
  if (event.kind < EVENT_CUT)
    record->waiting.count = solver_waiting(solver, record->waiting.first, LISTED_BUNDLES);
  for (uint32_t i = 0; i < MIN(solver->recent.count, LISTED_BUNDLES); i++)
    record->positive.first[i] = solver->recent.items[i];
  VECTOR_PUSH(spill->job->arena, &spill->records, record);
  return record;
}

static void describe(Spill *spill, Event event, Step *step) {
  const Placement *placement = spill->placement;
  const Scene *scene = &spill->scene;
  step->record = make_record(spill, event);
  step->reg = function_find_register(scene->function, text_of(placement->problem->original));
  if (event.kind == EVENT_UPDATE)
    step->block = bundle_home(scene, placement->problem->range, event.update.bundle);
  else if (placement->end_term > event.first_term)
    step->block = scene->function->blocks.items[placement->terms.items[event.first_term].block];
}

// An update is worth seeing if it changes the bundle, or if both sides pull.
static bool is_notable(const Network *network, Event event) {
  if (event.kind != EVENT_UPDATE)
    return event.kind != EVENT_ITERATED && event.kind != EVENT_SCANNED;
  const Node *node = &network->nodes[event.update.bundle];
  return event.update.after != event.update.before ||
         (!node->must_spill && network_sum(node, SIDE_STACK) && network_sum(node, SIDE_REGISTER));
}

bool spill_step(void *state, Step *step) {
  Spill *spill = state;
  Event event;
  while (!placement_step(spill->placement, &event)) {
    if (spill->answers.count == spill->chosen.count) return false;
    begin_problem(spill, spill->chosen.items[spill->answers.count]);
  }
  if (event.kind >= EVENT_FINISH) end_problem(spill);
  step->kind = &STEP_KINDS[event.kind];
  step->notable = is_notable(&spill->placement->solver.network, event);
  step->assumed = spill->scene.assumed && !spill->placement->problem->compact &&
                  (event.kind == EVENT_CONSTRAINTS || event.kind == EVENT_LINKS);
  if (spill->job->recording) describe(spill, event, step);
  return true;
}
