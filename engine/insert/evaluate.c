// Reads a formula over cells, knowing exactly as much as BitTracker::MachineEvaluator does. Like
// it, this takes two fresh bits for equal, which is how LLVM comes to believe that $r2 ^ $r3 is 0.
#include "insert/state.h"

typedef struct {
  const Insert *insert;
  const Meaning *meaning;
  const Facts *result;
  uint32_t slot_size;
} Evaluation;

static Cell fill(Bit *out, uint32_t from, uint32_t width, Bit bit) {
  for (uint32_t i = from; i < width; i++) out[i] = bit;
  return (Cell){out, width, 0};
}

static Cell spell(Bit *out, int64_t number, uint32_t width) {
  for (uint32_t i = 0; i < width; i++, number >>= 1) out[i] = number & 1;
  return (Cell){out, width, 0};
}

// Cuts or zero-extends.
static Cell fit(Cell cell, uint32_t width, Bit *slot) {
  if (!cell.bits) return spell(slot, cell.number, width);
  if (cell.width >= width) return (Cell){cell.bits, width, 0};
  memmove(slot, cell.bits, cell.width * sizeof(Bit));
  return fill(slot, cell.width, width, BIT_ZERO);
}

Cell cell_of_operand(const Insert *insert, const Operand *operand, Bit *slot) {
  if (operand->kind == OPERAND_IMMEDIATE) return (Cell){NULL, 0, operand->value};
  if (operand->kind != OPERAND_VIRTUAL) {
    uint32_t width = operand->kind == OPERAND_PHYSICAL
                         ? insert->target->width(insert->target, operand->physical)
                         : 0;
    return fill(slot, 0, MIN(width ? width : 32, cell_slot_size(insert->widest)), BIT_FRESH);
  }
  const Facts *facts = facts_of(insert, original_of(insert, operand->reg));
  uint32_t width = operand->subregister ? (facts->width + 1) / 2 : facts->width;
  if (!facts->cell) return fill(slot, 0, width, BIT_TOP);
  bool upper = operand->subregister && insert->target->is_upper_half(operand->subregister->name);
  return (Cell){facts->cell + (upper ? facts->width - width : 0), width, 0};
}

static Cell logic(TermKind kind, Cell x, Cell y, Bit *out) {
  Bit neutral = kind == TERM_AND ? BIT_ONE : BIT_ZERO;
  Bit absorbing = kind == TERM_XOR ? UINT32_MAX : !neutral;
  Bit keep_equal = kind == TERM_XOR ? 0 : UINT32_MAX;
  for (uint32_t i = 0; i < x.width; i++) {
    Bit a = x.bits[i], b = y.bits[i], result = a == b ? a & keep_equal : BIT_FRESH;
    result = a == absorbing || b == absorbing ? absorbing : result;
    out[i] = a == neutral ? b : b == neutral ? a : result;
  }
  return (Cell){out, x.width, 0};
}

// Constant low bits are worked out. Above them, a bit that equals the carry lets the other through.
static Cell add_or_subtract(bool add, Cell x, Cell y, Bit *out) {
  uint32_t i = 0, carry = 0;
  for (; i < x.width && bit_is_constant(x.bits[i] | y.bits[i]); i++) {
    uint32_t sum = add ? x.bits[i] + y.bits[i] + carry : x.bits[i] - y.bits[i] - carry;
    out[i] = sum & 1;
    carry = sum > 1;
  }
  for (; i < x.width && (x.bits[i] == carry ? add : y.bits[i] == carry); i++)
    out[i] = x.bits[i] == carry ? y.bits[i] : x.bits[i];
  return fill(out, i, x.width, BIT_FRESH);
}

static uint32_t zeros_from_end(Cell x, bool top) {
  uint32_t count = 0;
  while (count < x.width && x.bits[top ? x.width - 1 - count : count] == BIT_ZERO) count++;
  return count;
}

static Cell zeros_then_fresh(uint32_t zeros, uint32_t width, Bit *out) {
  fill(out, 0, MIN(zeros, width), BIT_ZERO);
  return fill(out, zeros, width, BIT_FRESH);
}

static Cell unary(TermKind kind, Cell x, uint32_t result_width, Bit *out) {
  if (kind == TERM_CLZ || kind == TERM_CTZ) {
    uint32_t count = zeros_from_end(x, kind == TERM_CLZ);
    bool known =
        count == x.width || x.bits[kind == TERM_CLZ ? x.width - 1 - count : count] == BIT_ONE;
    return known ? spell(out, count, result_width) : fill(out, 0, result_width, BIT_FRESH);
  }
  if (kind == TERM_ALL) {
    Bit all = BIT_ONE;
    for (uint32_t i = 0; i < x.width && all != BIT_ZERO; i++)
      if (x.bits[i] != BIT_ONE) all = x.bits[i] == BIT_ZERO ? BIT_ZERO : BIT_FRESH;
    return fill(out, 0, result_width, all);
  }
  uint32_t width = kind == TERM_BYTES ? 8 * MIN(x.width, 8) : x.width;
  for (uint32_t i = 0; i < width; i++) {
    Bit bit = x.bits[kind == TERM_BYTES ? i / 8 : i];
    out[i] = bit_is_constant(bit) ? bit ^ (kind == TERM_NOT) : BIT_FRESH;
  }
  return (Cell){out, width, 0};
}

static uint32_t count_of(Cell count, uint32_t most) {
  return (uint32_t)MIN((uint64_t)count.number, most);
}

static Cell move_bits(TermKind kind, Cell x, uint32_t count, Bit *out) {
  if (kind == TERM_LOW) return (Cell){x.bits, MAX(count, 1), 0};
  if (kind == TERM_SHL) {
    fill(out, 0, count, BIT_ZERO);
    memcpy(out + count, x.bits, (x.width - count) * sizeof(Bit));
    return (Cell){out, x.width, 0};
  }
  bool shifts = kind == TERM_LSR || kind == TERM_ASR;
  uint32_t kept = shifts ? x.width - count : count;
  memcpy(out, x.bits + (shifts ? count : 0), kept * sizeof(Bit));
  Bit above = kind == TERM_ASR            ? x.bits[x.width - 1]
              : kind == TERM_SXT && count ? x.bits[count - 1]
                                          : BIT_ZERO;
  return fill(out, kept, x.width, above);
}

static Cell binary(const Evaluation *evaluation, TermKind kind, Cell x, Cell y, Bit *out) {
  if (kind <= TERM_XOR) return logic(kind, x, y, out);
  if (kind <= TERM_SUB) return add_or_subtract(kind == TERM_ADD, x, y, out);
  uint32_t width = MIN(2 * x.width, evaluation->slot_size);
  if (kind != TERM_CAT)
    return zeros_then_fresh(zeros_from_end(x, false) + zeros_from_end(y, false), width, out);
  memcpy(out, x.bits, x.width * sizeof(Bit));
  memcpy(out + x.width, y.bits, (width - x.width) * sizeof(Bit));
  return (Cell){out, width, 0};
}

static Cell choose(const Facts *result, Bit test, Cell x, Cell y, Bit *out) {
  if (bit_is_constant(test)) return test ? x : y;
  for (uint32_t i = 0; i < x.width; i++) out[i] = bit_meet(x.bits[i], y.bits[i], result->own + i);
  return (Cell){out, x.width, 0};
}

static Cell leaf(const Evaluation *evaluation, Term term, Bit *out) {
  const Meaning *meaning = evaluation->meaning;
  if (term.kind == TERM_OPERAND)
    return cell_of_operand(evaluation->insert, &meaning->result->instruction->operands[term.value],
                           out);
  if (term.kind != TERM_OWN)
    return (Cell){NULL, 0, term.kind == TERM_FACT ? meaning->fact : term.value};
  for (uint32_t i = 0; i < evaluation->result->width; i++) out[i] = evaluation->result->own + i;
  return (Cell){out, evaluation->result->width, 0};
}

// `slots` holds where each argument may be spelled out or widened.
static Cell operate(const Evaluation *evaluation, TermKind kind, const Cell *arguments,
                    Bit *const *slots, Bit *out) {
  uint32_t width = evaluation->result->width;
  if (kind == TERM_SLOT) {
    // LLVM takes the alignment of a sum for that of alignment + |offset|, which is wrong.
    uint32_t offset = (uint32_t)arguments[1].number;
    uint32_t sum = (uint32_t)arguments[0].number + (offset >> 31 ? 0 - offset : offset);
    return zeros_then_fresh(sum ? __builtin_ctz(sum) : 32, width, out);
  }
  Cell x = arguments[0].bits ? arguments[0] : fit(arguments[0], width, slots[0]);
  if (kind < TERM_AND) return unary(kind, x, width, out);
  if (kind == TERM_MUX)
    return choose(evaluation->result, x.bits[0], fit(arguments[1], width, slots[1]),
                  fit(arguments[2], width, slots[2]), out);
  if (kind >= TERM_SHL && kind <= TERM_LOW)
    return move_bits(kind, x, count_of(arguments[1], x.width), out);
  Cell y = fit(arguments[1], x.width, slots[1]);
  if (kind != TERM_PUT) return binary(evaluation, kind, x, y, out);
  uint32_t offset = count_of(arguments[3], x.width);
  memcpy(out, x.bits, x.width * sizeof(Bit));
  memcpy(out + offset, y.bits, count_of(arguments[2], x.width - offset) * sizeof(Bit));
  return (Cell){out, x.width, 0};
}

const Bit *cell_evaluate(const Insert *insert, const Meaning *meaning, Bit *room) {
  Evaluation evaluation = {insert, meaning, facts_of(insert, meaning->result->reg),
                           cell_slot_size(insert->widest)};
  Cell stack[MOST_TERMS];
  Bit *slots[MOST_TERMS];
  uint32_t depth = 0, i = 0;
  do {
    Term term = meaning->formula->terms[i];
    Bit *out = room + i * evaluation.slot_size;
    depth -= term.arity;
    stack[depth] = term.arity ? operate(&evaluation, term.kind, stack + depth, slots + depth, out)
                              : leaf(&evaluation, term, out);
    slots[depth++] = out;
  } while (++i < meaning->formula->count);
  return fit(stack[0], evaluation.result->width, slots[0]).bits;
}
