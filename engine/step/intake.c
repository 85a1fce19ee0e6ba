#include "step/intake.h"

#include "base/buffer.h"
#include "mir/stage.h"
#include "mir/words.h"

const Intake INTAKES[] = {
    {"regbank", "RegBankSelect", "aarch64", "aarch64-linux-gnu",
     "-global-isel -stop-before=regbankselect", STAGE_LEGALIZED, STAGE_BANKED, "RegBankSelect",
     NULL, NULL, true},
    {"insert", "HexagonGenInsert", "hexagon", "hexagon", "-stop-before=hexinsert", STAGE_SELECTED,
     0, "hexinsert|generate \"insert\"|HexagonGenInsert",
     "Instruction Selection|vextract|generate predicate|Loop Rescheduling|Split Double|"
     "bit simplification|zero and size extends|Constant Propagation|Remove unreachable",
     "early if conversion", true},
    {"spill", "the greedy allocator", NULL, "aarch64-linux-gnu", "-stop-before=greedy",
     STAGE_LOWERED | STAGE_RECORDED, 0, "Greedy Register Allocator|RAGreedy", NULL, NULL, false},
    {0}};

enum { REGBANK, INSERT, SPILL };

const Intake *intake_named(const char *pass) {
  const Intake *intake = INTAKES;
  while (intake->pass && strcmp(intake->pass, pass) != 0) intake++;
  return intake->pass ? intake : NULL;
}

const char *target_title(const char *target) {
  static const char *const TITLES[][2] = {
      {"aarch64", "AArch64"}, {"hexagon", "Hexagon"}, {"riscv", "RISC-V"}, {"amdgcn", "AMDGPU"}};
  for (unsigned i = 0; i < COUNT_OF(TITLES); i++)
    if (!strcmp(target, TITLES[i][0])) return TITLES[i][1];
  return target;
}

static bool has_banner(const FunctionSource *source, const char *banners) {
  return banners && find_any(source->banner, banners);
}

// The allocator's result keeps its virtual registers until a later pass rewrites them.
static unsigned stages_of(const FunctionSource *source) {
  if (!source->before && has_banner(source, INTAKES[SPILL].banners)) return STAGE_ALLOCATED;
  return source_stages(source);
}

static bool takes_target(const Intake *intake, const Module *module) {
  return !intake->target || !module->target || !strcmp(intake->target, module->target);
}

// Which dump of one function is the pass's input, as the dumps go by.
typedef struct {
  const FunctionSource *latest;
  bool named;   // by a banner of the pass's own
  bool settled; // by a banner of a later pass
  uint32_t index;
} Choice;

static void consider(const Intake *intake, Choice *choice, Selected *selected,
                     const FunctionSource *source) {
  const FunctionSource *previous = choice->latest;
  choice->latest = source;
  if (has_banner(source, intake->banners)) {
    // RISC-V allocates twice, vectors first, so the last banner counts.
    selected->input = source->before || !previous ? source : previous;
    choice->named = true;
    selected->result = source->before ? NULL : source;
    return;
  }
  if (!previous) {
    selected->input = source;
  } else if (previous == selected->input &&
             (intake->result_stages ? stages_of(source) & intake->result_stages
                                    : source->before && has_banner(source, intake->next_banners))) {
    selected->result = source;
  }
  if (choice->named || choice->settled || !previous) return;
  if (intake->earlier_banners && !has_banner(source, intake->earlier_banners))
    choice->settled = stages_of(selected->input) & intake->stages;
  if (!choice->settled && stages_of(source) & intake->stages) {
    selected->input = source;
    selected->result = NULL;
  }
}

// Two documents of one name and stage are from two files, and both are kept.
static bool continues(const Choice *choice, const FunctionSource *source) {
  return choice && source->form != FORM_RECORDING &&
         (source->form == FORM_LISTING || source_stages(source) != source_stages(choice->latest));
}

const Selection *intake_select(const Intake *intake, Module *module) {
  for (const Selection *kept = module->selections; kept; kept = kept->next)
    if (kept->intake == intake) return kept;
  Arena *arena = module->arena;
  Selection *selection = NEW(arena, Selection);
  Map choices = {0};
  for (uint32_t i = 0; i < module->functions.count; i++) {
    const FunctionSource *source = &module->functions.items[i];
    void **slot = map_slot(arena, &choices, source->name);
    if (!continues(*slot, source)) {
      Choice first = {.index = selection->functions.count};
      *slot = arena_copy(arena, &first, sizeof first);
      VECTOR_PUSH(arena, &selection->functions, (Selected){0});
    }
    Choice *choice = *slot;
    Selected *selected = &selection->functions.items[choice->index];
    consider(intake, choice, selected, source);
    selected->stops_short = !choice->named && selected->input == source && source->banner.length;
  }
  selection->intake = intake;
  selection->next = module->selections;
  return module->selections = selection;
}

bool intake_takes(const Intake *intake, const Module *module, const FunctionSource *source) {
  return source && takes_target(intake, module) && stages_of(source) & intake->stages;
}

bool intake_wants_target(const Intake *intake, const Module *module) {
  return intake == &INTAKES[REGBANK] && !takes_target(intake, module);
}

// To suit a pass for one target, selected code must be known to be for it.
bool intake_suits(const Intake *intake, Module *module) {
  if (!takes_target(intake, module) || (intake == &INTAKES[INSERT] && !module->target))
    return false;
  const Selection *selection = intake_select(intake, module);
  for (uint32_t i = 0; i < selection->functions.count; i++)
    if (intake_takes(intake, module, selection->functions.items[i].input)) return true;
  return false;
}

const Intake *intake_likeliest(Module *module) {
  for (const Intake *intake = INTAKES; intake->pass; intake++)
    if (intake_suits(intake, module)) return intake;
  unsigned stages = module->functions.count ? stages_of(module->functions.items) : 0;
  if (stages & (STAGE_TRANSLATED | STAGE_LEGALIZED | STAGE_BANKED)) return &INTAKES[REGBANK];
  if (stages & STAGE_ALLOCATED) return &INTAKES[SPILL];
  if (module->target && takes_target(&INTAKES[INSERT], module)) return &INTAKES[INSERT];
  return &INTAKES[!stages && takes_target(&INTAKES[REGBANK], module) ? REGBANK : SPILL];
}

// The command line puts the user's path in place of input.c and input.ll.
static const char *command_for(const Intake *intake, const Module *module, unsigned stages) {
  Arena *arena = module->arena;
  const char *triple = intake->triple, *target = module->target;
  if (!intake->target && target && strcmp(target, "aarch64") != 0)
    triple = !strcmp(target, "x86") ? "x86_64" : !strcmp(target, "riscv") ? "riscv64" : target;
  bool same_target = target && takes_target(intake, module);
  if (module->foreign == FOREIGN_IR || (same_target && stages))
    return string_format(arena, "llc-22 -O2 %s%s%s%s %s.ll -o before.mir",
                         same_target ? "" : "-mtriple=", same_target ? "" : triple,
                         same_target ? "" : " ", intake->flags, stages ? "source" : "input");
  return string_format(
      arena, "clang-22 --target=%s -O2 -S -emit-llvm %s.c -o - | llc-22 -O2 %s -o before.mir",
      triple, module->foreign == FOREIGN_C ? "input" : "source", intake->flags);
}

static const char *stage_phrase(unsigned stages) {
  static const char *const PHRASES[] = {"has not been legalized yet",
                                        "is generic MIR from before RegBankSelect",
                                        "already has its banks, so RegBankSelect has run on it",
                                        "is past instruction selection and still in SSA form",
                                        "is past instruction selection and out of SSA form",
                                        "is past register allocation",
                                        "is a recording for `passlens spill`"};
  return PHRASES[__builtin_ctz(stages)];
}

void intake_require(const Intake *intake, const Module *module, const FunctionSource *source) {
  static const char *const FOREIGN_NAMES[] = {
      [FOREIGN_C] = "C or C++", [FOREIGN_IR] = "LLVM IR", [FOREIGN_ASSEMBLY] = "assembly"};
  if (intake_takes(intake, module, source)) return;
  Context *context = module->arena->context;
  unsigned stages = source ? stages_of(source) : 0;
  const char *command = command_for(intake, module, stages);
  if (!source)
    fail_with_command(context, module->text.start, command,
                      "this is %s, not MIR; this command makes the MIR that %s is given",
                      FOREIGN_NAMES[module->foreign], intake->llvm_name);
  if (!takes_target(intake, module))
    fail_with_command(context, source->text.start, command,
                      "this is MIR for %s, and Passlens has %s for %s only%s; this command makes "
                      "such MIR",
                      target_title(module->target), intake->llvm_name, target_title(intake->target),
                      intake_wants_target(intake, module) ? ", or for a target described in JSON"
                                                          : "");
  fail_with_command(context, source->text.start, command,
                    "`%.*s` %s; this command makes the MIR that %s is given",
                    TEXT_ARGS(((Text){source->name.start, MIN(source->name.length, 200)})),
                    stage_phrase(stages), intake->llvm_name);
}
