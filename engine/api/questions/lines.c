// Where a function's blocks and instructions are in the user's text, for the editor.
#include "api/questions.h"

// What a pass adds has no text there, and takes the line of what comes before it.
static uint32_t line_of(const Module *module, bool added, Text text, Place *place) {
  if (!added) module_move_place(module, text.start, place);
  return place->line;
}

static void answer_lines(const Subject *subject, JsonValue question, Json answer) {
  (void)question;
  const Function *function = subject->run->job.function;
  uint32_t *lines = NEW_ARRAY(answer.arena, uint32_t, function->instructions.count);
  Json blocks = json_add_array(answer, "blocks");
  Place place = {0};
  for (const Block *block = function->entry; block; block = block->next) {
    Json entry = json_add_object(blocks, NULL);
    json_add_integer(entry, "block", block->number);
    json_add_integer(entry, "line", line_of(function->module, block->added, block->label, &place));
    for (const Instruction *each = block->first; each; each = each->next)
      lines[each->id] = line_of(function->module, each->added, each->text, &place);
  }
  json_add_indices(answer, "instructions", lines, function->instructions.count);
}

const ApiQuestion LINES_QUESTIONS[] = {{"lines", NEEDS_RECORDING, answer_lines}, {0}};
