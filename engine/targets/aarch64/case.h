// The instruction that a rule is mapping, and the words in which rules are written. An index is an
// operand's, which aarch64_well_formed has found to be a generic register.
#pragma once

#include "step/words.h"
#include "targets/aarch64/rules.h"

typedef struct {
  Mapper *mapper;
  const Instruction *instruction;
  Mapping *mapping;
  unsigned flags;
} Case;

#define REASON(c, ...) BECAUSE((c)->mapper, (c)->mapping, __VA_ARGS__)

static inline Register *reg_at(const Case *c, uint32_t index) {
  return c->instruction->operands[index].reg;
}
static inline Type type_at(const Case *c, uint32_t index) { return reg_at(c, index)->type; }
static inline uint32_t bits_at(const Case *c, uint32_t index) {
  return type_bits(type_at(c, index));
}
static inline const char *name_at(const Case *c, uint32_t index) {
  return words_operand(c->mapper->arena, &c->instruction->operands[index]);
}

static inline bool is_on(const Case *c, uint32_t index, int bank) {
  return operand_bank(c->mapper->target, &c->instruction->operands[index]) ==
         &c->mapper->target->banks[bank];
}

static inline bool is_mapped_to_gpr(const Case *c, uint32_t index) {
  return c->mapping->operands[index].bank == &c->mapper->target->banks[GPR];
}

static inline void put(const Case *c, uint32_t index, int bank) {
  if (index < c->instruction->operand_count && operand_is_typed(&c->instruction->operands[index]))
    c->mapping->operands[index].bank = &c->mapper->target->banks[bank];
}

static inline void put_all(const Case *c, int bank) {
  for (uint32_t i = 0; i < c->instruction->operand_count; i++) put(c, i, bank);
}

// Puts the operand that the rule is about, and gives the reason if that is a fixed one.
static inline void settle(const Case *c, const Rule *rule, uint32_t index, int bank,
                          const char *because) {
  put(c, index, bank);
  c->mapping->rule = rule;
  c->mapping->subject = (uint8_t)index;
  c->mapping->because = because;
}

// Takes an input on FPR, since it is there.
static inline void follow(const Case *c, const Rule *rule, uint32_t index) {
  settle(c, rule, index, FPR, "it is there already");
  c->mapping->follows = reg_at(c, index);
}

extern const Rule FLOATING_POINT;

// Settles the input on FPR if its definition is floating point.
bool case_comes_from_float(const Case *c, const Rule *rule, uint32_t index);
// The first user of the result that takes it on FPR, or NULL.
const Instruction *case_float_user(const Case *c, const Instruction **evidence);

void map_narrowing(const Case *c);
void map_unmerge(const Case *c);
void map_dup(const Case *c);
void map_read_lane(const Case *c);
void map_insert_lane(const Case *c);
void map_build_vector(const Case *c);
void map_reduction(const Case *c);
