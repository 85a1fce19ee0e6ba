// The layout's promises, checked on generated CFGs of every kind and on a few of known shape.
#include "base/bitset.h"
#include "layout/layout.h"
#include "layout/row.h"
#include "mir/edit.h"

#include "support.h"

typedef struct {
  Function *function;
  Flow flow;
  Layout layout;
} Drawn;

static Drawn draw_function(Fixture *fixture, Function *function, Room room) {
  Drawn drawn = {.function = function, .flow = flow_compute(&fixture->arena, function, NULL)};
  Box *boxes = NEW_ARRAY(&fixture->arena, Box, function->blocks.count);
  for (uint32_t i = 0; i < function->blocks.count; i++) {
    boxes[i].width = LEAST_BLOCK_WIDTH + (int32_t)fixture_random(fixture, 300);
    boxes[i].height = 24 + (int32_t)fixture_random(fixture, 200);
  }
  drawn.layout = layout_compute(&fixture->arena, &drawn.flow, boxes, room);
  return drawn;
}

// "1 2(9);2;" is three blocks, of which the first goes to bb.1 and, with weight 9, to bb.2.
static Function *read_shape(Fixture *fixture, const char *shape) {
  Buffer text = buffer_new(&fixture->arena);
  buffer_add(&text, "---\nname: f\nbody: |\n");
  uint32_t number = 0;
  for (Text rest = text_of(shape); rest.length; number++) {
    Text targets = text_trim(text_take(&rest, ';'));
    buffer_format(&text, "  bb.%u:\n    successors:", number);
    while (targets.length) {
      Text target = text_take(&targets, ' ');
      buffer_format(&text, " %%bb.%.*s%s", TEXT_ARGS(target), targets.length ? "," : "");
    }
    buffer_add(&text, "\n    BR undef $x0\n");
  }
  return fixture_read(fixture, buffer_text(&text).start);
}

static Drawn draw(Fixture *fixture, const char *shape) {
  return draw_function(fixture, read_shape(fixture, shape), (Room){0});
}

static bool overlap(Box a, Box b) {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

static bool encloses(Box outer, Box inner) {
  return outer.x <= inner.x && inner.x + inner.width <= outer.x + outer.width &&
         outer.y <= inner.y && inner.y + inner.height <= outer.y + outer.height;
}

static Box segment(const Route *route, uint32_t end) {
  Point a = route->points.items[end - 1], b = route->points.items[end];
  return (Box){MIN(a.x, b.x), MIN(a.y, b.y), MAX(a.x - b.x, b.x - a.x), MAX(a.y - b.y, b.y - a.y)};
}

static void check_route(const Drawn *drawn, const Route *route, Room room) {
  const Layout *layout = &drawn->layout;
  Box from = layout->blocks[route->edge->from->id], to = layout->blocks[route->edge->to->id];
  Point first = route->points.items[0], last = VECTOR_LAST(&route->points);
  assert_int_equal(first.y, from.y + from.height);
  assert_in_range(first.x, from.x + 1, from.x + from.width - 1);
  assert_int_equal(last.y, to.y);
  assert_in_range(last.x, to.x + 1, to.x + to.width - 1);
  for (uint32_t i = 1; i < route->points.count; i++) {
    Box part = segment(route, i);
    assert_true(i % 2 ? !part.width && part.height : part.width && !part.height);
    assert_true(route->back || route->points.items[i].y >= route->points.items[i - 1].y);
    assert_true(encloses((Box){0, 0, layout->width, layout->height}, part));
    for (uint32_t j = 0; j < drawn->function->blocks.count; j++) {
      Box clear = layout->blocks[j];
      clear.width += room.beside;
      if (!part.height) clear.y -= room.above, clear.height += room.above + room.below;
      assert_false(overlap(clear, part));
    }
  }
}

static void check(const Drawn *drawn, Room room) {
  const Layout *layout = &drawn->layout;
  const Loops *loops = &drawn->flow.loops;
  uint32_t edge_count = 0;
  for (uint32_t i = 0; i < drawn->function->blocks.count; i++) {
    const Block *block = drawn->function->blocks.items[i];
    Box box = layout->blocks[i];
    edge_count += block->successors.count;
    assert_true(encloses((Box){0, 0, layout->width, layout->height}, box));
    for (uint32_t j = 0; j < i; j++) assert_false(overlap(box, layout->blocks[j]));
    for (uint32_t j = 0; j < loops->all.count; j++)
      assert_true(loop_contains(loops, loops->all.items[j], block)
                      ? encloses(layout->loops[j].box, box)
                      : !overlap(layout->loops[j].box, box));
  }
  assert_int_equal(layout->routes.count, edge_count);
  for (uint32_t i = 0; i < edge_count; i++) check_route(drawn, &layout->routes.items[i], room);
}

static uint32_t count_crossings(const Layout *layout) {
  uint32_t count = 0;
  const Route *routes = layout->routes.items, *end = routes + layout->routes.count;
  for (const Route *a = routes; a < end; a++)
    for (const Route *b = routes; b < end; b++)
      for (uint32_t i = 2; a->edge->to != b->edge->to && i < a->points.count; i += 2)
        for (uint32_t j = 1; j < b->points.count; j += 2)
          count += overlap(segment(a, i), segment(b, j));
  return count;
}

static const Route *route_between(const Drawn *drawn, uint32_t from, uint32_t to) {
  const Route *route = drawn->layout.routes.items;
  while (route->edge->from->number != from || route->edge->to->number != to) route++;
  return route;
}

// Mostly near neighbours, with some far jumps, wide switches and blocks that nothing reaches.
static const char *random_shape(Fixture *fixture, uint32_t size) {
  Buffer shape = buffer_new(&fixture->arena);
  uint32_t backward = fixture_random(fixture, 4);
  for (uint32_t block = 0; block < size; block++) {
    uint32_t count = fixture_random(fixture, 25) ? fixture_random(fixture, 3) : size;
    BitSet targets = bitset_new(&fixture->arena, size);
    if (fixture_random(fixture, 8)) bitset_add(targets, (block + 1) % size);
    while (count--) {
      uint32_t reach = fixture_random(fixture, 6) ? 7 : size;
      bitset_add(targets, (block + 3 * size - backward + fixture_random(fixture, reach)) % size);
    }
    for (uint32_t i = bitset_next(targets, 0); i < size; i = bitset_next(targets, i + 1))
      buffer_format(&shape, "%u(%u) ", i, fixture_random(fixture, 20));
    buffer_add_char(&shape, ';');
  }
  return buffer_text(&shape).start;
}

static void generated_functions_keep_every_promise(void **state) {
  Fixture *fixture = *state;
  for (uint32_t round = 0; round < 600; round++) {
    Function *function = read_shape(
        fixture, random_shape(fixture, 1 + fixture_random(fixture, round % 30 ? 24 : 150)));
    const EdgeVector *edges = &function->entry->successors;
    if (edges->count && round % 3 == 0) edit_split_edge(function, edges->items[0]);
    Room room = round % 2 ? (Room){30, 20, 60} : (Room){0};
    Drawn drawn = draw_function(fixture, function, room);
    check(&drawn, room);
  }
}

static void the_hot_path_is_straight(void **state) {
  Drawn drawn = draw(*state, "1(1) 2(9);3;3;4(9) 5(1);6;6;;");
  const uint32_t hot[] = {0, 2, 3, 4, 6};
  for (size_t i = 1; i < COUNT_OF(hot); i++) {
    assert_true(route_between(&drawn, hot[i - 1], hot[i])->hot);
    assert_int_equal(route_between(&drawn, hot[i - 1], hot[i])->points.count, 2);
  }
  assert_false(route_between(&drawn, 0, 1)->hot);
}

static void the_hot_path_leads_to_a_hot_loop_however_unlikely(void **state) {
  Drawn drawn = draw(*state, "1(3) 2(5);1(99) 2(1);;");
  assert_true(route_between(&drawn, 0, 1)->hot && route_between(&drawn, 1, 1)->hot);
  assert_false(route_between(&drawn, 0, 2)->hot);
}

static void a_long_loop_does_not_hold_down_the_blocks_beside_it(void **state) {
  Drawn drawn = draw(*state, "1 9;2;3;4;5;6;7;8;1 11;10;11;;");
  Box upper = drawn.layout.blocks[9], lower = drawn.layout.blocks[10];
  assert_in_range(lower.y - upper.y - upper.height, 1, 120);
  assert_true(drawn.layout.loops[0].box.height > 600);
}

static void exits_are_below_their_loop(void **state) {
  Drawn drawn = draw(*state, "1;2 5;3;4;1 6;;;");
  Box loop = drawn.layout.loops[0].box;
  assert_true(drawn.layout.blocks[5].y > loop.y + loop.height);
  assert_true(route_between(&drawn, 4, 1)->back);
  assert_false(drawn.layout.loops[0].irreducible);
}

static void only_a_side_entry_that_can_be_reached_is_irreducible(void **state) {
  assert_true(draw(*state, "1 2;2;1 3;;").layout.loops[0].irreducible);
  assert_false(draw(*state, "1;2;1 3;;2;").layout.loops[0].irreducible);
}

static void plain_shapes_have_no_crossings(void **state) {
  static const char *const SHAPES[] = {
      "1(9) 3(1);2(9) 4(1);3;4;;",                   // interleaved jumps
      "1(9) 5(1);2(9) 5(1);3(9) 5(1);4(9) 5(1);5;;", // early exits
      "1 2 3 4 5;6;3;6;6;6;;",                       // a switch with a fall-through
      "1;2 5;3;2 4;1 5;;",                           // nested loops
      "1;2 3;1 3;1 4;;",                             // two latches
  };
  for (size_t i = 0; i < COUNT_OF(SHAPES); i++) {
    Drawn drawn = draw(*state, SHAPES[i]);
    assert_int_equal(count_crossings(&drawn.layout), 0);
  }
  Drawn complete = draw(*state, "1 2 3;4 5 6;4 5 6;4 5 6;;;;");
  assert_true(count_crossings(&complete.layout) > 0);
}

static void early_exits_share_one_lane(void **state) {
  Fixture *fixture = *state;
  Buffer shape = buffer_new(&fixture->arena);
  for (uint32_t i = 1; i < 500; i++) buffer_format(&shape, "%u(999999) 500(1);", i);
  buffer_add(&shape, "500;;");
  assert_in_range(draw(fixture, buffer_text(&shape).start).layout.width, 1, 600);
}

static const char *row_of(Fixture *fixture, const char *line, uint32_t columns) {
  Function *function = fixture_read(
      fixture,
      string_format(&fixture->arena,
                    "---\nname: f\nbody: |\n  bb.0:\n    %%10:_(p0) = COPY $x0\n    %s\n", line));
  Row row = {.text = buffer_new(&fixture->arena)};
  row_start(&row, columns);
  row_add_instruction(&row, function->entry->last);
  row_add_memory(&row, function->entry->last);
  return buffer_text(&row.text).start;
}

static void rows_drop_noise_and_are_cut_between_characters(void **state) {
  const char *load = "%1:_(s32) = G_LOAD %10(p0) :: (load (s32) from %ir.p, align 8)";
  assert_string_equal(row_of(*state, load, 64), " %1:_(s32) = G_LOAD  %10  from %ir.p");
  assert_string_equal(row_of(*state, load, 24), " %1:_(s32) = G_LOAD  %10");
  assert_string_equal(row_of(*state, load, 23), " %1:_(s32) = G_LOAD …");
  const char *call = "BL @\"größe\", csr_aarch64_aapcs, implicit-def $lr, debug-location !7";
  assert_string_equal(row_of(*state, call, 64), "BL @\"größe\"");
  assert_string_equal(row_of(*state, call, 9), "BL @\"grö…");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(generated_functions_keep_every_promise),
      TEST(the_hot_path_is_straight),
      TEST(the_hot_path_leads_to_a_hot_loop_however_unlikely),
      TEST(a_long_loop_does_not_hold_down_the_blocks_beside_it),
      TEST(exits_are_below_their_loop),
      TEST(only_a_side_entry_that_can_be_reached_is_irreducible),
      TEST(plain_shapes_have_no_crossings),
      TEST(early_exits_share_one_lane),
      TEST(rows_drop_noise_and_are_cut_between_characters),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
