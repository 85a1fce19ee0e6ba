// Reads one function of a module into the model.
#pragma once

#include "mir/function.h"

// A function with no blocks. It lives in the journal's arena.
Function *function_new(Journal *journal, Vocabulary *vocabulary, Module *module,
                       const FunctionSource *source);

// Fills a new function from its source, which is a YAML document or a listing.
void function_read(Function *function);
