// `passlens frequencies`: a pass with a result and no decisions.
#include "analysis/frequency.h"
#include "mir/read.h"
#include "step/what_if.h"

static const void *configure(JsonValue options, Vocabulary *vocabulary) {
  return arena_copy(vocabulary->arena, &options, sizeof options);
}

static void *begin(Job *job, const void *options) {
  function_read(job->function);
  what_if_probabilities(job, *(const JsonValue *)options);
  job->frequencies = frequencies_compute(job->arena, job->function);
  return job;
}

static bool step(void *state, Step *made) {
  (void)state, (void)made;
  return false;
}

static void write_result(void *state, Buffer *out) {
  const Job *job = state;
  Json line = json_new_object(out->arena);
  json_add_text(line, "function", job->function->source->name);
  Json frequencies = json_add_array(line, "frequencies");
  FOR_EACH_BLOCK (block, job->function)
    json_add_wide(frequencies, NULL, job->frequencies[block->id]);
  json_print(line, out);
  buffer_add_char(out, '\n');
}

const Pass FREQUENCIES_PASS = {
    .name = "frequencies",
    .help = "print each function's block frequencies as a line of JSON",
    .default_target = "aarch64",
    .options = (const Option[]){PROBABILITY_OPTION, {0}},
    .configure = configure,
    .begin = begin,
    .step = step,
    .write_result = write_result,
};
