#include "base/json.h"

#include "base/ratio.h"

#include <limits.h>

// cJSON keeps a list's last node in its first node's `prev`.
static Json add(Json parent, const char *key, int type, const char *value) {
  cJSON *node = NEW(parent.arena, cJSON), *first = parent.node->child;
  node->type = type;
  node->string = (char *)key;
  node->valuestring = (char *)value;
  if (first) {
    node->prev = first->prev;
    first->prev->next = node;
  } else {
    first = parent.node->child = node;
  }
  first->prev = node;
  return (Json){parent.arena, node};
}

Json json_new_object(Arena *arena) {
  cJSON *node = NEW(arena, cJSON);
  node->type = cJSON_Object;
  return (Json){arena, node};
}

Json json_add_object(Json parent, const char *key) { return add(parent, key, cJSON_Object, NULL); }
Json json_add_array(Json parent, const char *key) { return add(parent, key, cJSON_Array, NULL); }
void json_add_null(Json parent, const char *key) { add(parent, key, cJSON_NULL, NULL); }

void json_add_bool(Json parent, const char *key, bool value) {
  add(parent, key, value ? cJSON_True : cJSON_False, NULL);
}

// Raw digits: cJSON would print a number through a double, slowly and differently by version.
void json_add_integer(Json parent, const char *key, int64_t value) {
  Buffer digits = buffer_new(parent.arena);
  if (value < 0) buffer_add_char(&digits, '-');
  buffer_add_number(&digits, value < 0 ? 0 - (uint64_t)value : (uint64_t)value);
  add(parent, key, cJSON_Raw, buffer_text(&digits).start);
}

void json_add_wide(Json parent, const char *key, Wide value) {
  Buffer digits = buffer_new(parent.arena);
  buffer_add_wide(&digits, value);
  json_add_string(parent, key, buffer_text(&digits).start);
}

void json_add_string(Json parent, const char *key, const char *value) {
  add(parent, key, value ? cJSON_String : cJSON_NULL, value);
}

void json_add_text(Json parent, const char *key, Text value) {
  json_add_string(parent, key, value.start ? string_from_text(parent.arena, value) : NULL);
}

void json_add_format(Json parent, const char *key, const char *format, ...) {
  Buffer value = buffer_new(parent.arena);
  va_list arguments;
  va_start(arguments, format);
  buffer_format_list(&value, format, arguments);
  va_end(arguments);
  json_add_string(parent, key, buffer_text(&value).start);
}

void json_list_push(Buffer *list, uint32_t number) {
  buffer_add_char(list, list->length ? ',' : '[');
  buffer_add_number(list, number);
}

void json_add_list(Json parent, const char *key, Buffer *list) {
  cJSON *array = json_add_array(parent, key).node;
  if (!list->length) return;
  buffer_add_char(list, ']');
  array->type = cJSON_Raw;
  array->valuestring = (char *)string_from_text(parent.arena, buffer_text(list));
  list->length = 0;
}

void json_add_indices(Json parent, const char *key, const uint32_t *indices, uint32_t count) {
  Buffer list = buffer_new(parent.arena);
  for (uint32_t i = 0; i < count; i++) json_list_push(&list, indices[i]);
  json_add_list(parent, key, &list);
}

// The printed size if nothing needs escaping.
static size_t plain_size(const cJSON *node) {
  size_t size = sizeof "\"\":false," + (node->string ? strlen(node->string) : 0) +
                (node->valuestring ? strlen(node->valuestring) : 0);
  for (const cJSON *child = node->child; child; child = child->next) size += plain_size(child);
  return size;
}

void json_print(Json json, Buffer *out) {
  for (size_t room = plain_size(json.node) + 64;; room *= 2) {
    char *end = buffer_reserve(out, room);
    if (cJSON_PrintPreallocated(json.node, end, (int)MIN(room, INT_MAX), false)) {
      out->length += strlen(end);
      return;
    }
  }
}
