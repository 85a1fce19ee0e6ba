// Chooses the plan's mappings by minimum cut.
//
// A move offers each instruction two of its mappings, and a cut picks for all at once. One move
// finds the optimum if no instruction has more than two, and if every cost is paid when two
// choices fall on different sides. Otherwise moves are repeated while they help, with each cost
// that a cut cannot express replaced by one that is no lower.
#include "regbank/plan.h"

#include "regbank/repair.h"

enum { MOST_ROUNDS = 8 };
#define ALWAYS UINT32_MAX
#define NEVER (UINT32_MAX - 1)

typedef struct {
  uint32_t node;       // ALWAYS if both options are the same
  uint32_t options[2]; // by side
} Offer;

// That a node falls on a side.
typedef struct {
  uint32_t node;
  CutSide side;
  bool holds_now;
} Event;

typedef struct {
  Plan *plan;
  const Function *function;
  Cut cut;
  Offer *offers; // by instruction id
  bool exact;
} Move;

static void charge(Move *move, Event a, Event b, Wide cost) {
  if (a.node == NEVER || b.node == NEVER || !cost) return;
  cost <<= TIE_BITS;
  if (a.node != ALWAYS && b.node != ALWAYS && a.side != b.side) {
    if (a.node != b.node)
      cut_add_link(&move->cut, a.node, b.node, a.side == CUT_SOURCE ? cost : 0,
                   a.side == CUT_SOURCE ? 0 : cost);
    return;
  }
  move->exact &= a.node == ALWAYS || b.node == ALWAYS || a.node == b.node;
  Event alone = a.node == ALWAYS || (b.node != ALWAYS && a.holds_now) ? b : a;
  if (alone.node != ALWAYS) cut_add_cost(&move->cut, alone.node, alone.side, cost);
}

static Event event_of(const Move *move, uint32_t instruction, bool on_source, bool on_sink) {
  if (on_source == on_sink) return (Event){.node = on_source ? ALWAYS : NEVER};
  const Offer *offer = &move->offers[instruction];
  return (Event){offer->node, on_sink,
                 offer->options[on_sink] == move->plan->choices[instruction].chosen};
}

static Event wants_whole(const Move *move, const Demand *demand, const Bank *bank) {
  uint32_t id = demand->operand->instruction->id;
  bool wants[2];
  for (int side = 0; side < 2; side++) {
    ValueMapping wanted = plan_wanted(move->plan, demand->operand, move->offers[id].options[side]);
    wants[side] = wanted.bank == bank && !wanted.breakdown;
  }
  return event_of(move, id, wants[0], wants[1]);
}

// One more node stands for "the value is on `to` after its definition". Either the definition pays
// for that, or each use pays for its lack.
static void charge_copies(Move *move, const Value *value, Event at_home, const Bank *home,
                          const Bank *to) {
  uint32_t cost = copy_cost(move->plan->target, home, to);
  Wide at_most = 0;
  for (const Demand *demand = value->demands; demand; demand = demand->next)
    if (wants_whole(move, demand, to).node != NEVER) at_most += (Wide)demand->frequency + 1;
  if (!at_most) return;
  Event lacking = at_home;
  if (value->frequency != NOWHERE && at_most > (Wide)value->frequency + 1) {
    lacking = (Event){cut_add_node(&move->cut), home->index > to->index, true};
    charge(move, at_home, (Event){lacking.node, !lacking.side, false},
           plan_price(cost, value->frequency));
  }
  for (const Demand *demand = value->demands; demand; demand = demand->next)
    charge(move, lacking, wants_whole(move, demand, to), plan_price(cost, demand->frequency));
}

static void charge_breakdowns(Move *move, const Value *value, Event at_home, const Bank *home) {
  for (const Demand *demand = value->demands; demand; demand = demand->next) {
    uint32_t id = demand->operand->instruction->id;
    const Offer *offer = &move->offers[id];
    for (int side = 0; side < (offer->node == ALWAYS ? 1 : 2); side++) {
      ValueMapping wanted = plan_wanted(move->plan, demand->operand, offer->options[side]);
      if (wanted.breakdown)
        charge(move, at_home, event_of(move, id, !side, side || offer->node == ALWAYS),
               plan_price(repair_cost(move->plan->target, home, wanted, false),
                          demand->breakdown_frequency));
    }
  }
}

static void charge_value(Move *move, const Value *value) {
  const Target *target = move->plan->target;
  uint32_t id = value->definition ? value->definition->instruction->id : 0;
  const Bank *homes[2] = {plan_home(move->plan, value, move->offers[id].options[0]),
                          plan_home(move->plan, value, move->offers[id].options[1])};
  for (int side = 0; homes[0] && homes[1] && side < (homes[0] == homes[1] ? 1 : 2); side++) {
    const Bank *home = homes[side];
    Event at_home = event_of(move, id, homes[0] == home, homes[1] == home);
    for (const Bank *to = target->banks; to < target->banks + target->bank_count; to++)
      if (to != home) charge_copies(move, value, at_home, home, to);
    if (target->described) charge_breakdowns(move, value, at_home, home);
  }
}

// The mapping that is first to have an operand on an earlier bank takes the source's side.
static bool comes_first(const Instruction *instruction, const Mapping *a, const Mapping *b) {
  for (uint32_t i = 0; i < instruction->operand_count; i++) {
    const Bank *first = a->operands[i].bank, *second = b->operands[i].bank;
    if (first && second && first != second) return first->index < second->index;
  }
  return true;
}

// The moves go through the banks, and then through the places in the lists of mappings.
static uint32_t propose(const Plan *plan, const Choice *choice, uint32_t number) {
  uint32_t banks = plan->target->bank_count;
  if (choice->count == 2) return !choice->chosen;
  if (number >= banks) return (number - banks) % choice->count;
  for (uint32_t i = 0; i < choice->count; i++)
    if (choice->options[i].operands->bank == &plan->target->banks[number]) return i;
  return choice->chosen;
}

static void make_offer(Move *move, uint32_t id, uint32_t number) {
  const Choice *choice = &move->plan->choices[id];
  uint32_t now = choice->chosen, other = propose(move->plan, choice, number);
  Offer *offer = &move->offers[id];
  *offer = (Offer){ALWAYS, {now, other}};
  move->exact &= choice->count == 2;
  if (now == other) return;
  offer->node = cut_add_node(&move->cut);
  if (!comes_first(move->function->instructions.items[id], &choice->options[now],
                   &choice->options[other]))
    *offer = (Offer){offer->node, {other, now}};
  for (int side = 0; side < 2; side++)
    cut_add_cost(&move->cut, offer->node, side,
                 (choice->costs[offer->options[side]] << TIE_BITS) + (offer->options[side] != 0));
}

static void swap_choices(Move *move, uint32_t *others) {
  for (uint32_t i = 0; i < move->plan->open.count; i++) {
    Choice *choice = &move->plan->choices[move->plan->open.items[i]];
    uint32_t other = others[i];
    others[i] = choice->chosen;
    choice->chosen = other;
  }
}

// Keeps the cut's answer if it is cheaper.
static bool try_move(Move *move, uint32_t number, uint32_t *answer) {
  Plan *plan = move->plan;
  cut_clear(&move->cut);
  for (uint32_t i = 0; i < plan->open.count; i++) make_offer(move, plan->open.items[i], number);
  for (uint32_t i = 0; i < plan->value_count; i++)
    if (plan->values[i].demands) charge_value(move, &plan->values[i]);
  cut_solve(&move->cut);
  for (uint32_t i = 0; i < plan->open.count; i++) {
    const Offer *offer = &move->offers[plan->open.items[i]];
    answer[i] = offer->options[offer->node == ALWAYS ? 0 : cut_side(&move->cut, offer->node)];
  }
  swap_choices(move, answer);
  Wide cost = plan_total(plan);
  bool cheaper = cost < plan->cost;
  if (!cheaper) swap_choices(move, answer);
  plan->cost = cheaper ? cost : plan_total(plan);
  return cheaper;
}

void plan_solve(Plan *plan, const Function *function) {
  plan->cost = plan_total(plan);
  plan->proven = true;
  if (!plan->cost || !plan->open.count) return;
  Move move = {plan, function, cut_new(plan->arena),
               NEW_ARRAY(plan->arena, Offer, plan->choice_count), true};
  uint32_t *answer = NEW_ARRAY(plan->arena, uint32_t, plan->open.count), most_options = 0;
  for (uint32_t i = 0; i < plan->choice_count; i++) {
    move.offers[i].node = ALWAYS;
    most_options = MAX(most_options, plan->choices[i].count);
  }
  try_move(&move, 0, answer);
  plan->proven = move.exact;
  for (uint32_t round = 0, helped = !plan->proven; helped && round < MOST_ROUNDS; round++) {
    helped = false;
    for (uint32_t number = 0; number < plan->target->bank_count + most_options; number++)
      helped |= try_move(&move, number, answer);
  }
}
