// `passlens insert`: HexagonGenInsert, joined to Hexagon's rules.
#include "insert/insert.h"

#include "mir/ir.h"
#include "mir/read.h"
#include "targets/hexagon/rules.h"

typedef struct {
  InsertSettings pass;
  const HexagonRules *rules;
  bool sets_facts; // which is a what-if where the input has them
} Settings;

static const Option OPTIONS[] = {
    {"dist-cutoff", OPTION_NUMBER, "N",
     "prune what reads a register N or more instructions away (30)"},
    {"vreg-cutoff", OPTION_NUMBER, "N", "replace only the first N virtual registers"},
    {"all0", OPTION_FLAG, NULL, "accept if all that a definition reads becomes unused (default)"},
    {"has0", OPTION_FLAG, NULL, "accept if any of it does"},
    {"const", OPTION_FLAG, NULL, "also build constants with inserts"},
    {"max-orl", OPTION_NUMBER, "N", "keep at most N available registers (4096)"},
    {"max-ifmap", OPTION_NUMBER, "N", "stop collecting at N registers with candidates (1024)"},
    {"timing", OPTION_FLAG, NULL, "report the pass's time on standard error"},
    {"timing-detail", OPTION_FLAG, NULL, "report each phase's time too"},
    {"argument", OPTION_LIST, "%N=zext8|sext16|none", "how an argument is extended, without IR"},
    {"alignment", OPTION_LIST, "%stack.N=BYTES", "a stack slot's alignment, where it is not given"},
    {"opcode", OPTION_LIST, "NEW=KNOWN", "treat an unknown opcode as a known one"},
    {0}};

static bool flag(JsonValue options, const char *name) {
  return json_bool_or(json_member(options, name), false);
}

static const void *configure(JsonValue options, Vocabulary *vocabulary) {
  Settings *settings = NEW(vocabulary->arena, Settings);
  settings->pass = (InsertSettings){
      .distance_cutoff = json_index_or(json_member(options, "dist-cutoff"), 30),
      .register_cutoff = json_index_or(json_member(options, "vreg-cutoff"), UINT32_MAX),
      .most_available = json_index_or(json_member(options, "max-orl"), 4096),
      .most_goals = json_index_or(json_member(options, "max-ifmap"), 1024),
      .has0 = flag(options, "has0"),
      .constants = flag(options, "const"),
      .timing_detail = flag(options, "timing-detail")};
  if (flag(options, "all0") && settings->pass.has0)
    json_reject(json_member(options, "has0"), "cannot go with all0");
  if (flag(options, "timing") || settings->pass.timing_detail)
    settings->pass.nanoseconds = NEW_ARRAY(vocabulary->arena, uint64_t, PHASE_DONE + 1);
  settings->sets_facts =
      json_count(json_member(options, "argument")) || json_count(json_member(options, "alignment"));
  settings->rules = hexagon_rules(vocabulary, options);
  return settings;
}

static void *begin(Job *job, const void *configured) {
  const Settings *settings = configured;
  Function *function = job->function;
  function_read(function);
  job->departs = settings->sets_facts && function->source->form == FORM_YAML;
  return insert_begin(
      job, &settings->pass, hexagon_target(settings->rules, function),
      ir_function_has_attribute(function->module, function->source->name, "optnone"));
}

const Pass INSERT_PASS = {
    .name = "insert",
    .help = "turn bit-field updates into Hexagon's insert, as HexagonGenInsert does",
    .default_target = "hexagon",
    .prints_mir = true,
    .options = OPTIONS,
    .questions = INSERT_QUESTIONS,
    .unrecorded_questions = INSERT_UNRECORDED_QUESTIONS,
    .configure = configure,
    .begin = begin,
    .step = insert_step,
    .write_result = insert_write_result,
    .write_sentence = insert_write_sentence,
    .add_details = insert_add_details,
    .summarize = insert_summarize,
};
