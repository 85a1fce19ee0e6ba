// Where the command's memory comes from.
#pragma once

#include "passlens.h"

// For the program's own arena and for its engine. NULL where malloc is best left alone.
const pl_allocator *memory_allocator(void);
