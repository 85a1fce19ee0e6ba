#include "base/table.h"

Table *tables_named(const TableSet *set, const char *name) {
  for (uint32_t i = 0; i < set->count; i++)
    if (!strcmp(set->tables[i].name, name)) return &set->tables[i];
  return NULL;
}

static int compare_key(Text key, const char *kind, Text name) {
  int order = text_compare(text_take(&key, ':'), text_of(kind));
  return order ? order : text_compare(key, name);
}

Text tables_find(const TableSet *set, const char *table_name, const char *kind, Text name) {
  const Table *table = tables_named(set, table_name);
  if (!table) return NO_TEXT;
  if (!table->rows.start) fail(set->context, PL_NEEDS_TABLE, NULL, "%s", table_name);
  const char *low = table->rows.start, *high = text_end(table->rows);
  while (low < high) {
    const char *middle = low + (high - low) / 2;
    while (middle > low && middle[-1] != '\n') middle--;
    Text after = text_between(middle, high), row = text_take(&after, '\n');
    int order = compare_key(text_take(&row, '\t'), kind, name);
    if (!order) return row;
    if (order < 0)
      low = after.start;
    else
      high = middle;
  }
  return NO_TEXT;
}

Text table_field(Text row, unsigned index) {
  while (index--) text_take(&row, '\t');
  return text_take(&row, '\t');
}
