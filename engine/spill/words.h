// The names, numbers and pieces of JSON that sentences, results and questions share.
#pragma once

#include "spill/spill.h"
#include "step/words.h"

// An amount in units of the entry frequency.
const char *in_entries(Arena *arena, const Scene *scene, Wide amount);
// The name at `index` of names that are written "a|b".
Text choice_name(const char *names, unsigned index);
const char *border_name(Border border);
// "stack", "undecided" or "register".
const char *value_name(int8_t value);
// "$xmm1", "the compact region" or "a register that calls clobber".
const char *candidate_name(Arena *arena, const Problem *problem);

void write_bundles(Buffer *out, const uint32_t *bundles, uint32_t count, uint32_t most);
void write_outcome(Buffer *out, const Scene *scene, const Problem *problem, const Outcome *outcome);

void add_entries(Json parent, const char *key, const Scene *scene, Wide amount);
void add_spill_code(Json parent, const Scene *scene, const Outcome *outcome);
// A bundle's state and the lengths of its bar; then its sums and its links.
void add_bundle(Json json, const Network *network, uint32_t bundle);
void add_weighing(Json json, const Scene *scene, const Network *network, uint32_t bundle);
// A term, with the reason that the driver had for it.
void add_term(Json json, const Placement *placement, const Term *term);
