// The instructions as the picture writes them; web/picture/protocol.ts gives the types.
#include "api/questions.h"
#include "layout/row.h"
#include "mir/print.h"
#include "step/asked.h"

static void add_name(Json json, const char *key, char sigil, Text name) {
  Buffer text = buffer_new(json.arena);
  buffer_add_char(&text, sigil);
  buffer_add_text(&text, name);
  json_add_string(json, key, buffer_text(&text).start);
}

static void add_class(Json json, const Register *reg) {
  json_add_string(json, "class", reg->class ? reg->class->name.start : NULL);
}

static void add_token(Json json, const Row *row, RowToken token) {
  static const char *const KINDS[] = {"plain", "dim", "opcode", "virtual", "physical", "block"};
  const Operand *operand = token.operand;
  json_add_text(json, "text", (Text){row->text.bytes + token.start, token.end - token.start});
  json_add_string(json, "kind", KINDS[token.kind]);
  if (!operand) return;
  json_add_integer(json, "operand", operand_index(operand));
  if (operand_defines(operand)) json_add_bool(json, "defines", true);
  if (token.kind == TOKEN_BLOCK) json_add_integer(json, "block", operand->block->number);
  if (token.kind == TOKEN_PHYSICAL) add_name(json, "register", '$', operand->physical->name);
  if (token.kind != TOKEN_VIRTUAL) return;
  add_name(json, "register", '%', operand->reg->name);
  add_class(json, operand->reg);
}

static void add_row(Json json, Row *row, const Instruction *instruction, uint32_t columns) {
  static const char *const PRESENCES[] = {"present", "pending", "erased"};
  row_start(row, columns);
  row_add_instruction(row, instruction);
  row_add_memory(row, instruction);
  json_add_integer(json, "instruction", instruction->id);
  json_add_string(json, "presence", PRESENCES[instruction->presence]);
  json_add_bool(json, "added", instruction->added);
  Json tokens = json_add_array(json, "tokens");
  for (uint32_t i = 0; i < row->tokens.count; i++)
    add_token(json_add_object(tokens, NULL), row, row->tokens.items[i]);
  Buffer text = buffer_new(json.arena);
  print_instruction(instruction, &text);
  json_add_string(json, "text", buffer_text(&text).start);
}

static void answer_rows(const Subject *subject, JsonValue question, Json answer) {
  const Function *function = subject->run->job.function;
  Json rows = json_add_array(answer, "rows"), pending = json_add_array(answer, "pending_blocks");
  Row row = {.text = buffer_new(answer.arena)};
  FOR_EACH_ELEMENT (group, json_member(question, "groups")) {
    uint32_t columns = MAX(json_index_or(json_member(group, "columns"), MOST_COLUMNS), 1);
    FOR_EACH_ELEMENT (id, json_member(group, "instructions")) {
      add_row(json_add_object(rows, NULL), &row, asked_instruction(function, id), columns);
    }
  }
  for (uint32_t i = function->blocks.count; i-- && function->blocks.items[i]->added;)
    if (function->blocks.items[i]->presence == PENDING)
      json_add_integer(pending, NULL, function->blocks.items[i]->number);
}

const ApiQuestion ROWS_QUESTIONS[] = {{"rows", NEEDS_RECORDING, answer_rows}, {0}};
