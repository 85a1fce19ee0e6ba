// The passes, each joined to its targets by a file in api/passes.
#pragma once

#include "step/pass.h"

// api/passes/NAME.c defines NAME_PASS, and cmake/registry.cmake lists them here. Ends with NULL.
extern const Pass *const PASSES[];

// NULL if there is none of that name.
const Pass *pass_named(const char *name);
