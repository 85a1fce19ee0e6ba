// `passlens spill`. It needs no target's rules.
#include "spill/spill.h"

const Pass SPILL_PASS = {
    .name = "spill",
    .help = "place spill code, for a recording or for the greedy allocator's input",
    .default_target = "unknown",
    .options = SPILL_OPTIONS,
    .questions = SPILL_QUESTIONS,
    .configure = spill_configure,
    .begin = spill_begin,
    .step = spill_step,
    .write_result = spill_write_result,
    .write_sentence = spill_write_sentence,
    .add_details = spill_add_details,
    .summarize = spill_summarize,
};
