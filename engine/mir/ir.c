#include "mir/ir.h"

#include "base/buffer.h"

// Each map leads from a name to a Text.
typedef struct IrIndex {
  Map globals, types, attribute_groups;
} IrIndex;

static bool is_name_character(char c) {
  return is_letter(c) || is_digit(c) || c == '_' || c == '.' || c == '$' || c == '-';
}

Text ir_take_name(Text *text) {
  if (text_skip(text, "\"")) return text_take(text, '"');
  Text name = {text->start, 0};
  while (name.length < text->length && is_name_character(name.start[name.length])) name.length++;
  *text = text_between(text_end(name), text_end(*text));
  return name;
}

Text ir_unescaped(Arena *arena, Text name) {
  if (!text_find(name, "\\")) return name;
  Buffer plain = buffer_new(arena);
  for (size_t i = 0; i < name.length; i++) {
    uint64_t byte = (unsigned char)name.start[i];
    if (byte == '\\' && i + 2 < name.length) {
      char number[] = {'0', 'x', name.start[i + 1], name.start[i + 2]};
      if (text_to_unsigned((Text){number, sizeof number}, &byte)) i += 2;
    }
    buffer_add_char(&plain, (char)byte);
  }
  return buffer_text(&plain);
}

static Text *remember(Arena *arena, Map *map, Text name, Text value) {
  Text *kept = arena_copy(arena, &value, sizeof value);
  *map_slot(arena, map, name) = kept;
  *map_slot(arena, map, ir_unescaped(arena, name)) = kept;
  return kept;
}

static void index_function(Arena *arena, IrIndex *index, Text line, Text *following) {
  Text rest = line;
  text_take(&rest, '@');
  Text *whole = remember(arena, &index->globals, ir_take_name(&rest), line);
  if (text_starts_with(line, "declare")) return;
  // A brace ends an instruction too (`ret { i32 } { i32 1 }`), but never starts one.
  bool closed = line.start[line.length - 1] == '}';
  while (!closed && following->length) {
    Text next = text_trim(text_take(following, '\n'));
    *whole = text_between(line.start, text_end(next));
    closed = text_starts_with(next, "}") || text_is(next, "ret void }");
  }
}

static const IrIndex *index_of(Module *module) {
  if (module->ir_index) return module->ir_index;
  Arena *arena = module->arena;
  IrIndex *index = NEW(arena, IrIndex);
  for (Text following = module->ir; following.length;) {
    Text line = text_trim(text_take(&following, '\n')), rest = line;
    if (text_starts_with(line, "define ") || text_starts_with(line, "declare ")) {
      index_function(arena, index, line, &following);
    } else if (text_skip(&rest, "@")) {
      remember(arena, &index->globals, ir_take_name(&rest), line);
    } else if (text_skip(&rest, "%")) {
      Text name = ir_take_name(&rest);
      if (text_skip(&rest, " = type ")) remember(arena, &index->types, name, rest);
    } else if (text_skip(&rest, "attributes ")) {
      Text number = text_take(&rest, ' ');
      remember(arena, &index->attribute_groups, number, rest);
    }
  }
  return module->ir_index = index;
}

static Text look_up(const Map *map, Text name) {
  const Text *found = map_get(map, name);
  return found ? *found : NO_TEXT;
}

Text ir_function(Module *module, Text name) {
  Text found = look_up(&index_of(module)->globals, name);
  return text_starts_with(found, "define ") ? found : NO_TEXT;
}

Text ir_global(Module *module, Text name) {
  Text found = look_up(&index_of(module)->globals, name);
  return text_take(&found, '\n');
}

Text ir_named_type(Module *module, Text name) { return look_up(&index_of(module)->types, name); }

bool ir_function_has_attribute(Module *module, Text name, const char *attribute) {
  for (Text header = ir_global(module, name); header.length;) {
    Text word = text_take(&header, ' ');
    if (text_is(word, attribute)) return true;
    if (text_starts_with(word, "#") &&
        text_has_word(look_up(&index_of(module)->attribute_groups, word), attribute))
      return true;
  }
  return false;
}

Text ir_target_features(Module *module, Text name) {
  const char *key = "\"target-features\"";
  Text header = ir_global(module, name), attributes = header;
  while (header.length && !text_find(attributes, key))
    attributes = look_up(&index_of(module)->attribute_groups, text_take(&header, ' '));
  const char *found = attributes.length ? text_find(attributes, key) : NULL;
  Text value = found ? text_between(found + strlen(key), text_end(attributes)) : NO_TEXT;
  return text_skip(&value, "=\"") ? text_take(&value, '"') : NO_TEXT;
}
