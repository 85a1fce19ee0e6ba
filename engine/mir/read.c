//   body       = {label {successors | liveins} {instruction | "{" | "}"}}
//   label      = "bb." number ["." name] ["(" attributes ")"] ":"
//   successors = "successors:" [block ["(" weight ")"] {"," ...}]
//
// A `;` starts a comment.
#include "mir/read.h"

#include "mir/edit.h"
#include "mir/forms/listing.h"
#include "mir/names.h"
#include "mir/probability.h"
#include "mir/read_instruction.h"
#include "mir/validate.h"
#include "mir/words.h"

typedef struct {
  Function *function;
  Block *block; // the one being read
  OperandVector scratch;
} BodyReader;

#define FAIL_AT(function, position, ...)                                                           \
  fail((function)->arena->context, PL_BAD_INPUT, position, __VA_ARGS__)

// Returns the rest of the line.
static Text read_label(BodyReader *reader, Text line) {
  Function *function = reader->function;
  Text label = without_comment(line), following = label;
  take_outside_brackets(&following, ":");
  // A dump does not quote a block's name, so there only the last colon counts.
  if (ends_with(label, ':')) following = (Text){text_end(label), 0};
  Text rest = label = text_between(label.start, following.start);
  text_skip(&rest, "bb.");
  Block *block = names_block(function, take_digits(&rest));
  if (block->presence == PRESENT)
    FAIL_AT(function, line.start, "bb.%u is defined twice", block->number);
  if (!rest.length || rest.start[--rest.length] != ':')
    FAIL_AT(function, text_end(label), "expected `:` after the block's label");
  rest = text_trim(rest);
  text_skip(&rest, ".");
  block->name = text_trim(text_take(&rest, '('));
  block->attributes = (Text){rest.start, rest.length ? rest.length - 1 : 0};
  block->label = label;
  block->header_end = text_end(line);
  block->presence = PRESENT;
  names_place_block(function, block, reader->block);
  reader->block = block;
  if (following.length) block->header_end = text_end(label);
  return text_trim(following);
}

static void read_successors(Function *function, Block *block, Text list) {
  while (list.length) {
    Text item = text_trim(text_take(&list, ','));
    if (!text_skip(&item, "%bb.")) FAIL_AT(function, item.start, "expected a block such as %%bb.1");
    Block *successor = names_block(function, take_digits(&item));
    text_take(&item, '(');
    uint64_t weight = 0;
    if (item.length && (item.start[--item.length] != ')' || !text_to_unsigned(item, &weight) ||
                        weight > UINT32_MAX))
      FAIL_AT(function, item.start, "expected a probability such as (0x40000000)");
    function_connect(function, block, successor)->probability = (uint32_t)weight;
  }
  probabilities_normalize(block);
}

static bool read_header_line(BodyReader *reader, Text line) {
  Block *block = reader->block;
  Text list = line;
  bool successors = text_skip(&list, "successors:");
  if (!successors && !text_skip(&list, "liveins:")) return false;
  if (block->first)
    FAIL_AT(reader->function, line.start, "this must come before the block's instructions");
  if (successors) {
    block->successors_text = without_comment(line);
    read_successors(reader->function, block, without_comment(list));
  } else {
    list = without_comment(list);
    block->liveins = !block->liveins.length
                         ? list
                         : text_of(string_format(reader->function->arena, "%.*s, %.*s",
                                                 TEXT_ARGS(block->liveins), TEXT_ARGS(list)));
  }
  block->header_end = text_end(line);
  return true;
}

// A bare body may start in the middle of its first block, which gets the number before the next's.
static void begin_without_label(BodyReader *reader, Text line) {
  Function *function = reader->function;
  uint64_t next = 1;
  for (Text rest = function->source->text; rest.length;) {
    Text later = source_take_line(function->source, &rest);
    if (text_skip(&later, "bb.") && text_to_unsigned(take_digits(&later), &next)) break;
  }
  if (function->source->form == FORM_YAML || !next || next > INT32_MAX)
    FAIL_AT(function, line.start, "expected a block's label, such as `bb.0:`");
  read_label(reader, text_of(string_format(function->arena, "bb.%u:", (unsigned)next - 1)));
}

static void read_line(BodyReader *reader, Text line) {
  Function *function = reader->function;
  if (text_starts_with(line, "/*") && text_find(line, "*/"))
    line = text_trim(text_after(line, "*/"));
  if (text_starts_with(line, "bb.")) line = read_label(reader, line);
  if (!line.length || line.start[0] == ';') return;
  if (!reader->block) begin_without_label(reader, line);
  if (read_header_line(reader, line)) return;
  for (; line.length && line.start[0] != ';'; line = text_trim(line))
    if (!text_skip(&line, "{") && !text_skip(&line, "}"))
      function_append(reader->block, read_instruction(function, &line, &reader->scratch));
}

// Unless it simplifies, llc writes every key and leaves out only an empty list of successors. That
// tells a return from other instructions on a target whose opcodes are not in the tables.
static bool is_unknown_return(const Function *function, const Instruction *last) {
  const Vocabulary *vocabulary = function->vocabulary;
  return !last->opcode->row.start && !tables_named(vocabulary->tables, vocabulary->target) &&
         function->module->target && yaml_field(&function->fields, "exposesReturnsTwice").start;
}

// Without a successors: line, a block goes where its operands point and, unless it ends in a
// barrier, on to the next block. Models guessSuccessors and MIParser::parseBasicBlocks, down to
// their rounding: shares are truncated unless the last block falls off the end.
static void imply_successors(Function *function, Block *block) {
  const Instruction *last = NULL;
  FOR_EACH_INSTRUCTION (instruction, block) {
    if (!instruction_is(instruction, TRAIT_DEBUG)) last = instruction;
    if (instruction_is(instruction, TRAIT_PHI)) continue;
    FOR_EACH_OPERAND (operand, instruction)
      if (operand->kind == OPERAND_BLOCK && !block_edge_to(block, operand->block))
        function_connect(function, block, operand->block);
  }
  bool falls_through =
      !last || !(instruction_is(last, TRAIT_BARRIER) || is_unknown_return(function, last));
  if (falls_through && block->next && !block_edge_to(block, block->next))
    function_connect(function, block, block->next);
  for (uint32_t i = 0; i < block->successors.count; i++)
    block->successors.items[i]->probability = PROBABILITY_ONE / block->successors.count;
}

static void require_defined(const Function *function, const Block *block) {
  if (block->presence != PRESENT)
    FAIL_AT(function, block->label.start - strlen("%bb."), "there is no block bb.%u",
            block->number);
}

static void require_blocks_defined(const Function *function) {
  if (function->blocks_by_number.count == function->blocks.count) return;
  FOR_EACH_BLOCK (block, function) {
    for (uint32_t i = 0; i < block->successors.count; i++)
      require_defined(function, block->successors.items[i]->to);
    FOR_EACH_INSTRUCTION (instruction, block)
      FOR_EACH_OPERAND (operand, instruction)
        if (operand->kind == OPERAND_BLOCK) require_defined(function, operand->block);
  }
}

static void read_body(Function *function, Text body) {
  BodyReader reader = {.function = function};
  const FunctionSource *source = function->source;
  // A dump lists every successor, even when it is pasted without its heading.
  bool listed =
      source->is_dump || (source->form == FORM_LISTING && text_find(body, "; predecessors"));
  while (body.length) {
    Text line = source_take_line(source, &body);
    if (source->form == FORM_YAML || !text_starts_with(line, "#")) read_line(&reader, line);
  }
  require_blocks_defined(function);
  FOR_EACH_BLOCK (block, function)
    if (!block->successors_text.start && !listed) imply_successors(function, block);
}

static void read_register_list(Function *function, Text list) {
  for (Text entry; (entry = yaml_take_entry(&list)).start;) {
    Text id = yaml_entry_value(entry, "id"), class = yaml_entry_value(entry, "class");
    if (!id.length || !class.length)
      FAIL_AT(function, entry.start, "expected a register such as { id: 0, class: _ }");
    Register *reg = names_register(function, id);
    if (reg->listed_class.start)
      FAIL_AT(function, id.start, "%%%.*s is listed twice", TEXT_ARGS(id));
    reg->listed_class = class;
    names_set_class(function, reg, class);
  }
}

Function *function_new(Journal *journal, Vocabulary *vocabulary, Module *module,
                       const FunctionSource *source) {
  Function *function = NEW(journal->arena, Function);
  function->arena = journal->arena;
  function->journal = journal;
  function->vocabulary = vocabulary;
  function->module = module;
  function->source = source;
  return function;
}

static void read_document(Function *function) {
  function->fields = yaml_read_fields(function->arena, function->source->text);
  read_register_list(function, yaml_field(&function->fields, "registers"));
  Text body = yaml_field(&function->fields, "body");
  Text opening = take_line(&body);
  if (opening.length && !starts_with_any(opening, "#|''|\"\"") && *opening.start != '|')
    FAIL_AT(function, opening.start, "expected `|`, and the blocks on the lines below");
  read_body(function, body);
}

static int compare_register_numbers(const void *a, const void *b) {
  Text first = (*(Register *const *)a)->name, second = (*(Register *const *)b)->name;
  return first.length != second.length ? COMPARE(first.length, second.length)
                                       : text_compare(first, second);
}

static void read_listing(Function *function) {
  const FunctionSource *source = function->source;
  if (source->cut_off)
    FAIL_AT(function, text_end(source->text),
            "this dump is cut off: its last line, `# End machine code ...`, is missing");
  Text body = source->text;
  for (Text ahead = body; source->is_dump && ahead.length; body = ahead)
    if (text_starts_with(source_take_line(source, &ahead), "bb.")) break;
  read_body(function, body);
  listing_read_fields(function, text_between(source->text.start, body.start));
  // A listing's numbers are LLVM's own indices, whose order breaks ties in its passes.
  VECTOR_SORT(&function->registers, compare_register_numbers);
  for (uint32_t i = 0; i < function->registers.count; i++) function->registers.items[i]->id = i;
}

void function_read(Function *function) {
  if (function->source->form == FORM_RECORDING)
    fail(function->arena->context, PL_UNSUPPORTED, function->source->text.start,
         "this is a recording for `passlens spill`, not MIR");
  if (function->source->form == FORM_YAML)
    read_document(function);
  else
    read_listing(function);
  function->read_register_count = function->registers.count;
  function_validate(function);
}
