// The questions that feed the picture of the CFG; web/picture/protocol.ts gives their types.
#include "api/questions.h"
#include "base/bitset.h"
#include "base/ratio.h"
#include "layout/layout.h"
#include "layout/row.h"
#include "mir/print.h"
#include "step/asked.h"

enum {
  COLUMN = 7,
  ROW = 18,
  HEADER = 24,
  GUTTER = 16, // left of the rows, for their marks
  PADDING = 4, // above and below the rows; twice that on their right
  MOST_NAME_COLUMNS = 24,
  MOST_ROOM = 400,
};

static void add_box(Json json, Box box) {
  json_add_integer(json, "x", box.x);
  json_add_integer(json, "y", box.y);
  json_add_integer(json, "width", box.width);
  json_add_integer(json, "height", box.height);
}

typedef struct {
  const Flow *flow;
  uint32_t badge, added_badge; // the columns kept free after a row, and after an added one
  BitSet only;                 // by id, the instructions to show; without words, all
  Row name;
  Buffer list;
} Sizing;

// Returns the size that the rows need, in columns and rows, and counts those left out.
static Box add_rows(Json json, Sizing *sizing, const Block *block, uint32_t *hidden) {
  uint32_t columns = 0, count = 0;
  for (const Instruction *each = block->first; each; each = each->next) {
    if (!has_row(each)) continue;
    if (sizing->only.words && !bitset_has(sizing->only, each->id)) {
      ++*hidden;
      continue;
    }
    json_list_push(&sizing->list, each->id);
    uint32_t badge = MAX(sizing->badge, each->added ? sizing->added_badge : 0);
    uint32_t needed = row_measure(each) + badge;
    columns = MAX(columns, needed);
    count++;
  }
  json_add_list(json, "rows", &sizing->list);
  return (Box){.width = columns, .height = count};
}

static uint32_t digit_count(uint32_t number) {
  uint32_t count = 1;
  while (number /= 10) count++;
  return count;
}

// Adds all but its box, whose size it returns.
static Box add_block(Json json, Sizing *sizing, const Block *block) {
  const Flow *flow = sizing->flow;
  uint64_t frequency = flow->frequencies[block->id];
  const char *ratio = flow->reached[block->id]
                          ? string_from_ratio(json.arena, frequency, flow->entry_frequency)
                          : NULL;
  row_start(&sizing->name, MOST_NAME_COLUMNS);
  row_add_text(&sizing->name, TOKEN_PLAIN, NULL, block->name);
  json_add_integer(json, "number", block->number);
  json_add_text(json, "name", buffer_text(&sizing->name.text));
  json_add_string(json, "frequency", ratio);
  json_add_integer(json, "heat", flow_heat(flow, frequency));
  if (block->added) json_add_bool(json, "added", true);
  uint32_t hidden = 0;
  Box rows = add_rows(json, sizing, block, &hidden);
  if (hidden) json_add_integer(json, "hidden", hidden);
  int32_t header = strlen("bb..  x") + digit_count(block->number) + sizing->name.columns +
                   strlen(ratio ? ratio : "unreachable") +
                   (hidden ? strlen(" + more") + digit_count(hidden) : 0);
  int32_t width = GUTTER + MAX(rows.width, header) * COLUMN + 2 * PADDING;
  return (Box){.width = MAX(width, LEAST_BLOCK_WIDTH),
               .height = HEADER + rows.height * ROW + (rows.height ? 2 * PADDING : 0)};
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

static void add_points(Json json, const char *key, Buffer *list, const Point *points,
                       uint32_t count) {
  for (uint32_t i = 0; i < count; i++)
    json_list_push(list, points[i].x), json_list_push(list, points[i].y);
  json_add_list(json, key, list);
}

static void add_route(Json json, const Flow *flow, const Route *route, Buffer *list) {
  const Edge *edge = route->edge;
  uint64_t frequency = flow_edge_frequency(flow, edge);
  const char *probability = percentage(json.arena, edge);
  json_add_integer(json, "from", edge->from->number);
  json_add_integer(json, "to", edge->to->number);
  add_points(json, "points", list, route->points.items, route->points.count);
  json_add_string(json, "probability", probability);
  if (probability && route->label.x) add_points(json, "label", list, &route->label, 1);
  json_add_string(json, "frequency",
                  flow_has_probabilities(edge->from)
                      ? string_from_ratio(json.arena, frequency, flow->entry_frequency)
                      : NULL);
  json_add_integer(json, "heat", flow_heat(flow, frequency));
  if (route->back) json_add_bool(json, "back", true);
  if (route->hot) json_add_bool(json, "hot", true);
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
  Buffer list = buffer_new(answer.arena);
  Json edges = json_add_array(answer, "edges"), loops = json_add_array(answer, "loops");
  for (uint32_t i = 0; i < layout->routes.count; i++)
    add_route(json_add_object(edges, NULL), flow, &layout->routes.items[i], &list);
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

// Ids that the function lacks are passed over: a view's list may outlive an edit.
static BitSet read_only(JsonValue ids, const Function *function, Arena *arena) {
  if (!json_present(ids)) return (BitSet){0};
  BitSet only = bitset_new(arena, function->instructions.count + 1);
  FOR_EACH_ELEMENT (each, ids) {
    uint32_t id = json_index_or(each, UINT32_MAX);
    if (id < only.size) bitset_add(only, id);
  }
  return only;
}

// After the newest step every edge is split that ever is, and every row has its final text.
static void answer_layout(const Subject *subject, JsonValue question, Json answer) {
  Run *run = subject->run;
  run_seek(run, run->step_count);
  const Function *function = run->job.function;
  uint32_t count = function->blocks.count;

  Flow flow = flow_compute(answer.arena, function, run->job.frequencies);
  json_add_text(answer, "function", function->source->name);
  Json list = json_add_array(answer, "blocks"), *blocks = NEW_ARRAY(answer.arena, Json, count);
  Box *boxes = NEW_ARRAY(answer.arena, Box, count);
  Sizing sizing = {.flow = &flow,
                   .badge = room_for(question, "badge"),
                   .added_badge = room_for(question, "added_badge"),
                   .only = read_only(json_member(question, "only"), function, answer.arena),
                   .name = {.text = buffer_new(answer.arena)},
                   .list = buffer_new(answer.arena)};
  for (uint32_t i = 0; i < count; i++) {
    blocks[i] = json_add_object(list, NULL);
    boxes[i] = add_block(blocks[i], &sizing, function->blocks.items[i]);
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

const ApiQuestion PICTURE_QUESTIONS[] = {
    {"layout", NEEDS_RECORDING, answer_layout}, {"rows", NEEDS_RECORDING, answer_rows}, {0}};
