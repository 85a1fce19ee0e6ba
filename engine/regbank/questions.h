// The questions that a view asks of RegBankSelect, apart from those about one step.
#pragma once

#include "regbank/crossings.h"
#include "regbank/explain.h"

void regbank_answer_why(void *state, JsonValue question, Json answer);
void regbank_answer_compare(void *state, JsonValue question, Json answer);

// Of the register that is moved, which is NULL if it is the served operand's physical one.
const char *crossing_name(Arena *arena, const Register *reg, const Operand *served);
// The step in which the crossing with this source comes to exist.
uint32_t crossing_step(const Selector *selector, const Operand *source);
Point crossing_phi_edge(const Operand *input);
void crossing_add_movement(Selector *selector, Json json, const Crossing *crossing);
void crossing_add_row_site(Json json, const Instruction *instruction);

bool optimum_is_proven(Selector *selector);
