// Telling what the steps of RegBankSelect did. web/views/regbank/protocol.ts describes the JSON.
#pragma once

#include "regbank/selector.h"

// Why the decision went as it did: the words after "because".
const char *explain_reason(Selector *selector, const Decision *decision, Arena *arena);

// How the optimum compares with Fast mode.
typedef struct {
  uint32_t choices, changed;
  const char *fast_cost, *cost;
} Solution;

Solution explain_solution(Selector *selector, Arena *arena);

// What Greedy found a candidate to cost, per run of its block.
const char *explain_total(Selector *selector, const Decision *decision, const Candidate *candidate,
                          Arena *arena);

const char *explain_repair_subject(Arena *arena, const Repair *repair);
const char *explain_repair_code(bool breaks_down, const Operand *operand);

void explain_add_bank(Json parent, const char *key, const Bank *bank);
void explain_add_site(Json parent, const Point *point);
