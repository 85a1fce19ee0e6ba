// Makes an input of one function, with only what that function needs.
#pragma once

#include "base/buffer.h"
#include "mir/module.h"

// The result gives the same decisions, and llc can read it if it can read the module.
void extract_function(Module *module, const FunctionSource *source, Buffer *out);

// The IR document for it: the function's own IR, and what that and `mir` refer to.
void extract_ir(Module *module, Text name, Text mir, Buffer *out);
