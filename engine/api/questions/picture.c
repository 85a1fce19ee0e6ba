// The questions that feed the picture of the CFG; web/picture/protocol.ts gives their types.
#include "api/questions.h"
#include "base/ratio.h"
#include "layout/layout.h"
#include "layout/row.h"
#include "mir/print.h"

enum {
  COLUMN = 7,
  ROW = 18,
  HEADER = 24,
  GUTTER = 16, // left of the rows, for their marks
  PADDING = 4, // above and below the rows; twice that on their right
  MOST_COLUMNS = 64,
  MOST_NAME_COLUMNS = 24,
  MOST_ROOM = 400,
  MOST_MATCHES = 50,
};

static void add_box(Json json, Box box) {
  json_add_integer(json, "x", box.x);
  json_add_integer(json, "y", box.y);
  json_add_integer(json, "width", box.width);
  json_add_integer(json, "height", box.height);
}

// The columns kept free after a row.
typedef struct {
  uint32_t any, added;
} Badges;

// Adds all but its box, whose size it returns.
static Box add_block(Json json, const Flow *flow, const Block *block, Row *row, Badges badges) {
  uint64_t frequency = flow->frequencies[block->id];
  const char *ratio = flow->reached[block->id]
                          ? string_from_ratio(json.arena, frequency, flow->entry_frequency)
                          : NULL;
  row_start(row, MOST_NAME_COLUMNS);
  row_add(row, TOKEN_PLAIN, NULL, block->name);
  json_add_integer(json, "number", block->number);
  json_add_text(json, "name", buffer_text(&row->text));
  json_add_string(json, "frequency", ratio);
  json_add_integer(json, "heat", flow_heat(flow, frequency));
  json_add_bool(json, "added", block->added);
  uint32_t columns = row->columns + sizeof "bb.0.  x" + strlen(ratio ? ratio : "unreachable");
  for (uint32_t number = block->number; number > 9; number /= 10) columns++;
  uint32_t row_count = 0;
  Json rows = json_add_array(json, "rows");
  for (const Instruction *each = block->first; each; each = each->next) {
    if (!has_row(each)) continue;
    json_add_integer(rows, NULL, each->id);
    row_start(row, MOST_COLUMNS);
    row_add_instruction(row, each);
    columns = MAX(columns, row->columns + MAX(badges.any, each->added ? badges.added : 0));
    row_count++;
  }
  return (Box){.width = MAX(GUTTER + columns * COLUMN + 2 * PADDING, LEAST_BLOCK_WIDTH),
               .height = HEADER + row_count * ROW + (row_count ? 2 * PADDING : 0)};
}

// Never rounded to 0% or 100%.
static const char *percentage(Arena *arena, const Edge *edge) {
  if (edge->from->successors.count < 2 || !flow_has_probabilities(edge->from)) return NULL;
  uint64_t tenths = ((uint64_t)edge->probability * 1000 + PROBABILITY_ONE / 2) >> PROBABILITY_BITS;
  if (!tenths && edge->probability) return "<0.1%";
  if (tenths == 1000 && edge->probability < PROBABILITY_ONE) return ">99.9%";
  Buffer text = buffer_new(arena);
  buffer_add_ratio(&text, tenths, 10);
  buffer_add_char(&text, '%');
  return buffer_text(&text).start;
}

static void add_point(Json array, Point point) {
  json_add_integer(array, NULL, point.x);
  json_add_integer(array, NULL, point.y);
}

static void add_route(Json json, const Flow *flow, const Route *route) {
  const Edge *edge = route->edge;
  uint64_t frequency = flow_edge_frequency(flow, edge);
  const char *probability = percentage(json.arena, edge);
  json_add_integer(json, "from", edge->from->number);
  json_add_integer(json, "to", edge->to->number);
  Json points = json_add_array(json, "points");
  for (uint32_t i = 0; i < route->points.count; i++) add_point(points, route->points.items[i]);
  json_add_string(json, "probability", probability);
  if (probability && route->label.x) add_point(json_add_array(json, "label"), route->label);
  json_add_string(json, "frequency",
                  flow_has_probabilities(edge->from)
                      ? string_from_ratio(json.arena, frequency, flow->entry_frequency)
                      : NULL);
  json_add_integer(json, "heat", flow_heat(flow, frequency));
  json_add_bool(json, "back", route->back);
  json_add_bool(json, "hot", route->hot);
}

static void add_layout(Json answer, const Flow *flow, const Layout *layout) {
  json_add_integer(answer, "width", layout->width);
  json_add_integer(answer, "height", layout->height);
  Json metrics = json_add_object(answer, "metrics");
  json_add_integer(metrics, "column", COLUMN);
  json_add_integer(metrics, "row", ROW);
  json_add_integer(metrics, "header", HEADER);
  json_add_integer(metrics, "gutter", GUTTER);
  json_add_integer(metrics, "padding", PADDING);
  Json edges = json_add_array(answer, "edges"), loops = json_add_array(answer, "loops");
  for (uint32_t i = 0; i < layout->routes.count; i++)
    add_route(json_add_object(edges, NULL), flow, &layout->routes.items[i]);
  for (uint32_t i = flow->loops.all.count; i--;) {
    Json loop = json_add_object(loops, NULL);
    add_box(loop, layout->loops[i].box);
    json_add_integer(loop, "header", flow->loops.all.items[i]->header->number);
    json_add_integer(loop, "depth", flow->loops.all.items[i]->depth);
    json_add_bool(loop, "irreducible", layout->loops[i].irreducible);
  }
}

static int32_t room_for(JsonValue question, const char *key) {
  JsonValue value = json_member(question, key);
  return json_present(value) ? (int32_t)json_integer(value, 0, MOST_ROOM) : 0;
}

// After the newest step every edge is split that ever is, and every row has its final text.
static void answer_layout(const Subject *subject, JsonValue question, Json answer) {
  Run *run = subject->run;
  run_seek(run, run->step_count);
  const Function *function = run->job.function;
  uint32_t count = function->blocks.count;
  Badges badges = {room_for(question, "badge"), room_for(question, "added_badge")};
  Flow flow = flow_compute(answer.arena, function, run->job.frequencies);
  json_add_text(answer, "function", function->source->name);
  Json list = json_add_array(answer, "blocks"), *blocks = NEW_ARRAY(answer.arena, Json, count);
  Box *boxes = NEW_ARRAY(answer.arena, Box, count);
  Row row = {.text = buffer_new(answer.arena)};
  for (uint32_t i = 0; i < count; i++) {
    blocks[i] = json_add_object(list, NULL);
    boxes[i] = add_block(blocks[i], &flow, function->blocks.items[i], &row, badges);
  }
  Room room = {room_for(question, "above"), room_for(question, "below"),
               room_for(question, "beside")};
  Layout layout = layout_compute(answer.arena, &flow, boxes, room);
  for (uint32_t i = 0; i < count; i++) add_box(blocks[i], boxes[i]);
  add_layout(answer, &flow, &layout);
}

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

static void add_range(Json rows, const Function *function, Row *row, JsonValue range) {
  JsonValue name = json_member(range, "block");
  Buffer number = buffer_new(rows.arena);
  buffer_add_number(&number, json_unsigned(name));
  const Block *block = function_find_block(function, buffer_text(&number));
  if (!block) json_reject(name, "is no block of this function");
  uint32_t first = json_index_or(json_member(range, "first"), 0), index = 0;
  uint32_t end = json_index_or(json_member(range, "end"), UINT32_MAX);
  uint32_t columns = MAX(json_index_or(json_member(range, "columns"), MOST_COLUMNS), 1);
  for (const Instruction *each = block->first; each && index < end; each = each->next)
    if (has_row(each) && index++ >= first) add_row(json_add_object(rows, NULL), row, each, columns);
}

static void answer_rows(const Subject *subject, JsonValue question, Json answer) {
  const Function *function = subject->run->job.function;
  Json rows = json_add_array(answer, "rows"), pending = json_add_array(answer, "pending_blocks");
  Row row = {.text = buffer_new(answer.arena)};
  for (JsonValue each = json_first(json_member(question, "ranges")); each.node;
       each = json_next(each))
    add_range(rows, function, &row, each);
  for (uint32_t i = function->blocks.count; i-- && function->blocks.items[i]->added;)
    if (function->blocks.items[i]->presence == PENDING)
      json_add_integer(pending, NULL, function->blocks.items[i]->number);
}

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
  Text name = text_of(json_string(json_member(question, "register")));
  const Register *found = function_find_register(subject->run->job.function, name);
  Register reg = found ? *found : (Register){0};
  add_class(answer, &reg);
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
      add_name(json, "label", '%', reg->name);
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

const ApiQuestion PICTURE_QUESTIONS[] = {{"layout", NEEDS_RECORDING, answer_layout},
                                         {"rows", NEEDS_RECORDING, answer_rows},
                                         {"register", NEEDS_RECORDING, answer_register},
                                         {"search", NEEDS_RECORDING, answer_search},
                                         {0}};
