// Says where a register dropped out, even one that never had a candidate.
#include "insert/runs.h"
#include "insert/words.h"

static void write_no_field(const Insert *insert, const Register *reg, Buffer *out) {
  const Facts *facts = facts_of(insert, reg);
  const NearMiss *miss = facts->miss;
  uint32_t width = miss->high - miss->low + 1;
  buffer_format(out, "%s differs from it only in bit%s %u",
                name_of(insert, out->arena, miss->source), plural(width), miss->high);
  if (width > 1) buffer_format(out, ":%u", miss->low);
  if (miss->stopped && miss->stop < miss->low) {
    buffer_format(out,
                  ", but %s already has all its bits from %u up, so LLVM tries no higher offset",
                  name_of(insert, out->arena, miss->stopper), miss->stop);
    return;
  }
  buffer_add(out, ", but a field comes from a register's lowest bits, and no available register "
                  "that could serve has `");
  write_cell(insert, reg, miss->wanted, width, out);
  buffer_add(out, "` there");
}

void write_verdict(const Insert *insert, const Register *reg, Buffer *out) {
  static const char *const CLAUSES[] = {
      [VERDICT_COPY] = "it is a mere copy, which later passes see through better than an insert",
      [VERDICT_CONSTANT] = "it is a constant, and those are tried only with the const option",
      [VERDICT_OWN_BITS] = "it has bits of its own, which no other register can supply",
      [VERDICT_SMALL_CONSTANT] = "it is a constant small enough for one instruction to make",
      [VERDICT_CLASS] = "an insert cannot define a register of its class",
      [VERDICT_NO_SOURCE] = "no available register matches it outside one field, as a source must",
  };
  const Facts *facts = facts_of(insert, reg);
  if (facts->verdict == VERDICT_NO_FIELD)
    write_no_field(insert, reg, out);
  else
    buffer_add(out, CLAUSES[facts->verdict]);
  if (facts->verdict >= VERDICT_NO_SOURCE && insert->first_drop_at &&
      insert->first_drop_at < facts->examined_at)
    buffer_add(out, "; the cap on available registers had dropped some by then");
}

static uint32_t write_goal(const Insert *insert, const Goal *goal, Buffer *out) {
  if (goal->replacement) {
    buffer_format(out, " got an insert: it became %s = %s.",
                  name_of(insert, out->arena, goal->replacement->id),
                  form_of(insert, out->arena, goal->best));
    return goal->generated_at;
  }
  const Candidate *last = goal->last_to_die;
  if (goal->count == 1)
    buffer_add(out, " got no insert. Its one candidate");
  else
    buffer_format(out, " got no insert. The last of its %u candidates", goal->count);
  buffer_format(out, ", %s, was pruned: ", form_of(insert, out->arena, last));
  write_cause(insert, goal, last, out);
  buffer_add_char(out, '.');
  return last->died_at;
}

uint32_t write_why_not(const Insert *insert, const Register *reg, Buffer *out) {
  const Facts *facts = facts_of(insert, reg);
  buffer_add(out, name_of(insert, out->arena, reg->id));
  if (facts->goal) return write_goal(insert, facts->goal, out);
  buffer_add(out, " got no insert: ");
  uint32_t step = facts->examined_at;
  if (insert->skipped) {
    buffer_add(out, "the pass skips an optnone function");
    step = 1;
  } else if (!facts->definition) {
    buffer_add(out, "nothing defines it");
  } else if (facts->verdict == VERDICT_DEAD) {
    buffer_add(out, "nothing used it, so it was removed as dead code");
  } else if (!insert->reached_at[facts->definition->block->id]) {
    buffer_format(out, "the bit tracker never reached bb.%u", facts->definition->block->number);
    step = insert->unreached_at[facts->definition->block->id];
  } else if (step) {
    write_verdict(insert, reg, out);
  } else if (insert->full_at) {
    buffer_format(out,
                  "collection had stopped before it, at the cap of %u register%s with candidates",
                  insert->settings->most_goals, plural(insert->settings->most_goals));
    step = insert->full_at;
  } else {
    buffer_add(out, "its block is not in the reached part of the dominator tree");
  }
  buffer_add_char(out, '.');
  return step;
}
