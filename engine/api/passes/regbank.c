// `passlens regbank`: RegBankSelect, on AArch64 or on a target from a file.
#include "mir/print.h"
#include "regbank/questions.h"
#include "step/what_if.h"
#include "targets/aarch64/aarch64.h"
#include "targets/json/json_target.h"

static const void *configure(JsonValue options, Vocabulary *vocabulary) {
  const char *file = json_string_or(json_member(options, "target"), NULL);
  Target *target = file ? json_target_read(vocabulary, text_of(file)) : aarch64_target(vocabulary);
  return settings_read(options, target, vocabulary->arena);
}

static void *begin(Job *job, const void *settings) {
  return selector_begin(job, settings, ((const Settings *)settings)->mode);
}

static bool step(void *state, Step *made) { return selector_step(state, made); }

static void write_result(void *state, Buffer *out) {
  print_function(((const Selector *)state)->function, out);
}

static void write_sentence(void *state, const Step *made, Buffer *out) {
  explain_sentence(state, made, out);
}

static void add_details(void *state, const Step *made, Json details) {
  explain_details(state, made, details);
}

static uint64_t summarize(void *state, Buffer *headline) {
  return crossings_summarize(state, headline);
}

static const Option OPTIONS[] = {
    {"mode", OPTION_STRING, MODE_NAMES, "one of LLVM's two modes, or the cheapest assignment"},
    {"target", OPTION_FILE, "FILE.json", "map for the target that this file describes"},
    {"pin", OPTION_LIST, "%N=BANK", "what if the register were on that bank"},
    {"copy-cost", OPTION_LIST, "FROM:TO=N", "what if a copy between those banks cost N"},
    PROBABILITY_OPTION,
    {"assume", OPTION_LIST, "FACT=VALUE",
     "supply a fact that the input lacks, such as %ir.p=float"},
    {0}};

const Pass REGBANK_PASS = {
    .name = "regbank",
    .help = "assign register banks, as RegBankSelect does",
    .default_target = "aarch64",
    .prints_mir = true,
    .options = OPTIONS,
    .questions = SELECTOR_QUESTIONS,
    .configure = configure,
    .begin = begin,
    .step = step,
    .write_result = write_result,
    .write_sentence = write_sentence,
    .add_details = add_details,
    .summarize = summarize,
};
