// Words why a candidate died.
#include "insert/words.h"

enum { MOST_NAMED = 4 };

const char *name_of(const Insert *insert, Arena *arena, uint32_t id) {
  return words_register(arena, register_at(insert, id));
}

const char *form_of(const Insert *insert, Arena *arena, const Candidate *candidate) {
  return string_format(arena, "insert(%s, %s, %u, %u)", name_of(insert, arena, candidate->source),
                       name_of(insert, arena, candidate->field), candidate->width,
                       candidate->offset);
}

void write_removable(const Insert *insert, const Goal *goal, const Candidate *candidate,
                     Buffer *out) {
  uint32_t size = candidate->removable->size, written = 0;
  if (!size) buffer_add(out, "no register");
  FOR_EACH_REMOVABLE (place, candidate) {
    if (!words_list_next(out, written++, size, size > MOST_NAMED ? MOST_NAMED - 1 : size)) return;
    buffer_add(out, name_of(insert, out->arena, goal->cone[place]));
  }
}

// The source or the field of a candidate in conflict, whichever another insert would free.
static uint32_t contested(const Insert *insert, const Candidate *candidate) {
  return insert->facts[candidate->source].freed_by ? candidate->source : candidate->field;
}

const Candidate *rival_of(const Insert *insert, const Goal **goal, const Candidate *candidate) {
  switch (candidate->died_in) {
  case PHASE_EMPTY: return (*goal)->kept;
  case PHASE_COVERED: return candidate->removable->winner;
  case PHASE_RANKING: return (*goal)->best;
  case PHASE_CONFLICTS:
    *goal = insert->facts[contested(insert, candidate)].freed_by;
    return (*goal)->best;
  default: return NULL;
  }
}

static void write_covered(const Insert *insert, const Goal *goal, const Candidate *candidate,
                          const char *rival, Buffer *out) {
  uint32_t more = candidate->removable->winner->removable->size - candidate->removable->size;
  buffer_add(out, "it could free ");
  write_removable(insert, goal, candidate, out);
  if (more)
    buffer_format(out, ", but %s could free that and %u more", rival, more);
  else
    buffer_format(out, ", but so could %s, and of equals LLVM keeps the later", rival);
}

static void write_too_far(const Insert *insert, const Goal *goal, const Candidate *candidate,
                          Buffer *out) {
  uint32_t cutoff = insert->settings->distance_cutoff;
  uint32_t distance = distance_between(insert, candidate->source, goal->reg->id, UINT32_MAX);
  bool source = distance >= cutoff;
  if (!source) distance = distance_between(insert, candidate->field, goal->reg->id, UINT32_MAX);
  buffer_format(out, "its %s %s is defined %u instruction%s earlier%s, and the cutoff is %u",
                source ? "source" : "field",
                name_of(insert, out->arena, source ? candidate->source : candidate->field),
                distance, plural(distance),
                insert->has_debug ? " (LLVM counts debug ones too)" : "", cutoff);
}

static void write_outranked(const Insert *insert, const Goal *goal, const Candidate *candidate,
                            const char *rival, Buffer *out) {
  Score ours = score_of(insert, goal, candidate), best = score_of(insert, goal, goal->best);
  if (ours.unused != best.unused)
    buffer_format(out, "%s leaves more registers unused, %u against %u", rival, best.unused,
                  ours.unused);
  else if (ours.uses * best.size != best.uses * ours.size)
    buffer_format(out, "%s leaves fewer uses per removable register, %u/%u against %u/%u", rival,
                  best.uses, best.size, ours.uses, ours.size);
  else
    buffer_format(out, "it ties with %s, which wins by the order of definitions", rival);
}

static void write_no_benefit(const Insert *insert, const Goal *goal, Buffer *out) {
  const Instruction *definition = facts_of(insert, goal->reg)->definition;
  if (insert->settings->has0) {
    buffer_format(out,
                  "has0 wants some register that the %.*s reads left unused, and none would be",
                  TEXT_ARGS(definition->name));
    return;
  }
  FOR_EACH_OPERAND (operand, definition) {
    if (!is_virtual_use(operand)) continue;
    const Register *reg = original_of(insert, operand->reg);
    uint32_t uses = other_uses(facts_of(insert, reg));
    if (!uses) continue;
    buffer_format(out,
                  "%%%.*s has %u other use%s and would stay, and all0 wants every register "
                  "that the %.*s reads left unused",
                  TEXT_ARGS(reg->name), uses, plural(uses), TEXT_ARGS(definition->name));
    return;
  }
}

void write_cause(const Insert *insert, const Goal *goal, const Candidate *candidate, Buffer *out) {
  const Goal *other = goal;
  const Candidate *winner = rival_of(insert, &other, candidate);
  const char *rival = winner ? form_of(insert, out->arena, winner) : NULL;
  switch (candidate->died_in) {
  case PHASE_EMPTY:
    buffer_add(out, "its removable set is empty, so it would free no register");
    if (rival)
      buffer_format(out, "; one such is kept to save a constant extender, and is %s", rival);
    break;
  case PHASE_COVERED: write_covered(insert, goal, candidate, rival, out); break;
  case PHASE_DISTANCE: write_too_far(insert, goal, candidate, out); break;
  case PHASE_COPIES:
    buffer_add(out, "it replaces one whole half of the pair, which a register copy does better");
    break;
  case PHASE_RANKING: write_outranked(insert, goal, candidate, rival, out); break;
  case PHASE_BENEFIT: write_no_benefit(insert, goal, out); break;
  case PHASE_CONFLICTS:
    buffer_format(out, "it reads %s, which the insert accepted for %s is meant to free",
                  name_of(insert, out->arena, contested(insert, candidate)),
                  name_of(insert, out->arena, other->reg->id));
    break;
  default:
    buffer_format(out, "llc numbers the register %u, and the vreg cutoff is %u", goal->reg->id,
                  insert->settings->register_cutoff);
  }
}
