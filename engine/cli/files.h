// The command line's files.
#pragma once

#include "base/buffer.h"

// The whole of a file, or with "-" of standard input, followed by a NUL.
Text file_read(Arena *arena, const char *path);
