// What each pass takes as input: which dump of a log, and what to say when there is nothing for it.
#pragma once

#include "mir/module.h"

typedef struct {
  const char *pass;           // its command
  const char *llvm_name;      // for sentences
  const char *target;         // the only one it takes, or NULL for any
  const char *triple, *flags; // with which llc makes its input
  unsigned stages;            // those that it takes; see mir/stage.h
  unsigned result_stages;     // if they tell its result from its input
  // How a log's banners name it, the passes that come before it, and the one that follows. The last
  // two are needed only where stages do not tell.
  const char *banners, *earlier_banners, *next_banners;
  bool rewrites; // its result is MIR, which can be held against LLVM's
} Intake;

// The likeliest first. Ends with a NULL `pass`.
extern const Intake INTAKES[];

typedef struct {
  const FunctionSource *input;
  const FunctionSource *result; // LLVM's own, if the module holds it
  bool stops_short; // its log ends before the pass, so passes that it does not show may intervene
} Selected;

// A module's functions, once each, as a pass sees them.
typedef struct Selection {
  const Intake *intake;
  VECTOR(Selected) functions;
  struct Selection *next;
} Selection;

// NULL for a command that takes any function.
const Intake *intake_named(const char *pass);

// Whether the pass has anything to run on.
bool intake_suits(const Intake *intake, Module *module);

// Whether the module is for a target that the user would have to describe to the pass.
bool intake_wants_target(const Intake *intake, const Module *module);

// The first pass that suits the module, or else the one that it was most likely meant for.
const Intake *intake_likeliest(Module *module);

// The module keeps it.
const Selection *intake_select(const Intake *intake, Module *module);

// Fails unless the pass takes the function, with the command that makes an input that it does take.
// `source` is NULL if the module is foreign.
void intake_require(const Intake *intake, const Module *module, const FunctionSource *source);
bool intake_takes(const Intake *intake, const Module *module, const FunctionSource *source);

// "AArch64" for "aarch64".
const char *target_title(const char *target);
