// Reads one line of a spill recording; docs/recordings.md has the format.
#include "base/limits.h"
#include "mir/edit.h"
#include "mir/names.h"
#include "mir/probability.h"
#include "mir/read.h"
#include "spill/flow.h"
#include "spill/problem.h"

enum { FORMAT_VERSION = 1 };

typedef struct {
  Arena *arena;
  Scene *scene;
  VECTOR(Block *) numbered;
  VECTOR(Range) ranges;
  VECTOR(CallBlock) scratch;
} Reader;

static void check_format(JsonValue line) {
  json_choice(json_member(line, "format"), "passlens-spill");
  int64_t version = json_integer(json_member(line, "version"), 1, INT32_MAX);
  if (version > FORMAT_VERSION)
    fail(line.document->arena->context, PL_UNSUPPORTED, line.document->start,
         "this recording has format version %d, and this Passlens reads up to version %d; "
         "a newer Passlens will open it",
         (int)version, FORMAT_VERSION);
}

static JsonValue required(JsonValue object, const char *key) {
  JsonValue value = json_member(object, key);
  if (!json_present(value)) json_reject(value, "is missing");
  return value;
}

static Block *read_block(const Reader *reader, JsonValue value) {
  uint32_t number = (uint32_t)json_integer(value, 0, INT32_MAX);
  if (number >= reader->numbered.capacity || !reader->numbered.items[number])
    json_reject(value, "is %u, and there is no such block", number);
  return reader->numbered.items[number];
}

static Slot read_slot(JsonValue value) {
  return json_present(value) ? (Slot)json_integer(value, 0, INT64_MAX) : SLOT_END;
}

// The code is only shown, so the edges that it implies give way to the recorded ones.
static void read_code(Function *function, const char *body) {
  const FunctionSource *source = function->source;
  FunctionSource listing = {.form = FORM_LISTING, .name = source->name, .text = text_of(body)};
  function->source = arena_copy(function->arena, &listing, sizeof listing);
  function_read(function);
  FOR_EACH_BLOCK (block, function) block->successors.count = block->predecessors.count = 0;
}

static Block *add_block(Reader *reader, JsonValue number_value, Block *previous) {
  Function *function = reader->scene->function;
  uint32_t number = (uint32_t)json_integer(number_value, 0, LIMIT_BLOCKS - 1);
  VECTOR_RESERVE(reader->arena, &reader->numbered, number + 1);
  if (reader->numbered.items[number]) json_reject(number_value, "is that of an earlier block");
  Block *block = previous ? previous->next : function->entry;
  if (!reader->scene->has_code) {
    Text label = text_of(string_format(reader->arena, "bb.%u:", number));
    block = names_block(function, text_between(label.start + strlen("bb."), text_end(label) - 1));
    block->label = label;
    block->presence = PRESENT;
    names_place_block(function, block, previous);
  }
  if (!block || block->number != number) json_reject(number_value, "does not match the MIR");
  return reader->numbered.items[number] = block;
}

static void read_edges(Reader *reader, Block *block, JsonValue item) {
  Scene *scene = reader->scene;
  JsonValue probability = json_first(json_member(item, "probabilities"));
  FOR_EACH_ELEMENT (each, required(item, "successors")) {
    Edge *edge = function_connect(scene->function, block, read_block(reader, each));
    scene->inferred_probabilities |= !probability.node && block->successors.count > 1;
    if (!probability.node) continue;
    edge->probability = (uint32_t)json_integer(probability, 0, PROBABILITY_ONE);
    probability = json_next(probability);
  }
}

static void read_blocks(Reader *reader, JsonValue list) {
  Scene *scene = reader->scene;
  Block *block = NULL;
  FOR_EACH_ELEMENT (item, list) block = add_block(reader, json_member(item, "number"), block);
  if (!block || block->next) json_reject(list, "must list every block");
  uint32_t count = scene->function->blocks.count;
  uint64_t *frequencies = NEW_ARRAY(reader->arena, uint64_t, count);
  scene->frequencies = frequencies;
  scene->terminators = NEW_ARRAY(reader->arena, Slot, count);
  block = scene->function->entry;
  FOR_EACH_ELEMENT (item, list) {
    frequencies[block->id] = json_unsigned(json_member(item, "frequency"));
    scene->terminators[block->id] = read_slot(json_member(item, "terminator"));
    read_edges(reader, block, item);
    block = block->next;
  }
}

// A block's id, which must come after `*previous`, the id before it plus one.
static uint32_t read_next_block(const Reader *reader, JsonValue value, uint32_t *previous) {
  uint32_t id = read_block(reader, value)->id;
  if (id < *previous) json_reject(value, "is out of layout order");
  *previous = id + 1;
  return id;
}

static IndexVector read_block_list(const Reader *reader, JsonValue list) {
  IndexVector ids = {0};
  uint32_t previous = 0;
  FOR_EACH_ELEMENT (each, list)
    VECTOR_PUSH(reader->arena, &ids, read_next_block(reader, each, &previous));
  return ids;
}

// Reads the rest of an array as a first and a last slot.
static Segment read_segment(JsonValue array, JsonValue first) {
  if (!first.node || !json_next(first).node) json_reject(array, "lacks a slot");
  Segment segment = {read_slot(first), read_slot(json_next(first))};
  if (segment.start > segment.end) json_reject(array, "ends before it starts");
  return segment;
}

static Spans read_spans(const Reader *reader, JsonValue list) {
  Spans spans = {0};
  uint32_t previous = 0;
  VECTOR_RESERVE(reader->arena, &spans, json_count(list));
  FOR_EACH_ELEMENT (each, list) {
    uint32_t block = read_next_block(reader, json_first(each), &previous);
    Segment slots = read_segment(each, json_next(json_first(each)));
    spans.items[spans.count++] = (Span){block, slots.start, slots.end};
  }
  return spans;
}

static Range read_range(const Reader *reader, JsonValue item) {
  Range range = {.through = read_block_list(reader, json_member(item, "through")),
                 .labelled = read_block_list(reader, json_member(item, "labelled")),
                 .throwing = read_spans(reader, json_member(item, "throwing"))};
  uint32_t previous = 0;
  LiveBlock live = {0};
  FOR_EACH_ELEMENT (each, required(item, "used")) {
    uint32_t block = read_next_block(reader, json_member(each, "block"), &previous);
    if (indices_have(&range.through, block)) json_reject(each, "is a through block too");
    JsonValue uses = required(each, "uses"), segments = json_member(each, "segments");
    Segment extent = read_segment(uses, json_first(uses));
    live.block = reader->scene->function->blocks.items[block];
    live.first_use = extent.start;
    live.last_use = extent.end;
    live.ends_undefined = json_bool_or(json_member(each, "ends_undefined"), false);
    live.segments.count = 0;
    FOR_EACH_ELEMENT (segment, segments)
      VECTOR_PUSH(reader->arena, &live.segments, read_segment(segment, json_first(segment)));
    if (!live.segments.count) json_reject(segments, "must not be empty");
    range_add_uses(reader->arena, &range, &live);
  }
  return range;
}

static void read_call(Reader *reader, JsonValue item, CallList *list) {
  CallKind kind = json_choice(json_member(item, "call"), CALL_NAMES);
  reader->scratch.count = 0;
  if (kind < CALL_SCAN)
    FOR_EACH_ELEMENT (each, required(item, "blocks")) {
      bool constrains = kind == CALL_CONSTRAINTS;
      CallBlock block = {
          .block = read_block(reader, constrains ? json_member(each, "block") : each)->id};
      if (constrains) {
        block.wants[BORDER_ENTRY] = json_choice(json_member(each, "entry"), CONSTRAINT_NAMES);
        block.wants[BORDER_EXIT] = json_choice(json_member(each, "exit"), CONSTRAINT_NAMES);
      }
      VECTOR_PUSH(reader->arena, &reader->scratch, block);
    }
  bool strong = kind == CALL_PREF_SPILL && json_bool(json_member(item, "strong"));
  calls_add(reader->arena, list, kind, strong, reader->scratch.items, reader->scratch.count);
}

static const char *register_name(Arena *arena, JsonValue number) {
  return string_format(arena, "%%%d", (int)json_integer(number, 0, INT32_MAX));
}

static Problem read_problem(Reader *reader, JsonValue item) {
  JsonValue original = json_member(item, "original"), range = json_member(item, "range");
  JsonValue taken = json_member(item, "taken");
  Problem problem = {.index = reader->scene->problems.count,
                     .name = register_name(reader->arena, json_member(item, "vreg")),
                     .physical = json_string_or(json_member(item, "physreg"), NULL),
                     .abandoned = !json_bool_or(json_member(item, "finished"), true),
                     .taken = json_bool_or(taken, false)};
  problem.compact = !problem.physical;
  problem.original = json_present(original) ? register_name(reader->arena, original) : problem.name;
  reader->scene->knows_taken |= json_present(taken);
  if (json_present(range)) {
    problem.range = &reader->ranges.items[json_integer(range, 0, reader->ranges.count - 1LL)];
    if (problem.physical) problem.busy = read_spans(reader, required(item, "interference"));
  }
  FOR_EACH_ELEMENT (each, required(item, "calls")) read_call(reader, each, &problem.recorded);
  return problem;
}

void recording_read(Job *job, Scene *scene, bool detailed) {
  JsonValue line = json_parse(job->arena, job->function->source->text, "", PL_BAD_INPUT);
  Reader reader = {.arena = job->arena, .scene = scene};
  check_format(line);
  json_string(json_member(line, "function"));
  scene->entry_frequency = json_unsigned(json_member(line, "entry_frequency"));
  const char *code = json_string_or(json_member(line, "mir"), NULL);
  scene->has_code = code && detailed;
  if (scene->has_code) read_code(job->function, code);
  read_blocks(&reader, json_member(line, "blocks"));
  if (scene->inferred_probabilities && detailed)
    flow_infer_probabilities(job->arena, job->function, scene->frequencies, scene->entry_frequency);
  FOR_EACH_ELEMENT (each, json_member(line, "ranges"))
    VECTOR_PUSH(job->arena, &reader.ranges, read_range(&reader, each));
  if (reader.ranges.count) scene_find_loops(job->arena, scene);
  FOR_EACH_ELEMENT (each, required(line, "problems")) {
    Problem problem = read_problem(&reader, each);
    VECTOR_PUSH(job->arena, &scene->problems, problem);
  }
}
