#include "step/what_if.h"

#include "mir/probability.h"

void what_if_probabilities(Job *job, JsonValue options) {
  FOR_EACH_ELEMENT (each, json_member(options, "probability")) {
    probability_override(job->function, json_string(each));
    job->departs = true;
  }
}
