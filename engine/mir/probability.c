#include "mir/probability.h"

// Shares `total` among the block's edges other than `except`, by their present weights.
static void share(Block *block, const Edge *except, uint32_t total) {
  uint64_t sum = 0;
  uint32_t count = block->successors.count - (except != NULL);
  for (uint32_t i = 0; i < block->successors.count; i++)
    if (block->successors.items[i] != except) sum += block->successors.items[i]->probability;
  for (uint32_t i = 0; count && i < block->successors.count; i++) {
    Edge *edge = block->successors.items[i];
    if (edge == except) continue;
    uint32_t part = sum ? probability_of(edge->probability, sum) : probability_of(1, count);
    edge->probability = (uint32_t)probability_scale(total, part);
  }
}

void probabilities_normalize(Block *block) { share(block, NULL, PROBABILITY_ONE); }

// Reads a decimal from 0 to 1; digits past the ninth are too small to count.
static bool read_probability(Text text, uint32_t *probability) {
  Text whole_digits = text_take(&text, '.');
  uint64_t part = 0, whole = 1;
  if (!whole_digits.length ? !text.length : !text_to_unsigned(whole_digits, &part) || part > 1)
    return false;
  for (size_t i = 0; i < text.length; i++) {
    if (!is_digit(text.start[i])) return false;
    if (i >= 9) continue;
    part = part * 10 + (uint64_t)(text.start[i] - '0');
    whole *= 10;
  }
  *probability = probability_of(part, whole);
  return part <= whole;
}

void probability_override(Function *function, const char *setting) {
  Context *context = function->arena->context;
  Text rest = text_of(setting), from_name = text_take(&rest, ':'), to_name = text_take(&rest, '=');
  uint32_t probability;
  if (!read_probability(rest, &probability))
    fail(context, PL_BAD_USAGE, NULL, "the probability `%s` must look like bb.1:bb.2=0.25",
         setting);
  Block *from = function_find_block(function, from_name),
        *to = function_find_block(function, to_name);
  Edge *edge = from && to ? block_edge_to(from, to) : NULL;
  if (!edge || from->successors.count < 2)
    fail(context, PL_BAD_USAGE, NULL,
         "%.*s has no branch from %.*s that can go to %.*s or elsewhere",
         TEXT_ARGS(function->source->name), TEXT_ARGS(from_name), TEXT_ARGS(to_name));
  edge->probability = probability;
  share(from, edge, PROBABILITY_ONE - probability);
}
