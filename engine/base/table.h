// Facts generated from LLVM, as text: a row a line, fields between tabs, rows sorted by their first
// field. Rows are found by bisection in the text itself, so a table costs nothing to load.
#pragma once

#include "base/context.h"
#include "base/text.h"

typedef struct {
  const char *name;
  Text rows; // NO_TEXT until the host provides it
} Table;

typedef struct {
  Context *context;
  Table *tables;
  uint32_t count;
} TableSet;

// NULL if there is no such table.
Table *tables_named(const TableSet *set, const char *name);

// The fields after the key `kind:name`, or NO_TEXT if there is no such row or table. Fails with
// PL_NEEDS_TABLE if the table has yet to be provided.
Text tables_find(const TableSet *set, const char *table_name, const char *kind, Text name);

// The field at `index` of what tables_find gave.
Text table_field(Text row, unsigned index);
