// Keeps the top-level items of the IR that a function leads to. Other functions and globals become
// bare declarations, and metadata loses its lists, or one function would lead to the whole module.
#include "mir/extract.h"
#include "mir/ir.h"
#include "mir/words.h"

typedef struct {
  Text text; // once it is kept, what is printed for it
  bool kept;
} Item;

typedef struct {
  Arena *arena;
  VECTOR(Item *) items, unscanned;
  Map by_name[4]; // in the order of SIGILS
  Item *own;
} Extractor;

static const char SIGILS[] = "@%#!";

// Removes the name that `text` starts with, sigil and all, and returns where its item is kept.
static void **take_slot(Extractor *extractor, Text *text) {
  Map *map = &extractor->by_name[strchr(SIGILS, *text->start) - SIGILS];
  *text = (Text){text->start + 1, text->length - 1};
  return map_slot(extractor->arena, map, ir_take_name(text));
}

static Text from_at_sign(Text line) {
  const char *sign = text_find(line, "@");
  return sign ? text_between(sign, text_end(line)) : NO_TEXT;
}

static void find_items(Extractor *extractor, Module *module, Text own_name) {
  const char *own = ir_function(module, own_name).start;
  for (Text rest = module->ir; rest.length;) {
    Text line = take_line(&rest), name = line;
    if (starts_with_any(line, "define |declare ")) name = from_at_sign(line);
    text_skip(&name, "attributes ");
    bool named = name.length && strchr(SIGILS, *name.start);
    if (!named && !text_starts_with(line, "target ")) continue;
    Item *item = NEW(extractor->arena, Item);
    *item = (Item){line, !named};
    if (text_starts_with(line, "define ")) {
      Text plain = {name.start + 1, name.length - 1},
           whole = ir_function(module, ir_take_name(&plain));
      if (whole.start == line.start) {
        item->text = whole;
        rest = text_between(text_end(whole), text_end(module->ir));
      }
    }
    if (line.start == own) extractor->own = item;
    if (named) *take_slot(extractor, &name) = item;
    VECTOR_PUSH(extractor->arena, &extractor->items, item);
  }
}

// A call loses its attributes, and any instruction its attachments, such as `, !tbaa !5`.
static void shorten_instruction(Text line, Buffer *out) {
  for (const char *blank = "\n  "; line.length; blank = " ") {
    Text word = take_outside_brackets(&line, " ");
    bool last = ends_with(word, ',') && text_starts_with(line, "!") && is_letter(line.start[1]);
    word.length -= last;
    if (!text_starts_with(word, "#")) buffer_format(out, "%s%.*s", blank, TEXT_ARGS(word));
    if (last) return;
  }
}

static void shorten_own(Text text, Buffer *out) {
  for (Text header = without_comment(take_line(&text)); header.length;) {
    Text word = take_outside_brackets(&header, " ");
    if (!text_is(word, "comdat") && !text_starts_with(word, "comdat("))
      buffer_format(out, "%s%.*s", out->length ? " " : "", TEXT_ARGS(word));
  }
  while (text.length) {
    Text line = without_comment(take_line(&text));
    if (!text_starts_with(line, "#dbg_")) shorten_instruction(line, out);
  }
}

// The type stays, since a load's bank can depend on it.
static void shorten_global(Text text, Buffer *out) {
  buffer_add_text(out, take_outside_brackets(&text, " "));
  buffer_add(out, " = external");
  while (text.length) {
    Text word = take_outside_brackets(&text, " ");
    if (starts_with_any(word, "global|constant|alias|ifunc")) break;
    if (starts_with_any(word, "thread_local|addrspace"))
      buffer_format(out, " %.*s", TEXT_ARGS(word));
  }
  Text type = take_outside_brackets(&text, " ,");
  if (text_starts_with(text, "(")) type = text_of("i8"); // an alias of a function
  buffer_format(out, " global %.*s", TEXT_ARGS(type));
  Text alignment = text_after(text, ", align ");
  alignment = take_digits(&alignment);
  if (alignment.length) buffer_format(out, ", align %.*s", TEXT_ARGS(alignment));
}

static void shorten_metadata(Text text, Buffer *out) {
  if (!text_find(text_before(text, "("), "!DI") || !ends_with(text, ')')) {
    buffer_add_text(out, text);
    return;
  }
  text.length--;
  buffer_add_text(out, text_take(&text, '('));
  buffer_add_char(out, '(');
  for (const char *separator = ""; text.length;) {
    Text field = text_trim(take_outside_brackets(&text, ","));
    if (starts_with_any(field, "enums:|retained|globals:|imports:|macros:|templateParams:|checksum|"
                               "declaration:|producer:|vtableHolder:") ||
        (text_starts_with(field, "elements:") && !text_find(buffer_text(out), "DIFlagVector")))
      continue;
    buffer_format(out, "%s%.*s", separator, TEXT_ARGS(field));
    separator = ", ";
  }
  buffer_add_char(out, ')');
}

// A call need not match its callee's type, unless that is an intrinsic.
static void shorten_function(Text text, Buffer *out) {
  Text rest = from_at_sign(text), name = take_outside_brackets(&rest, "(");
  if (text_starts_with(name, "@llvm."))
    buffer_add_text(out, text_before(text, " #"));
  else
    buffer_format(out, "declare void %.*s()", TEXT_ARGS(name));
}

static void keep(Extractor *extractor, Item *item) {
  if (!item || item->kept) return;
  Buffer out = buffer_new(extractor->arena);
  Text text = item->text;
  if (item == extractor->own)
    shorten_own(text, &out);
  else if (starts_with_any(text, "define |declare "))
    shorten_function(text, &out);
  else if (*text.start == '@')
    shorten_global(text, &out);
  else if (*text.start == '!')
    shorten_metadata(text, &out);
  else
    buffer_add_text(&out, text);
  *item = (Item){buffer_text(&out), true};
  VECTOR_PUSH(extractor->arena, &extractor->unscanned, item);
}

// What is in a string may be taken for a name, which at worst keeps too much.
static void keep_named(Extractor *extractor, Text text) {
  while (text.length)
    if (strchr(SIGILS, *text.start))
      keep(extractor, *take_slot(extractor, &text));
    else
      text.start++, text.length--;
}

static void keep_all_named(Extractor *extractor) {
  while (extractor->unscanned.count) keep_named(extractor, VECTOR_POP(&extractor->unscanned)->text);
}

// The table of a computed goto may have been all that took its blocks' addresses.
static void take_block_addresses(Text definition, Text mir, Buffer *out) {
  Text rest = from_at_sign(definition), function = take_outside_brackets(&rest, "(");
  for (unsigned count = 0; (mir = text_after(mir, TAKEN_BLOCK)).start; count++) {
    const char *start = mir.start;
    ir_take_name(&mir);
    buffer_format(out, "  @address.taken.%u = constant ptr blockaddress(%.*s, %%%.*s)\n", count,
                  TEXT_ARGS(function), TEXT_ARGS(text_between(start, mir.start)));
  }
}

void extract_ir(Module *module, Text name, Text mir, Buffer *out) {
  Extractor extractor = {.arena = out->arena};
  find_items(&extractor, module, name);
  keep(&extractor, extractor.own);
  keep_named(&extractor, mir);
  keep_all_named(&extractor);
  // LLVM drops debug information unless its units are listed and the flags give its version.
  Buffer units = buffer_new(out->arena);
  for (uint32_t i = 0; i < extractor.items.count; i++) {
    Text text = extractor.items.items[i]->text;
    if (extractor.items.items[i]->kept && text_find(text, "= distinct !DICompileUnit"))
      buffer_format(&units, "%s%.*s", units.length ? ", " : "", TEXT_ARGS(text_before(text, " ")));
  }
  if (units.length) keep_named(&extractor, text_of("!llvm.module.flags"));
  keep_all_named(&extractor);
  buffer_add(out, "--- |\n");
  for (uint32_t i = 0; i < extractor.items.count; i++) {
    const Item *item = extractor.items.items[i];
    if (item == extractor.own) take_block_addresses(item->text, mir, out);
    if (item->kept) buffer_format(out, "  %.*s\n", TEXT_ARGS(item->text));
  }
  if (units.length) buffer_format(out, "  !llvm.dbg.cu = !{%s}\n", buffer_text(&units).start);
  buffer_add(out, "...\n");
}
