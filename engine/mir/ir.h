// Finding things in the LLVM IR that a MIR file embeds. All is NO_TEXT or false without IR.
#pragma once

#include "mir/module.h"

// In a block's label, this precedes the name of its IR block, which a blockaddress must then use.
#define TAKEN_BLOCK "address-taken %ir-block."

// A function from `define` to its closing brace. The name has no @ and no quotes.
Text ir_function(Module *module, Text name);

// The line that defines or declares a global variable, an alias or a function.
Text ir_global(Module *module, Text name);

// What follows `%name = type`.
Text ir_named_type(Module *module, Text name);

// Whether the function has an attribute such as optnone, itself or through its #N group.
bool ir_function_has_attribute(Module *module, Text name, const char *attribute);

// The function's "target-features", as in +neon,-sve.
Text ir_target_features(Module *module, Text name);

// Removes and returns the name that `text` starts with, after its @ or %, without quotes.
Text ir_take_name(Text *text);

// The IR writes a byte outside printable ASCII as \XX, where a document's name has the byte.
Text ir_unescaped(Arena *arena, Text name);
