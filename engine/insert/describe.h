// The JSON that steps and questions share. web/views/insert/protocol.ts has its types.
#pragma once

#include "insert/state.h"

// Adds "strips": the register's cell or, for a candidate of it, the source, the field and the
// register, with a "window" on the bits that the field supplies.
void describe_bits(const Insert *insert, const Register *reg, const Candidate *candidate,
                   Json json);

// What is known of it at the current step or, with `fate`, at the last.
void describe_candidate(const Insert *insert, const Goal *goal, const Candidate *candidate,
                        bool fate, Json json);

// "covered", "distance"
const char *phase_name(Phase phase);
