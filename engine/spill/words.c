#include "spill/words.h"

#include "base/ratio.h"

const char *in_entries(Arena *arena, const Scene *scene, Wide amount) {
  return string_from_ratio(arena, amount, MAX(scene->entry_frequency, 1U));
}

Text choice_name(const char *names, unsigned index) {
  Text rest = text_of(names);
  while (index--) text_take(&rest, '|');
  return text_take(&rest, '|');
}

const char *border_name(Border border) { return border == BORDER_EXIT ? "exit" : "entry"; }

const char *value_name(int8_t value) {
  return value == VALUE_STACK ? "stack" : value == VALUE_REGISTER ? "register" : "undecided";
}

const char *candidate_name(Arena *arena, const Problem *problem) {
  if (problem->physical) return string_format(arena, "$%s", problem->physical);
  return problem->compact ? "the compact region" : "a register that calls clobber";
}

void write_bundles(Buffer *out, const uint32_t *bundles, uint32_t count, uint32_t most) {
  for (uint32_t i = 0; words_list_next(out, i, count, most); i++)
    buffer_format(out, "EB#%u", bundles[i]);
}

void write_outcome(Buffer *out, const Scene *scene, const Problem *problem,
                   const Outcome *outcome) {
  static const char *const REASONS[] = {
      [ENDING_NO_POSITIVE] = "no bundle wants a register",
      [ENDING_OUTBID] = "its static cost alone is no better than the best choice so far",
      [ENDING_OVER_BUDGET] = "growing the region used up its budget of 10,000 block visits",
      [ENDING_LABELLED] =
          "a block with interference starts with a label, before which no spill can go",
      [ENDING_ABANDONED] = "the recording ends without finishing it"};
  if (outcome->ending != ENDING_FINISHED) {
    buffer_format(out, "The allocator gives up on %s for %s: %s.",
                  candidate_name(out->arena, problem), problem->name, REASONS[outcome->ending]);
    return;
  }
  buffer_format(out, "%s is %s", problem->name,
                outcome->bundles.count ? "in a register across " : "on the stack in every bundle");
  write_bundles(out, outcome->bundles.items, outcome->bundles.count, 5);
  if (outcome->bundles.count)
    buffer_add(out, outcome->perfect ? ", which is every active bundle (a perfect result)"
                                     : ", and on the stack elsewhere");
  buffer_format(out, ", at a cost of %s.", in_entries(out->arena, scene, outcome->cost));
}

void add_entries(Json parent, const char *key, const Scene *scene, Wide amount) {
  json_add_string(parent, key, in_entries(parent.arena, scene, amount));
}

void add_spill_code(Json parent, const Scene *scene, const Outcome *outcome) {
  Json list = json_add_array(parent, "spill_code");
  for (uint32_t i = 0; i < outcome->items.count; i++) {
    const CostItem *item = &outcome->items.items[i];
    Json json = json_add_object(list, NULL);
    json_add_string(json, "kind", !item->block ? "penalty" : item->reload ? "reload" : "spill");
    if (item->block) json_add_integer(json, "block", item->block->number);
    if (item->instruction) json_add_integer(json, "instruction", item->instruction->id);
    json_add_bool(json, "after", item->after);
    json_add_integer(json, "bundle", item->bundle);
    json_add_bool(json, "static", item->fixed);
    add_entries(json, "cost", scene, item->cost);
    json_add_string(json, "reason", item->reason);
  }
}

// The bar's four lengths are in hundredths of the larger sum.
void add_bundle(Json json, const Network *network, uint32_t bundle) {
  const Node *node = &network->nodes[bundle];
  json_add_integer(json, "bundle", bundle);
  json_add_string(json, "state", value_name(node->value));
  json_add_bool(json, "forced", node->must_spill);
  json_add_bool(json, "queued", node->queued);
  Wide whole = MAX(MAX(node->bias[0] + node->pull[0], node->bias[1] + node->pull[1]), 1);
  if (node->must_spill) whole *= 4; // so that no finite pull looks a match for it
  Json bar = json_add_array(json, "bar");
  for (Side side = SIDE_STACK; side <= SIDE_REGISTER; side++) {
    bool endless = side == SIDE_STACK && node->must_spill;
    json_add_integer(bar, NULL, endless ? 100 : (int64_t)(node->bias[side] * 100 / whole));
    json_add_integer(bar, NULL, endless ? 0 : (int64_t)(node->pull[side] * 100 / whole));
  }
}

// Where a lead falls on a scale to 100, which is linear up to the threshold and logarithmic beyond.
static int64_t magnify(uint64_t lead, uint64_t threshold) {
  enum { AT_THRESHOLD = 25, PER_DOUBLING = 3, FURTHEST = 94 };
  if (lead <= threshold) return (int64_t)((Wide)lead * AT_THRESHOLD / threshold);
  return MIN(AT_THRESHOLD + PER_DOUBLING * (64 - __builtin_clzll(lead / threshold)), FURTHEST);
}

void add_weighing(Json json, const Scene *scene, const Network *network, uint32_t bundle) {
  const Node *node = &network->nodes[bundle];
  uint64_t sums[] = {network_sum(node, SIDE_STACK), network_sum(node, SIDE_REGISTER)};
  add_bundle(json, network, bundle);
  for (Side side = SIDE_STACK; side <= SIDE_REGISTER; side++) {
    Json pull = json_add_object(json, side == SIDE_STACK ? "stack" : "register");
    bool endless = side == SIDE_STACK && node->must_spill;
    json_add_string(pull, "bias", endless ? "∞" : in_entries(json.arena, scene, node->bias[side]));
    add_entries(pull, "neighbours", scene, node->pull[side]);
    json_add_string(pull, "sum", endless ? "∞" : in_entries(json.arena, scene, sums[side]));
    json_add_wide(pull, "raw", sums[side]);
  }
  uint64_t lead = MAX(sums[0], sums[1]) - MIN(sums[0], sums[1]);
  json_add_string(json, "lead", node->must_spill ? "∞" : in_entries(json.arena, scene, lead));
  json_add_integer(json, "gauge", magnify(lead, network->threshold) * (sums[0] > sums[1] ? -1 : 1));
  add_entries(json, "threshold", scene, network->threshold);
  Json links = json_add_array(json, "links");
  uint32_t count = 0;
  FOR_EACH_LINK (link, network, bundle) {
    if (count++ >= LISTED_BUNDLES) continue;
    Json each = json_add_object(links, NULL);
    uint32_t other = link_other_end(link, bundle);
    json_add_integer(each, "bundle", other);
    json_add_string(each, "state", value_name(network->nodes[other].value));
    add_entries(each, "weight", scene, link->weight);
  }
  json_add_integer(json, "link_count", count);
}

static const char *term_reason(const Placement *placement, const Term *term) {
  const Problem *problem = placement->problem;
  if (term->edited) return "you set it";
  if (term->link) return "live through, with nothing in the way";
  if (term->strong) return "no use here; counts double";
  if (!problem->range) return "as recorded";
  if (term->constraint == PREF_REG) return "the block uses the value";
  if (term->constraint == MUST_SPILL) return "the register is taken at the border";
  if (!range_use_at(problem->range, term->block, term->border))
    return "the register is taken in the block";
  return term->border == BORDER_EXIT ? "taken after the last use" : "taken before the first use";
}

void add_term(Json json, const Placement *placement, const Term *term) {
  const Scene *scene = placement->scene;
  json_add_integer(json, "block", scene->function->blocks.items[term->block]->number);
  json_add_indices(json, "bundles", scene->bundles.at[term->block] + term->border, 1 + term->link);
  if (!term->link) json_add_string(json, "border", border_name(term->border));
  json_add_text(json, "kind",
                term->link ? text_of("link") : choice_name(CONSTRAINT_NAMES, term->constraint));
  bool weighs = term->link || term->constraint == PREF_REG || term->constraint == PREF_SPILL;
  json_add_string(json, "weight",
                  term->constraint == MUST_SPILL
                      ? "∞"
                      : in_entries(json.arena, scene, weighs ? term_weight(scene, term) : 0));
  json_add_string(json, "reason", term_reason(placement, term));
}
