// Building JSON for cJSON to print. The nodes live in an arena, so a failure midway leaks nothing.
//
// Each function adds a member to an object, or with a NULL key an element to an array. Keys and
// strings are borrowed until the tree is printed.
#pragma once

#include "base/buffer.h"
#include "base/wide.h"

#include <cJSON.h>

typedef struct {
  Arena *arena;
  cJSON *node;
} Json;

Json json_new_object(Arena *arena);
Json json_add_object(Json parent, const char *key);
Json json_add_array(Json parent, const char *key);
void json_add_null(Json parent, const char *key);
void json_add_bool(Json parent, const char *key, bool value);
void json_add_integer(Json parent, const char *key, int64_t value);
// As a decimal string, for what JavaScript's numbers cannot hold.
void json_add_wide(Json parent, const char *key, Wide value);
// NULL becomes null.
void json_add_string(Json parent, const char *key, const char *value);
// Copies the text. NO_TEXT becomes null.
void json_add_text(Json parent, const char *key, Text value);
void json_add_format(Json parent, const char *key, const char *format, ...) PRINTF_LIKE(3);
void json_add_indices(Json parent, const char *key, const uint32_t *indices, uint32_t count);

// A long array of whole numbers is written as it grows, which saves a node for each. Adding it
// empties the list for the next.
void json_list_push(Buffer *list, uint32_t number);
void json_add_list(Json parent, const char *key, Buffer *list);

// Writes the tree on one line.
void json_print(Json json, Buffer *out);
