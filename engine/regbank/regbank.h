// RegBankSelect, one decision at a time. The functions that take `state` are those of a Pass.
#pragma once

#include "regbank/selector.h"

void *regbank_begin(Job *job, const void *settings);
bool regbank_step(void *state, Step *step);
void regbank_write_result(void *state, Buffer *out);
void regbank_write_sentence(void *state, const Step *step, Buffer *out);
void regbank_add_details(void *state, const Step *step, Json details);
// Ranks a function by how much of its cost is avoidable, in thousandths per call.
uint64_t regbank_summarize(void *state, Buffer *headline);

extern const Question REGBANK_QUESTIONS[];
