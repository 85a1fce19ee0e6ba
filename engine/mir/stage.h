// How far down LLVM's pipeline a function has come, judged from its text without reading it.
#pragma once

#include "mir/module.h"

// In pipeline order.
typedef enum {
  STAGE_TRANSLATED = 1 << 0, // generic, and not legalized yet
  STAGE_LEGALIZED = 1 << 1,
  STAGE_BANKED = 1 << 2,
  STAGE_SELECTED = 1 << 3, // target instructions in SSA form
  STAGE_LOWERED = 1 << 4,  // without phis, and still on virtual registers
  STAGE_ALLOCATED = 1 << 5,
  STAGE_RECORDED = 1 << 6, // a spill recording
} Stage;

// The stages that the function may be at: tests and bare bodies state few properties or none.
unsigned source_stages(const FunctionSource *source);

// A function's properties, as a dump's first line and a document's keys spell them.
typedef struct {
  const char *in_dump, *key;
} PropertyName;

// Ends with NULLs.
extern const PropertyName PROPERTY_NAMES[];

// Whether a dump's first line lists the property.
bool dump_has_property(Text first_line, const char *name);
