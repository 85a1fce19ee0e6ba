// Finding registers, blocks and instructions; web/picture/protocol.ts gives the questions' types.
#include "api/questions.h"
#include "layout/row.h"
#include "step/asked.h"
#include "step/words.h"

enum { MOST_MATCHES = 50 };

static void add_place(Json json, const Instruction *instruction) {
  json_add_integer(json, "block", instruction->block->number);
  json_add_integer(json, "instruction", instruction->id);
}

static void add_places(Json array, OperandList operands) {
  for (const Operand *each = operands.first; each; each = each->next)
    if (has_row(each->instruction)) add_place(json_add_object(array, NULL), each->instruction);
}

// A name that the function lacks has no places: a selection may outlive an edit.
static void answer_register(const Subject *subject, JsonValue question, Json answer) {
  const Register *found =
      asked_register(subject->run->job.function, json_member(question, "register"));
  Register reg = found ? *found : (Register){0};
  json_add_string(answer, "class", reg.class ? reg.class->name.start : NULL);
  add_places(json_add_array(answer, "definitions"), reg.definitions);
  add_places(json_add_array(answer, "uses"), reg.uses);
}

typedef struct {
  Text wanted;
  bool exact; // whether this round takes whole names, or all other matches
  uint32_t count;
  Json matches;
  Row row;
} Search;

static bool holds_at(Text text, size_t at, Text part) {
  for (size_t i = 0; i < part.length; i++) {
    char own = text.start[at + i], wanted = part.start[i];
    if (own != wanted && !(is_letter(own) && (own ^ wanted) == ('a' ^ 'A'))) return false;
  }
  return true;
}

// Whatever the case. A number matches only from its start.
static bool matches(const Search *search, Text name, Text wanted) {
  if (name.length == wanted.length) return search->exact && holds_at(name, 0, wanted);
  for (size_t at = 0; !search->exact && at + wanted.length <= name.length; at++) {
    if (holds_at(name, at, wanted)) return true;
    if (is_digit(name.start[0])) break;
  }
  return false;
}

// Counts a match, and if there is room for it adds all but its label.
static bool add_match(Search *search, const char *kind, const Instruction *instruction,
                      Json *json) {
  if (search->count++ >= MOST_MATCHES) return false;
  *json = json_add_object(search->matches, NULL);
  json_add_string(*json, "kind", kind);
  row_start(&search->row, MOST_COLUMNS);
  if (instruction) row_add_instruction(&search->row, instruction), add_place(*json, instruction);
  json_add_text(*json, "text", text_trim(buffer_text(&search->row.text)));
  return true;
}

static void search_registers(Search *search, const Function *function) {
  Text wanted = search->wanted;
  text_skip(&wanted, "%");
  Json json;
  for (uint32_t i = 0; i < function->registers.count; i++) {
    const Register *reg = function->registers.items[i];
    const Operand *mention = reg->definitions.first ? reg->definitions.first : reg->uses.first;
    if (mention && matches(search, reg->name, wanted) &&
        add_match(search, "register", mention->instruction, &json))
      json_add_string(json, "label", words_register(json.arena, reg));
  }
}

static void search_blocks(Search *search, const Function *function) {
  Text wanted = search->wanted;
  if (text_skip(&wanted, "%") && !text_starts_with(wanted, "bb")) return;
  if (text_skip(&wanted, "bb")) text_skip(&wanted, ".");
  if (wanted.length && is_digit(wanted.start[0])) wanted = text_take(&wanted, '.');
  Buffer number = buffer_new(search->matches.arena);
  Json json;
  FOR_EACH_BLOCK (block, function) {
    number.length = 0;
    buffer_add_number(&number, block->number);
    bool by_name = wanted.length && !is_digit(wanted.start[0]);
    if (!matches(search, by_name ? block->name : buffer_text(&number), wanted) ||
        !add_match(search, "block", NULL, &json))
      continue;
    json_add_format(json, "label", "bb.%u%s%.*s", block->number, block->name.length ? "." : "",
                    TEXT_ARGS(block->name));
    json_add_integer(json, "block", block->number);
  }
}

// $w0 and @name are looked for in the whole instruction.
static void search_instructions(Search *search, const Function *function) {
  bool in_operands = search->wanted.start[0] == '$' || search->wanted.start[0] == '@';
  Json json;
  FOR_EACH_BLOCK (block, function)
    FOR_EACH_INSTRUCTION (each, block)
      if (has_row(each) && matches(search, in_operands ? each->text : each->name, search->wanted) &&
          add_match(search, "opcode", each, &json))
        json_add_text(json, "label", each->name);
}

static void answer_search(const Subject *subject, JsonValue question, Json answer) {
  Search search = {.wanted = text_trim(text_of(json_string(json_member(question, "text")))),
                   .matches = json_add_array(answer, "matches"),
                   .row = {.text = buffer_new(answer.arena)}};
  for (int round = 0; round < 2 && search.wanted.length; round++) {
    search.exact = !round;
    search_registers(&search, subject->run->job.function);
    search_blocks(&search, subject->run->job.function);
    search_instructions(&search, subject->run->job.function);
  }
  json_add_integer(answer, "count", search.count);
}

const ApiQuestion SEARCH_QUESTIONS[] = {{"register", NEEDS_RECORDING, answer_register},
                                        {"search", NEEDS_RECORDING, answer_search},
                                        {0}};
