#include "step/what_if.h"

#include "mir/probability.h"

void what_if_probabilities(Job *job, JsonValue options) {
  for (JsonValue each = json_first(json_member(options, "probability")); each.node;
       each = json_next(each)) {
    probability_override(job->function, json_string(each));
    job->departs = true;
  }
}
