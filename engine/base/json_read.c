#include "base/json_read.h"

#define LARGEST_EXACT_DOUBLE ((int64_t)1 << 53)

static void delete_tree(void *root) { cJSON_Delete(root); }

JsonValue json_parse(Arena *arena, Text text, const char *name, pl_status status) {
  JsonDocument *document = NEW(arena, JsonDocument);
  void **root = arena_own(arena, delete_tree);
  const char *stop = text.start;
  *root = cJSON_ParseWithLengthOpts(text.start, text.length, &stop, false);
  while (*root && stop < text_end(text) && (unsigned char)*stop <= ' ') stop++;
  if (!*root || stop < text_end(text))
    fail(arena->context, status, stop, "%s is not valid JSON, or is cut off",
         *name ? name : "this");
  *document = (JsonDocument){arena, *root, name, status, text.start};
  return (JsonValue){.document = document, .node = *root};
}

// Paths are found only on failure, so that reading costs nothing for them.
static bool write_path(Buffer *path, const cJSON *from, const cJSON *to) {
  if (from == to) return true;
  size_t length = path->length;
  unsigned index = 0;
  for (const cJSON *child = from->child; child; child = child->next, index++) {
    if (child->string)
      buffer_format(path, "%s%s", length ? "." : "", child->string);
    else
      buffer_format(path, "[%u]", index);
    if (write_path(path, child, to)) return true;
    path->length = length;
  }
  return false;
}

void json_reject(JsonValue value, const char *format, ...) {
  const JsonDocument *document = value.document;
  Buffer message = buffer_new(document->arena);
  buffer_add(&message, document->name);
  write_path(&message, document->root, value.node ? value.node : value.parent);
  if (!value.node && value.key)
    buffer_format(&message, "%s%s", message.length ? "." : "", value.key);
  buffer_add(&message, message.length ? " " : "this ");
  va_list arguments;
  va_start(arguments, format);
  buffer_format_list(&message, format, arguments);
  va_end(arguments);
  fail(document->arena->context, document->status, document->start, "%s",
       buffer_text(&message).start);
}

static void require(JsonValue value, bool holds, const char *shape) {
  if (!holds) json_reject(value, value.node ? "must be %s" : "is missing; it must be %s", shape);
}

static JsonValue child_of(JsonValue parent, const cJSON *child) {
  return (JsonValue){parent.document, child, parent.node, child ? child->string : NULL};
}

JsonValue json_member(JsonValue object, const char *key) {
  if (!json_present(object)) return (JsonValue){object.document, NULL, object.parent, object.key};
  require(object, cJSON_IsObject(object.node), "an object");
  return (JsonValue){object.document, cJSON_GetObjectItemCaseSensitive(object.node, key),
                     object.node, key};
}

JsonValue json_first(JsonValue array) {
  if (!json_present(array)) return child_of(array, NULL);
  require(array, cJSON_IsArray(array.node), "an array");
  return child_of(array, array.node->child);
}

JsonValue json_first_member(JsonValue object) {
  if (!json_present(object)) return child_of(object, NULL);
  require(object, cJSON_IsObject(object.node), "an object");
  return child_of(object, object.node->child);
}

JsonValue json_next(JsonValue item) {
  return child_of((JsonValue){.document = item.document, .node = item.parent}, item.node->next);
}

uint32_t json_count(JsonValue array) {
  uint32_t count = 0;
  for (const cJSON *item = json_first(array).node; item; item = item->next) count++;
  return count;
}

bool json_bool(JsonValue value) {
  require(value, cJSON_IsBool(value.node), "true or false");
  return cJSON_IsTrue(value.node);
}

const char *json_string(JsonValue value) {
  require(value, value.node && cJSON_IsString(value.node), "a string");
  return value.node->valuestring;
}

static bool is_whole(const cJSON *node, int64_t lowest, int64_t highest) {
  if (!node || !cJSON_IsNumber(node)) return false;
  double number = node->valuedouble;
  return number >= (double)MAX(lowest, -LARGEST_EXACT_DOUBLE) &&
         number <= (double)MIN(highest, LARGEST_EXACT_DOUBLE) && number == (double)(int64_t)number;
}

int64_t json_integer(JsonValue value, int64_t lowest, int64_t highest) {
  if (!is_whole(value.node, lowest, highest))
    json_reject(value, "%smust be a whole number from %lld to %lld",
                value.node ? "" : "is missing; it ", (long long)lowest, (long long)highest);
  return (int64_t)value.node->valuedouble;
}

uint64_t json_unsigned(JsonValue value) {
  if (is_whole(value.node, 0, LARGEST_EXACT_DOUBLE - 1)) return (uint64_t)value.node->valuedouble;
  uint64_t number = 0;
  const char *digits = cJSON_GetStringValue(value.node);
  require(value, digits && text_to_unsigned(text_of(digits), &number),
          "a string of digits that fits in 64 bits");
  return number;
}

unsigned json_choice(JsonValue value, const char *choices) {
  const char *given = cJSON_GetStringValue(value.node);
  Text rest = text_of(choices);
  for (unsigned index = 0; given && rest.length; index++)
    if (text_is(text_take(&rest, '|'), given)) return index;
  json_reject(value, "%smust be one of %s", value.node ? "" : "is missing; it ", choices);
}
