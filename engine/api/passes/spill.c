// `passlens spill`. It needs no target's rules.
#include "spill/spill.h"

#include "step/what_if.h"

static const Option OPTIONS[] = {
    {"solver", OPTION_STRING, SOLVER_NAMES, "LLVM 22's order, LLVM 3.7's, or a minimum cut"},
    {"register", OPTION_STRING, "%N", "take only this virtual register's problems"},
    {"problem", OPTION_NUMBER, "N", "take only this problem of the function, counted from 0"},
    {"compare", OPTION_FLAG, NULL, "add the spill code, the optimum and LLVM's gap to it"},
    {"drive", OPTION_FLAG, NULL, "make a recording's calls anew, from its interference"},
    {"compact", OPTION_FLAG, NULL, "from plain MIR, form the compact region"},
    {"interference", OPTION_LIST, "bb.A[:AT]=busy|free",
     "what if the register were so in A, or at its entry, exit or nth instruction"},
    {"constraint", OPTION_LIST, "bb.A:entry|exit=NAME",
     "what if that border were DontCare, PrefReg, PrefSpill, PrefBoth or MustSpill"},
    PROBABILITY_OPTION,
    {0}};

const Pass SPILL_PASS = {
    .name = "spill",
    .help = "place spill code, for a recording or for the greedy allocator's input",
    .default_target = "unknown",
    .options = OPTIONS,
    .questions = SPILL_QUESTIONS,
    .configure = spill_configure,
    .begin = spill_begin,
    .step = spill_step,
    .write_result = spill_write_result,
    .write_sentence = spill_write_sentence,
    .add_details = spill_add_details,
    .summarize = spill_summarize,
};
