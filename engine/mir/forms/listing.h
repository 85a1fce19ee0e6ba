// Listings: the dumps that -print-before and its like write, and bodies with nothing around them.
#pragma once

#include "mir/function.h"

#define DUMP_START "# Machine code for function "
#define DUMP_END "# End machine code for function"

// Removes the next line from `rest`, a part of the source's text, and returns it without blanks,
// a diff's mark or a slot index. A line from the other side of a diff comes back empty.
Text source_take_line(const FunctionSource *source, Text *rest);

// Gives a listing's function the fields that its MIR document would have. `text` is all before
// its first block, and the body has been read.
void listing_read_fields(Function *function, Text text);
