// Reads formulas over numbers, as the processor would. It shares no reasoning with the tracker.
#include "insert/concrete.h"

typedef struct {
  uint64_t value; // an immediate or a count is not cut to the width until it is used as bits
  uint32_t width;
} Number;

static uint64_t low_bits(uint64_t value, uint64_t count) {
  return count < 64 ? value & ((1ULL << count) - 1) : value;
}

static uint64_t sign_extend(uint64_t value, uint64_t count) {
  if (!count || count >= 64) return count ? value : 0;
  uint64_t sign = 1ULL << (count - 1);
  return (low_bits(value, count) ^ sign) - sign;
}

// Runs come in complementary pairs, so that each input bit is seen both ways.
static uint64_t seeded(uint64_t key, uint32_t run) {
  uint64_t x = (key * RUN_COUNT + run / 2 + 1) * 0x9e3779b97f4a7c15U;
  x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9U;
  x = (x ^ x >> 27) * 0x94d049bb133111ebU;
  return (x ^ x >> 31) ^ (run % 2 ? UINT64_MAX : 0);
}

static uint64_t seeded_by_name(Text name, uint32_t run) {
  uint64_t key = 1;
  for (size_t i = 0; i < name.length; i++) key = key * 1000003 + (uint8_t)name.start[i];
  return seeded(key, run);
}

static const Register *register_read(const Machine *machine, const Operand *operand) {
  return machine->after ? operand->reg : original_of(machine->insert, operand->reg);
}

static const Instruction *definition_of(const Machine *machine, const Register *reg) {
  return machine->after ? register_definition(reg) : facts_of(machine->insert, reg)->definition;
}

static uint32_t width_of(const Machine *machine, const Register *reg) {
  return MIN(facts_of(machine->insert, original_of(machine->insert, reg))->width, 64);
}

static Number read_operand(const Machine *machine, const Operand *operand, uint32_t run,
                           uint32_t width) {
  const InsertTarget *target = machine->insert->target;
  if (operand->kind == OPERAND_IMMEDIATE) return (Number){(uint64_t)operand->value, width};
  if (operand->kind != OPERAND_VIRTUAL) {
    bool physical = operand->kind == OPERAND_PHYSICAL;
    width = physical ? target->width(target, operand->physical) : 0;
    width = width ? MIN(width, 64) : 32;
    Text name = physical ? operand->physical->name : operand->text;
    return (Number){low_bits(seeded_by_name(name, run), width), width};
  }
  const Register *reg = register_read(machine, operand);
  const Values *values = machine->values[reg->id];
  Number number = {values ? values->runs[run] : 0, width_of(machine, reg)};
  if (!operand->subregister) return number;
  number.width = (number.width + 1) / 2;
  if (target->is_upper_half(operand->subregister->name)) number.value >>= number.width;
  return (Number){low_bits(number.value, number.width), number.width};
}

uint64_t machine_operand(const Machine *machine, const Operand *operand, uint32_t run) {
  return read_operand(machine, operand, run, 64).value;
}

static uint64_t bytes_of(uint64_t x) {
  uint64_t bytes = 0;
  for (unsigned i = 0; i < 8; i++) bytes |= (x >> i & 1) * 0xff << 8 * i;
  return bytes;
}

// `in` may be read beyond the operation's arguments.
static Number operate(TermKind kind, const Number *in, uint32_t result_width, uint64_t own) {
  uint32_t width = in[0].width, twice = MIN(2 * width, 64);
  uint64_t x = low_bits(in[0].value, width), y = low_bits(in[1].value, width);
  uint64_t count = MIN(in[1].value, width), signed_x = sign_extend(x, width);
  switch (kind) {
  case TERM_NOT: return (Number){~x, width};
  case TERM_ALL: return (Number){low_bits(~x, width) ? 0 : UINT64_MAX, result_width};
  case TERM_BYTES: return (Number){bytes_of(x), 64};
  case TERM_CLZ: return (Number){x ? __builtin_clzll(x) - (64 - width) : width, result_width};
  case TERM_CTZ: return (Number){x ? (uint32_t)__builtin_ctzll(x) : width, result_width};
  case TERM_AND: return (Number){x & y, width};
  case TERM_OR: return (Number){x | y, width};
  case TERM_XOR: return (Number){x ^ y, width};
  case TERM_ADD: return (Number){x + y, width};
  case TERM_SUB: return (Number){x - y, width};
  case TERM_MUL: return (Number){signed_x * sign_extend(y, width), twice};
  case TERM_MULU: return (Number){x * y, twice};
  case TERM_CAT: return (Number){width < 64 ? x | y << width : x, twice};
  case TERM_SHL: return (Number){count < 64 ? x << count : 0, width};
  case TERM_LSR: return (Number){count < 64 ? x >> count : 0, width};
  case TERM_ASR: return (Number){(uint64_t)((int64_t)signed_x >> MIN(count, 63)), width};
  case TERM_SXT: return (Number){sign_extend(x, count), width};
  case TERM_ZXT: return (Number){low_bits(x, count), width};
  case TERM_LOW: return (Number){x, (uint32_t)MAX(count, 1)};
  case TERM_SLOT: return (Number){(own & (0 - x)) + y, width};
  case TERM_MUX: return (Number){in[x & 1 ? 1 : 2].value, result_width};
  case TERM_PUT: {
    uint64_t offset = in[3].value;
    if (offset >= width) return in[0];
    uint64_t mask = low_bits(UINT64_MAX, in[2].value) << offset;
    return (Number){(x & ~mask) | (y << offset & mask), width};
  }
  default: return in[0];
  }
}

static uint64_t evaluate(const Machine *machine, const Meaning *meaning, uint32_t run,
                         uint32_t width, uint64_t own) {
  Number stack[MOST_TERMS + 1];
  uint32_t depth = 0, i = 0;
  do {
    Term term = meaning->formula->terms[i];
    Number number = {term.kind == TERM_OWN    ? own
                     : term.kind == TERM_FACT ? meaning->fact
                                              : (uint64_t)term.value,
                     width};
    stack[depth] = number;
    depth -= term.arity;
    if (term.kind == TERM_OPERAND) {
      number =
          read_operand(machine, &meaning->result->instruction->operands[term.value], run, width);
    } else if (term.arity) {
      number = operate(term.kind, stack + depth, width, own);
      number.value = low_bits(number.value, number.width);
    }
    stack[depth++] = number;
  } while (++i < meaning->formula->count);
  return stack[0].value;
}

// The same way in for all of a block's phis. NULL if only back edges lead there.
static const Operand *phi_input(const Machine *machine, const Instruction *phi, uint32_t run) {
  const Insert *insert = machine->insert;
  const Operand *chosen = NULL;
  uint64_t highest = 0;
  for (uint32_t i = 1; i + 1 < phi->operand_count; i += 2) {
    if (phi->operands[i + 1].kind != OPERAND_BLOCK) continue;
    const Block *from = phi->operands[i + 1].block;
    uint64_t draw = seeded((uint64_t)phi->block->id << 32 | from->id, run);
    if (draw >= highest && insert->order.rank[from->id] < insert->order.rank[phi->block->id] &&
        tracker_took_edge(insert, from, phi->block))
      chosen = &phi->operands[i], highest = draw;
  }
  return chosen;
}

// The runs in which the operand is defined. One that has yet to be run goes on the stack.
static uint8_t require(Machine *machine, const Operand *operand) {
  if (!is_virtual_use(operand)) return UINT8_MAX;
  const Register *reg = register_read(machine, operand);
  const Values *values = machine->values[reg->id];
  if (!values) VECTOR_PUSH(machine->insert->arena, &machine->stack, reg->id);
  return values && values->finished ? values->defined : 0;
}

// Gives up if it has had to put something on the stack.
static void try_to_finish(Machine *machine, const Register *reg, Values *values) {
  const Insert *insert = machine->insert;
  const Instruction *instruction = definition_of(machine, reg);
  uint32_t waiting = machine->stack.count, width = width_of(machine, reg);
  values->defined = 0;
  if (instruction && instruction_is(instruction, TRAIT_PHI)) {
    for (uint32_t run = 0; run < RUN_COUNT; run++) {
      const Operand *input = phi_input(machine, instruction, run);
      if (!input) break;
      values->defined |= require(machine, input) & 1 << run;
      values->runs[run] = low_bits(machine_operand(machine, input, run), width);
    }
  } else if (instruction) {
    Meaning meaning = insert->target->meaning(insert->target, instruction);
    bool computed = meaning.formula && meaning.result->reg == reg;
    values->defined = UINT8_MAX;
    for (uint32_t i = 0; computed && i < meaning.formula->count; i++)
      if (meaning.formula->terms[i].kind == TERM_OPERAND)
        values->defined &=
            require(machine, &instruction->operands[meaning.formula->terms[i].value]);
    for (uint32_t run = 0; run < RUN_COUNT && machine->stack.count == waiting; run++) {
      uint64_t own = seeded(reg->id, run);
      values->runs[run] =
          low_bits(computed ? evaluate(machine, &meaning, run, width, own) : own, width);
    }
  }
  values->finished = machine->stack.count == waiting;
  if (values->finished) VECTOR_PUSH(insert->arena, &machine->order, reg->id);
}

const Values *machine_run(Machine *machine, const Register *reg) {
  Arena *arena = machine->insert->arena;
  VECTOR_PUSH(arena, &machine->stack, reg->id);
  while (machine->stack.count) {
    uint32_t id = VECTOR_LAST(&machine->stack);
    if (!machine->values[id]) machine->values[id] = NEW(arena, Values);
    if (machine->values[id]->finished)
      machine->stack.count--;
    else
      try_to_finish(machine, register_at(machine->insert, id), machine->values[id]);
  }
  return machine->values[reg->id];
}

Machine machine_new(const Insert *insert, bool after) {
  return (Machine){.insert = insert,
                   .after = after,
                   .values = NEW_ARRAY(insert->arena, Values *, insert->function->registers.count)};
}
