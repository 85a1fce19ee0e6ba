// llc reads a reference to a global, or to an IR block whose address is taken, only if the IR has
// it. Listings come without IR, so the least that will do is made up.
#include "mir/forms/listing.h"
#include "mir/ir.h"
#include "mir/print.h"
#include "mir/words.h"

// Declares the globals that the source's operands name, unless they are `known`. Returns whether it
// names anything of the IR.
static bool declare_globals(const FunctionSource *source, Map *known, Buffer *out) {
  bool names_any = text_find(source->text, TAKEN_BLOCK);
  for (Text rest = source->text; rest.length;) {
    Text line = source_take_line(source, &rest);
    if (!text_find(line, "@") || starts_with_any(line, "#|DBG_")) continue;
    for (line = without_comment(text_before(line, " :: ")); (line = text_after(line, "@")).start;) {
      const char *start = line.start;
      Text name = ir_take_name(&line);
      if (!name.length || text_starts_with(name, "llvm.")) continue;
      names_any = true;
      void **slot = map_slot(out->arena, known, ir_unescaped(out->arena, name));
      if (!*slot)
        buffer_format(out, "  @%.*s = external global i8\n",
                      TEXT_ARGS(text_between(start, line.start)));
      *slot = known;
    }
  }
  return names_any;
}

static void define_function(const FunctionSource *source, Buffer *out) {
  buffer_format(out, "  define void @\"%.*s\"() {\n    ret void\n", TEXT_ARGS(source->name));
  for (Text rest = source->text; rest.length;) {
    Text block = text_after(source_take_line(source, &rest), TAKEN_BLOCK);
    if (!block.start) continue;
    Text name = ir_take_name(&block);
    buffer_format(out,
                  "  \"%.*s\":\n    store ptr blockaddress(@\"%.*s\", %%\"%.*s\"), ptr null\n"
                  "    ret void\n",
                  TEXT_ARGS(name), TEXT_ARGS(source->name), TEXT_ARGS(name));
  }
  buffer_add(out, "  }\n");
}

void print_stand_in_ir(const FunctionSource *const *sources, uint32_t count, Buffer *out) {
  Map known = {0};
  for (uint32_t i = 0; i < count; i++) *map_slot(out->arena, &known, sources[i]->name) = &known;
  size_t length = out->length;
  buffer_add(out, "--- |\n  ; The input had no IR. This stands in for it, so that llc can read the "
                  "rest.\n");
  bool needed = false;
  for (uint32_t i = 0; i < count; i++) needed |= declare_globals(sources[i], &known, out);
  for (uint32_t i = 0; needed && i < count; i++) define_function(sources[i], out);
  buffer_add(out, "...\n");
  if (!needed) out->length = length;
}
