// `passlens regbank`: RegBankSelect, on AArch64 or on a target from a file.
#include "regbank/regbank.h"

#include "step/what_if.h"
#include "targets/aarch64/aarch64.h"
#include "targets/json/json_target.h"

static const Option OPTIONS[] = {
    {"mode", OPTION_STRING, MODE_NAMES, "one of LLVM's two modes, or the cheapest assignment"},
    {"target", OPTION_FILE, "FILE.json", "map for the target that this file describes"},
    {"pin", OPTION_LIST, "%N=BANK", "what if the register were on that bank"},
    {"copy-cost", OPTION_LIST, "FROM:TO=N", "what if a copy between those banks cost N"},
    PROBABILITY_OPTION,
    {"assume", OPTION_LIST, "FACT=VALUE",
     "supply a fact that the input lacks, such as %ir.p=float"},
    {0}};

static const void *configure(JsonValue options, Vocabulary *vocabulary) {
  const char *file = json_string_or(json_member(options, "target"), NULL);
  Target *target = file ? json_target_read(vocabulary, text_of(file)) : aarch64_target(vocabulary);
  return settings_read(options, target, vocabulary->arena);
}

const Pass REGBANK_PASS = {
    .name = "regbank",
    .help = "assign register banks, as RegBankSelect does",
    .default_target = "aarch64",
    .prints_mir = true,
    .options = OPTIONS,
    .questions = REGBANK_QUESTIONS,
    .configure = configure,
    .begin = regbank_begin,
    .step = regbank_step,
    .write_result = regbank_write_result,
    .write_sentence = regbank_write_sentence,
    .add_details = regbank_add_details,
    .summarize = regbank_summarize,
};
