// The tables in targets/tables, compiled in by cmake/embed_tables.cmake. In the browser's build
// only the generic one has rows; the page fetches the others as they are needed.
#pragma once

#include "base/table.h"

extern const Table BUILT_IN_TABLES[];
extern const uint32_t BUILT_IN_TABLE_COUNT;
