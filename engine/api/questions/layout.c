// The layout of the CFG, as the picture takes it.
//
// Writing and parsing an object for each block and edge would take longer than laying them out, so
// they are runs of numbers, and their texts are indices into one list of words.
// web/picture/unpack.ts reads them.
#include "layout/layout.h"
#include "api/questions.h"
#include "base/bitset.h"
#include "base/ratio.h"
#include "layout/row.h"

enum {
  COLUMN = 7,
  ROW = 18,
  HEADER = 24,
  GUTTER = 16, // left of the rows, for their marks
  PADDING = 4, // above and below the rows; twice that on their right
  MOST_NAME_COLUMNS = 24,
  MOST_ROOM = 400,
  REMEMBERED_BITS = 8,
};

enum { EDGE_BACK = 1, EDGE_HOT = 2 };

// Index 0 is null.
typedef struct {
  uint32_t index, columns;
} Word;

// Many blocks and edges have the same frequency or probability, which is then written once.
typedef struct {
  uint64_t value;
  Word word;
} Remembered;

typedef struct {
  Word name, frequency;
  uint32_t rows, hidden;
} Contents;

typedef struct {
  const Flow *flow;
  uint32_t badge, added_badge; // the columns kept free after a row, and after an added one
  BitSet only;                 // by id, the instructions to show; without words, all
  Json words;
  uint32_t word_count;
  Remembered frequencies[1 << REMEMBERED_BITS], probabilities[1 << REMEMBERED_BITS];
  Row name;
  Buffer list;
} Packing;

static Word add_word(Packing *packing, const char *text, uint32_t columns) {
  json_add_string(packing->words, NULL, text);
  return (Word){packing->word_count++, columns};
}

static Remembered *slot_for(Remembered *table, uint64_t value) {
  Remembered *slot = &table[value * 0x9E3779B97F4A7C15U >> (64 - REMEMBERED_BITS)];
  if (slot->value != value) *slot = (Remembered){.value = value};
  return slot;
}

static Word frequency_word(Packing *packing, uint64_t frequency) {
  Remembered *slot = slot_for(packing->frequencies, frequency);
  if (slot->word.index) return slot->word;
  const char *text =
      string_from_ratio(packing->words.arena, frequency, packing->flow->entry_frequency);
  return slot->word = add_word(packing, text, strlen(text));
}

// Never rounded to 0% or 100%.
static const char *percentage(Arena *arena, const Edge *edge) {
  uint64_t tenths = ((uint64_t)edge->probability * 1000 + PROBABILITY_ONE / 2) >> PROBABILITY_BITS;
  if (!tenths && edge->probability) return "<0.1%";
  if (tenths == 1000 && edge->probability < PROBABILITY_ONE) return ">99.9%";
  Buffer text = buffer_new(arena);
  buffer_add_ratio(&text, tenths, 10);
  buffer_add_char(&text, '%');
  return buffer_text(&text).start;
}

static Word probability_word(Packing *packing, const Edge *edge) {
  if (edge->from->successors.count < 2 || !flow_has_probabilities(edge->from)) return (Word){0};
  Remembered *slot = slot_for(packing->probabilities, edge->probability);
  if (!slot->word.index) slot->word = add_word(packing, percentage(packing->words.arena, edge), 0);
  return slot->word;
}

static Word name_word(Packing *packing, const Block *block) {
  if (!block->name.length) return (Word){0};
  row_start(&packing->name, MOST_NAME_COLUMNS);
  row_add_text(&packing->name, TOKEN_PLAIN, NULL, block->name);
  const char *text = string_from_text(packing->words.arena, buffer_text(&packing->name.text));
  return add_word(packing, text, packing->name.columns);
}

// Returns the columns that the rows need.
static uint32_t list_rows(Packing *packing, const Block *block, Contents *contents) {
  uint32_t columns = 0;
  for (const Instruction *each = block->first; each; each = each->next) {
    if (!has_row(each)) continue;
    if (packing->only.words && !bitset_has(packing->only, each->id)) {
      contents->hidden++;
      continue;
    }
    json_list_push(&packing->list, each->id);
    uint32_t needed =
        row_measure(each) + MAX(packing->badge, each->added ? packing->added_badge : 0);
    columns = MAX(columns, needed);
    contents->rows++;
  }
  return columns;
}

static Box measure_block(Packing *packing, const Block *block, Contents *contents) {
  const Flow *flow = packing->flow;
  bool reached = flow->reached[block->id];
  contents->name = name_word(packing, block);
  if (reached) contents->frequency = frequency_word(packing, flow->frequencies[block->id]);
  uint32_t columns = list_rows(packing, block, contents);
  uint32_t header = strlen("bb..  x") + digit_count(block->number) + contents->name.columns +
                    (reached ? contents->frequency.columns : strlen("unreachable")) +
                    (contents->hidden ? strlen(" + more") + digit_count(contents->hidden) : 0);
  int32_t width = GUTTER + (int32_t)MAX(columns, header) * COLUMN + 2 * PADDING;
  int32_t rows = (int32_t)contents->rows;
  return (Box){.width = MAX(width, LEAST_BLOCK_WIDTH),
               .height = HEADER + rows * ROW + (rows ? 2 * PADDING : 0)};
}

static void list_all(Packing *packing, const uint32_t *numbers, size_t size) {
  for (size_t i = 0; i < size / sizeof *numbers; i++) json_list_push(&packing->list, numbers[i]);
}

static void list_block(Packing *packing, const Block *block, Box box, Contents contents) {
  const Flow *flow = packing->flow;
  uint32_t heat = flow_heat(flow, flow->frequencies[block->id]);
  uint32_t fields[] = {block->number, contents.name.index, contents.frequency.index,
                       heat,          block->added,        contents.hidden,
                       contents.rows};
  list_all(packing, fields, sizeof fields);
  uint32_t sides[] = {box.x, box.y, box.width, box.height};
  list_all(packing, sides, sizeof sides);
}

static void list_route(Packing *packing, const Route *route) {
  const Edge *edge = route->edge;
  uint64_t frequency = flow_edge_frequency(packing->flow, edge);
  Word probability = probability_word(packing, edge);
  Word ratio = flow_has_probabilities(edge->from) ? frequency_word(packing, frequency) : (Word){0};
  Point label = probability.index ? route->label : (Point){0};
  uint32_t flags = (route->back ? EDGE_BACK : 0) | (route->hot ? EDGE_HOT : 0);
  uint32_t fields[] = {edge->from->number,
                       edge->to->number,
                       probability.index,
                       ratio.index,
                       flow_heat(packing->flow, frequency),
                       flags,
                       label.x,
                       label.y,
                       route->points.count};
  list_all(packing, fields, sizeof fields);
  // An edge goes down and across in turn, so after its start each point needs only one number.
  const Point *points = route->points.items;
  json_list_push(&packing->list, points[0].x);
  json_list_push(&packing->list, points[0].y);
  for (uint32_t i = 1; i < route->points.count; i++)
    json_list_push(&packing->list, i % 2 ? points[i].y : points[i].x);
}

static void add_box(Json json, Box box) {
  json_add_integer(json, "x", box.x);
  json_add_integer(json, "y", box.y);
  json_add_integer(json, "width", box.width);
  json_add_integer(json, "height", box.height);
}

static void add_outline(Json answer, const Flow *flow, const Layout *layout) {
  json_add_text(answer, "function", flow->function->source->name);
  json_add_integer(answer, "width", layout->width);
  json_add_integer(answer, "height", layout->height);
  Json metrics = json_add_object(answer, "metrics");
  json_add_integer(metrics, "column", COLUMN);
  json_add_integer(metrics, "row", ROW);
  json_add_integer(metrics, "header", HEADER);
  json_add_integer(metrics, "gutter", GUTTER);
  json_add_integer(metrics, "padding", PADDING);
  Json loops = json_add_array(answer, "loops");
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
  Block *const *blocks = function->blocks.items;
  uint32_t count = function->blocks.count;

  Flow flow = flow_compute(answer.arena, function, run->job.frequencies);
  Packing packing = {.flow = &flow,
                     .badge = room_for(question, "badge"),
                     .added_badge = room_for(question, "added_badge"),
                     .only = read_only(json_member(question, "only"), function, answer.arena),
                     .words = json_add_array(answer, "words"),
                     .name = {.text = buffer_new(answer.arena)},
                     .list = buffer_new(answer.arena)};
  add_word(&packing, NULL, 0);
  Box *boxes = NEW_ARRAY(answer.arena, Box, count);
  Contents *contents = NEW_ARRAY(answer.arena, Contents, count);
  for (uint32_t i = 0; i < count; i++) boxes[i] = measure_block(&packing, blocks[i], &contents[i]);
  json_add_list(answer, "rows", &packing.list);

  Room room = {room_for(question, "above"), room_for(question, "below"),
               room_for(question, "beside")};
  Layout layout = layout_compute(answer.arena, &flow, boxes, room);
  for (uint32_t i = 0; i < count; i++) list_block(&packing, blocks[i], boxes[i], contents[i]);
  json_add_list(answer, "blocks", &packing.list);
  for (uint32_t i = 0; i < layout.routes.count; i++) list_route(&packing, &layout.routes.items[i]);
  json_add_list(answer, "edges", &packing.list);
  add_outline(answer, &flow, &layout);
}

const ApiQuestion LAYOUT_QUESTIONS[] = {{"layout", NEEDS_RECORDING, answer_layout}, {0}};
