// The checker: each insert must give the value that the definition it replaced gave. Where it does
// not, the cells are searched for the belief that misled LLVM.
#include "insert/concrete.h"

#include <inttypes.h>

enum { MOST_FAULTS_TRACED = 8 }; // in a function, since each takes a run of its own

typedef struct Checker {
  Machine before, after;
} Checker;

void check_start(Insert *insert) {
  if (!insert->generated.count) return;
  insert->checker = NEW(insert->arena, Checker);
  *insert->checker = (Checker){machine_new(insert, false), machine_new(insert, true)};
}

static void write_value(const Facts *facts, uint64_t value, Buffer *out) {
  buffer_format(out, "0x%0*" PRIx64, facts->width > 32 ? 16 : 8, value);
}

static void write_inputs(const Machine *machine, const Facts *facts, uint32_t run, Buffer *out) {
  const char *joint = " when";
  FOR_EACH_OPERAND (operand, facts->definition) {
    if (!operand_is_register(operand) || operand->flags & (OPERAND_DEFINES | OPERAND_IMPLICIT))
      continue;
    Text name = {operand->text.start + operand->name_offset,
                 operand->tail_offset - operand->name_offset};
    buffer_format(out, "%s %.*s = ", joint, TEXT_ARGS(name));
    write_value(facts, machine_operand(machine, operand, run), out);
    joint = " and";
  }
}

// Finds the first register behind the goal or its insert whose value contradicts a constant bit of
// its cell.
static void write_false_belief(const Insert *insert, const Goal *goal, uint32_t run, Buffer *out) {
  Machine machine = machine_new(insert, false);
  machine_run(&machine, goal->reg);
  machine_run(&machine, register_at(insert, goal->best->source));
  machine_run(&machine, register_at(insert, goal->best->field));
  for (uint32_t i = 0; i < machine.order.count; i++) {
    uint32_t id = machine.order.items[i];
    const Facts *facts = &insert->facts[id];
    uint64_t value = machine.values[id]->runs[run];
    if (!facts->cell || !(machine.values[id]->defined >> run & 1)) continue;
    for (uint32_t bit = 0; bit < MIN(facts->width, 64); bit++) {
      if (facts->cell[bit] != !(value >> bit & 1)) continue;
      Text name = register_at(insert, id)->name;
      buffer_format(out, ". It believes that bit %u of %%%.*s is always %u, but %.*s gives ", bit,
                    TEXT_ARGS(name), facts->cell[bit], TEXT_ARGS(facts->definition->name));
      write_value(facts, value, out);
      write_inputs(&machine, facts, run, out);
      return;
    }
  }
}

static bool write_difference(const Insert *insert, Goal *goal, Buffer *out) {
  const Values *before = machine_run(&insert->checker->before, goal->reg);
  const Values *after = machine_run(&insert->checker->after, goal->replacement);
  goal->runs_compared = __builtin_popcount(before->defined & after->defined);
  for (uint32_t run = 0; run < RUN_COUNT; run++) {
    if (!((before->defined & after->defined) >> run & 1) || before->runs[run] == after->runs[run])
      continue;
    const Facts *facts = facts_of(insert, goal->reg);
    buffer_format(out, "%%%.*s is ", TEXT_ARGS(goal->reg->name));
    write_value(facts, before->runs[run], out);
    buffer_add(out, " before the pass and ");
    write_value(facts, after->runs[run], out);
    buffer_add(out, " after it");
    if (insert->fault_count < MOST_FAULTS_TRACED) write_false_belief(insert, goal, run, out);
    return true;
  }
  return false;
}

bool check_step(Insert *insert, Step *step) {
  if (insert->goal_index == insert->generated.count) return false;
  Goal *goal = insert->generated.items[insert->goal_index++];
  Buffer fault = buffer_new(insert->arena);
  goal->checked_at = insert->now;
  if (write_difference(insert, goal, &fault)) {
    goal->fault =
        string_format(insert->arena, "LLVM changes the result here: %s", buffer_text(&fault).start);
    job_warn(insert->job, facts_of(insert, goal->reg)->definition->text.start, "%s", goal->fault);
    insert->fault_count++;
  }
  step_about(insert, step, STEP_CHECK, goal->reg, goal->best);
  step->instruction = goal->instruction;
  step->notable = goal->fault;
  return true;
}
