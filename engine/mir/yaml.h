// The little of YAML that a MIR document needs read. The rest is carried through as text.
#pragma once

#include "base/buffer.h"
#include "base/vector.h"

typedef struct {
  Text key;
  Text value; // from after the colon to the end of the last line that belongs to the key
} YamlField;

typedef VECTOR(YamlField) YamlFields;

// Splits a document into its top-level keys. Fails at a line that belongs to none.
YamlFields yaml_read_fields(Arena *arena, Text document);

// The key's value, or NO_TEXT.
Text yaml_field(const YamlFields *fields, const char *key);

// The scalar that `value` starts with, without blanks, comment or quotes. Escapes are left.
Text yaml_scalar(Text value);

// Like yaml_scalar, with the escapes of a quoted scalar resolved.
Text yaml_string(Arena *arena, Text value);

// Writes a scalar, in quotes if it needs them.
void yaml_add_string(Buffer *out, Text string);

// Removes and returns the first entry of a sequence of mappings; NO_TEXT at its end.
Text yaml_take_entry(Text *sequence);

// The scalar under `key` in such an entry, or NO_TEXT.
Text yaml_entry_value(Text entry, const char *key);
