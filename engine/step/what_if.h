// The what-if that passes share: another branch probability.
#pragma once

#include "step/pass.h"

#define PROBABILITY_OPTION                                                                         \
  {                                                                                                \
    "probability", OPTION_LIST, "bb.A:bb.B=P",                                                     \
        "what if the branch from A went to B with probability P"                                   \
  }

// Applies the run's "probability" option to the function just read.
void what_if_probabilities(Job *job, JsonValue options);
