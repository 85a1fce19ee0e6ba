// Branch probabilities from block frequencies, for recordings that give only the frequencies.
#pragma once

#include "mir/function.h"

// What flows into a block flows out again, which fixes an edge once it is the last unknown one at
// either end. Edges that this leaves open share what remains equally.
void flow_infer_probabilities(Arena *arena, Function *function, const uint64_t *frequencies,
                              uint64_t entry_frequency);
