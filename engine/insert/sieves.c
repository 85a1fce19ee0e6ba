// Pruning and selection, as sieves: each goes over the living candidates of every goal, and one
// that it kills is one step. Models HexagonGenInsert::pruneCandidates and selectCandidates.
#include "insert/state.h"

// The first from `candidate` on, or NULL.
static Candidate *living_from(const Goal *goal, Candidate *candidate) {
  for (; candidate < goal->candidates + goal->count; candidate++)
    if (!candidate->died_in) return candidate;
  return NULL;
}

static Candidate *first_living(const Goal *goal) {
  return goal->living ? living_from(goal, goal->candidates + goal->first_living) : NULL;
}

// LLVM's tie-break, which means nothing but is the same every time.
static int compare_forms(const Insert *insert, const Candidate *a, const Candidate *b) {
  const Facts *facts = insert->facts;
  if (a->source != b->source) return COMPARE(facts[a->source].own, facts[b->source].own);
  if (a->field != b->field) return COMPARE(facts[a->field].own, facts[b->field].own);
  return a->width != b->width ? COMPARE(a->width, b->width) : COMPARE(a->offset, b->offset);
}

// An insert that frees nothing still saves the second word of a constant-extended definition.
static void keep_one_empty(const Insert *insert, Goal *goal) {
  if (goal->candidates->removable->winner->removable->size ||
      !insert->target->is_extended(facts_of(insert, goal->reg)->definition))
    return;
  for (Candidate *each = first_living(goal); each; each = living_from(goal, each + 1))
    if (!goal->kept || compare_forms(insert, each, goal->kept) > 0) goal->kept = each;
}

static uint32_t count_readers(const Register *reg) {
  uint32_t count = 0;
  FOR_EACH_USE (use, reg)
    count += is_real_use(use) && !(use->previous && use->previous->instruction == use->instruction);
  return count;
}

void ranking_start(Insert *insert) {
  for (uint32_t i = 0; i < insert->goals.count; i++) {
    const Goal *goal = insert->goals.items[i];
    for (Candidate *each = first_living(goal); each; each = living_from(goal, each + 1))
      FOR_EACH_REMOVABLE (place, each) {
        Facts *facts = &insert->facts[goal->cone[place]];
        if (facts->counted_for == goal) continue;
        facts->counted_for = goal;
        if (!facts->freeing++) facts->uses = count_readers(register_at(insert, goal->cone[place]));
      }
  }
}

Score score_of(const Insert *insert, const Goal *goal, const Candidate *candidate) {
  Score score = {.size = candidate->removable->size};
  FOR_EACH_REMOVABLE (place, candidate) {
    uint32_t uses = other_uses(&insert->facts[goal->cone[place]]);
    score.unused += !uses;
    score.uses += uses;
  }
  return score;
}

// Models IFOrdering.
static void find_best(const Insert *insert, Goal *goal) {
  Score best = {0};
  for (Candidate *each = first_living(goal); each; each = living_from(goal, each + 1)) {
    Score score = score_of(insert, goal, each);
    int order = COMPARE(best.unused, score.unused);
    if (!order) order = COMPARE(score.uses * best.size, best.uses * score.size);
    if (goal->best && (order ? order : compare_forms(insert, each, goal->best)) > 0) continue;
    goal->best = each;
    best = score;
  }
}

// Under all0 every register that the definition reads must be left unused; under has0, one. LLVM
// has no count for a register that no candidate frees, and takes that for unused.
static bool has_benefit(const Insert *insert, const Goal *goal) {
  bool has0 = insert->settings->has0;
  FOR_EACH_OPERAND (operand, facts_of(insert, goal->reg)->definition)
    if (is_virtual_use(operand) && !other_uses(facts_of(insert, operand->reg)) == has0) return has0;
  return !has0;
}

void conflicts_start(Insert *insert) {
  for (uint32_t i = insert->goals.count; i--;) {
    const Goal *goal = insert->goals.items[i];
    if (!goal->living) continue;
    FOR_EACH_REMOVABLE (place, goal->best) insert->facts[goal->cone[place]].freed_by = goal;
  }
}

static bool is_too_far(const Insert *insert, const Goal *goal, uint32_t id) {
  uint32_t cutoff = insert->settings->distance_cutoff;
  return distance_between(insert, id, goal->reg->id, cutoff) >= cutoff;
}

static bool kills(const Insert *insert, const Goal *goal, const Candidate *candidate) {
  switch (insert->phase) {
  case PHASE_EMPTY: return !candidate->removable->size && candidate != goal->kept;
  case PHASE_COVERED: return !goal->kept && candidate != candidate->removable->winner;
  case PHASE_DISTANCE:
    return is_too_far(insert, goal, candidate->source) ||
           is_too_far(insert, goal, candidate->field);
  case PHASE_COPIES: return candidate->width == 32 && candidate->offset % 32 == 0;
  case PHASE_RANKING: return candidate != goal->best;
  case PHASE_BENEFIT: return !has_benefit(insert, goal);
  case PHASE_CONFLICTS:
    return insert->facts[candidate->source].freed_by || insert->facts[candidate->field].freed_by;
  default: return goal->reg->id >= insert->settings->register_cutoff;
  }
}

// True if it is a step.
static bool judge(Insert *insert, Goal *goal, Candidate *candidate, Step *step) {
  Phase phase = insert->phase;
  if (!kills(insert, goal, candidate)) {
    if (phase != PHASE_BENEFIT) return false;
    step->notable = true;
    return step_about(insert, step, STEP_ACCEPT, goal->reg, candidate);
  }
  candidate->died_in = (uint8_t)phase;
  candidate->died_at = insert->now;
  goal->living--;
  insert->killed[phase]++;
  goal->last_to_die = candidate;
  step->notable = is_small_case(insert, goal) || (!goal->living && phase != PHASE_EMPTY);
  return step_about(insert, step, STEP_EMPTY + (phase - PHASE_EMPTY), goal->reg, candidate);
}

bool sieve_step(Insert *insert, Step *step) {
  for (; insert->goal_index < insert->goals.count; insert->goal_index++) {
    Goal *goal = insert->goals.items[insert->goal_index];
    if (!goal->living) insert->candidate_index = goal->count;
    if (!insert->candidate_index) {
      insert->candidate_index = goal->first_living =
          (uint32_t)(first_living(goal) - goal->candidates);
      if (insert->phase == PHASE_EMPTY) keep_one_empty(insert, goal);
      if (insert->phase == PHASE_RANKING) find_best(insert, goal);
    }
    while (insert->candidate_index < goal->count) {
      Candidate *candidate = &goal->candidates[insert->candidate_index++];
      if (!candidate->died_in && judge(insert, goal, candidate, step)) return true;
    }
    insert->candidate_index = 0;
  }
  return false;
}
