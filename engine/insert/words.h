// The engine's words for candidates and registers, which sentences, lists and "why not?" share.
#pragma once

#include "insert/state.h"
#include "step/words.h"

// "%7"
const char *name_of(const Insert *insert, Arena *arena, uint32_t id);

// "insert(%0, %1, 6, 8)"
const char *form_of(const Insert *insert, Arena *arena, const Candidate *candidate);

// "%3, %4 and %7"
void write_removable(const Insert *insert, const Goal *goal, const Candidate *candidate,
                     Buffer *out);

// Why a dead candidate died, as a clause.
void write_cause(const Insert *insert, const Goal *goal, const Candidate *candidate, Buffer *out);

// The candidate that beat a dead one, or NULL. That of a conflict is another goal's, set in `goal`.
const Candidate *rival_of(const Insert *insert, const Goal **goal, const Candidate *candidate);

// Why a register that collection passed over has no candidate, as a clause.
void write_verdict(const Insert *insert, const Register *reg, Buffer *out);

// Says what became of a register in a finished run, and returns the step that settled it, or 0.
uint32_t write_why_not(const Insert *insert, const Register *reg, Buffer *out);
