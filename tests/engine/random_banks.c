#include "analysis/dominators.h"
#include "mir/read.h"
#include "targets/json/json_target.h"

#include "random_banks.h"

static Listed make_listed(Fixture *fixture, const MadeTarget *target, const Listed *first,
                          bool plain) {
  Listed listed = {.cost = fixture_random(fixture, 7),
                   .halved = !plain && !fixture_random(fixture, 4)};
  for (unsigned i = 0; i < OPERANDS; i++) {
    listed.banks[i] = fixture_random(fixture, target->bank_count);
    if (plain && first) listed.banks[i] |= first->banks[i];
  }
  return listed;
}

static void write_mapping(Buffer *json, unsigned operation, const Listed *listed) {
  buffer_format(json, ", {\"opcode\": \"OP%u\", \"cost\": %u, \"operands\": [", operation,
                listed->cost);
  for (unsigned i = 0; i < OPERANDS; i++) {
    char bank = (char)('a' + listed->banks[i]);
    buffer_add(json, i ? ", " : "");
    if (listed->halved)
      buffer_format(json,
                    "[{\"bank\": \"%c\", \"start\": 0, \"length\": 32}, {\"bank\": \"%c\", "
                    "\"start\": 32, \"length\": 32}]",
                    bank, bank);
    else
      buffer_format(json, "\"%c\"", bank);
  }
  buffer_add(json, "]}");
}

static void write_banks(Fixture *fixture, MadeTarget *target, Buffer *json) {
  buffer_add(json, "\"banks\": [");
  for (unsigned i = 0; i < target->bank_count; i++)
    buffer_format(json, "%s{\"name\": \"%c\", \"size\": 64, \"registers\": [\"%c0\"]}",
                  i ? ", " : "", 'a' + i, 'a' + i);
  const char *separator = "], \"copy_costs\": [";
  for (unsigned from = 0; from < target->bank_count; from++)
    for (unsigned to = 0; to < target->bank_count; to++) {
      if (from == to) continue;
      target->copy_costs[from][to] = 1 + fixture_random(fixture, 6);
      buffer_format(json, "%s{\"from\": \"%c\", \"to\": \"%c\", \"cost\": %u}", separator,
                    'a' + from, 'a' + to, target->copy_costs[from][to]);
      separator = ", ";
    }
}

MadeTarget make_target(Fixture *fixture, bool plain) {
  MadeTarget target = {.bank_count = plain ? 2 : 2 + fixture_random(fixture, 2)};
  target.loop_bank = fixture_random(fixture, target.bank_count);
  target.repairs_phi_inputs = fixture_random(fixture, 2);
  Buffer json = buffer_new(&fixture->arena);
  buffer_format(&json,
                "{\"format\": \"passlens-target\", \"version\": 1, \"name\": \"made\", "
                "\"repair_phi_inputs\": %s, ",
                target.repairs_phi_inputs ? "true" : "false");
  write_banks(fixture, &target, &json);
  buffer_format(&json,
                "], \"opcodes\": {\"LOOP\": {\"traits\": [\"terminator\", \"branch\"]}, \"RET\": "
                "{\"traits\": [\"terminator\", \"barrier\", \"return\"]}}, \"mappings\": "
                "[{\"opcode\": \"LOOP\", \"cost\": 0, \"operands\": [\"%c\"]}, "
                "{\"opcode\": \"G_BR\", \"cost\": 0, \"operands\": [\"a\"]}, {\"opcode\": \"RET\", "
                "\"cost\": 0, \"operands\": [\"a\"]}",
                'a' + target.loop_bank);
  for (unsigned operation = 0; operation < OPERATIONS; operation++) {
    Listed *listed = target.listed[operation];
    target.listed_count[operation] = 1 + fixture_random(fixture, plain ? 2 : MOST_LISTED);
    for (unsigned i = 0; i < target.listed_count[operation]; i++) {
      listed[i] = make_listed(fixture, &target, i ? listed : NULL, plain);
      write_mapping(&json, operation, &listed[i]);
    }
  }
  buffer_add(&json, "]}");
  target.json = buffer_text(&json).start;
  return target;
}

// Block N defines %N0 by a phi or from $a0, %N1 and %N2 by operations, and %N3 if it branches.
// The entry's number is 1, so that all of these are numbers.
static unsigned pick(Fixture *fixture, unsigned block, unsigned defined) {
  if (block > 1 && !fixture_random(fixture, 4)) return 10 + fixture_random(fixture, 3);
  return block * 10 + fixture_random(fixture, defined);
}

static void write_phi(Fixture *fixture, Buffer *text, unsigned block, unsigned count,
                      const unsigned *jumps) {
  const char *separator = "";
  buffer_format(text, "    %%%u0:_(s64) = G_PHI", block);
  for (unsigned from = 1; from <= count; from++) {
    if (from + 1 != block && jumps[from] != block) continue;
    buffer_format(text, "%s %%%u(s64), %%bb.%u", separator,
                  pick(fixture, from, jumps[from] ? 4 : 3), from);
    separator = ",";
  }
  buffer_add(text, "\n");
}

const char *make_function(Fixture *fixture, unsigned most_blocks) {
  unsigned count = 2 + fixture_random(fixture, most_blocks - 1);
  unsigned *jumps = NEW_ARRAY(&fixture->arena, unsigned, count + 1);
  for (unsigned block = 1; block < count; block++) {
    jumps[block] = 2 + fixture_random(fixture, count - 1);
    if (jumps[block] == block + 1) jumps[block] = 0;
  }
  Buffer text = buffer_new(&fixture->arena);
  buffer_add(&text, "---\nname: f\nlegalized: true\nbody: |\n");
  for (unsigned block = 1; block <= count; block++) {
    buffer_format(&text, "  bb.%u:\n", block);
    if (block < count)
      buffer_format(&text, "    successors: %%bb.%u(%u)", block + 1,
                    1 + fixture_random(fixture, 9));
    if (jumps[block])
      buffer_format(&text, ", %%bb.%u(%u)", jumps[block], 1 + fixture_random(fixture, 9));
    buffer_add(&text, block == 1 ? "\n    %10:_(s64) = COPY $a0\n" : "\n");
    if (block > 1) write_phi(fixture, &text, block, count, jumps);
    for (unsigned i = 1; i <= 2; i++) {
      unsigned left = pick(fixture, block, i), right = pick(fixture, block, i);
      buffer_format(&text, "    %%%u%u:_(s64) = OP%u %%%u, %%%u\n", block, i,
                    fixture_random(fixture, OPERATIONS), left, right);
    }
    if (jumps[block])
      buffer_format(&text, "    %%%u3:_(s64) = LOOP %%%u, %%bb.%u\n", block,
                    pick(fixture, block, 3), jumps[block]);
    if (block == count)
      buffer_format(&text, "    $b0 = COPY %%%u2(s64)\n    RET implicit $b0\n", block);
    else if (fixture_random(fixture, 2))
      buffer_format(&text, "    G_BR %%bb.%u\n", block + 1);
  }
  return buffer_text(&text).start;
}

typedef struct {
  Fixture *fixture;
  const char *target, *text;
  Function *function;
} Reading;

static void read_with_target(void *argument) {
  Reading *reading = argument;
  Fixture *fixture = reading->fixture;
  Module *module = NEW(&fixture->arena, Module);
  module_open(module, &fixture->arena, text_of(reading->text));
  Vocabulary *vocabulary = NEW(&fixture->arena, Vocabulary);
  *vocabulary = (Vocabulary){.arena = &fixture->arena, .tables = &fixture->tables};
  json_target_read(vocabulary, text_of(reading->target));
  reading->function = function_new(&fixture->journal, vocabulary, module, module->functions.items);
  function_read(reading->function);
}

Function *read_for_target(Fixture *fixture, const MadeTarget *target, const char *text) {
  Reading reading = {fixture, target->json, text, NULL};
  if (context_try(&fixture->context, read_with_target, &reading) != PL_OK)
    fail_msg("%s, in:\n%s", fixture->context.error.message, text);
  return reading.function;
}

static bool is_named(const Instruction *instruction, const char *start) {
  return text_starts_with(instruction->opcode->name, start);
}

const Listed *fitting_mapping(const MadeTarget *target, const Instruction *instruction) {
  unsigned operation = (unsigned)(instruction->opcode->name.start[2] - '0');
  const Listed *best = NULL;
  for (unsigned i = 0; i < target->listed_count[operation]; i++) {
    const Listed *listed = &target->listed[operation][i];
    bool fits = !best || listed->cost < best->cost;
    FOR_EACH_OPERAND (operand, instruction)
      fits &= made_bank(operand) == listed->banks[operand_index(operand)] &&
              type_bits(operand->reg->type) == (listed->halved ? 32 : 64);
    if (fits) best = listed;
  }
  if (!best) fail_msg("`%.*s` fits no mapping", TEXT_ARGS(instruction->text));
  return best;
}

static void check_use(const MadeTarget *target, const Dominators *tree, const Operand *use) {
  const Instruction *user = use->instruction, *definition = register_definition(use->reg);
  bool phi = instruction_is(user, TRAIT_PHI);
  const Block *block = phi ? use[1].block : user->block;
  assert_true(dominates(tree, definition->block, block));
  assert_true(phi || definition->block != block || definition->id < user->id);
  if (phi && target->repairs_phi_inputs &&
      !(is_named(definition, "LOOP") && definition->block == block))
    assert_int_equal(made_bank(use), made_bank(user->operands));
}

static void check_instruction(const MadeTarget *target, const Dominators *tree,
                              const Instruction *instruction) {
  const Instruction *previous = instruction_previous(instruction);
  if (previous && instruction_is(previous, TRAIT_TERMINATOR))
    assert_true(instruction_is(instruction, TRAIT_TERMINATOR));
  if (previous && instruction_is(instruction, TRAIT_PHI))
    assert_true(instruction_is(previous, TRAIT_PHI));
  FOR_EACH_OPERAND (operand, instruction) {
    if (operand->kind != OPERAND_VIRTUAL) continue;
    assert_non_null(operand->reg->class);
    assert_non_null(operand->reg->definitions.first);
    assert_ptr_equal(operand->reg->definitions.first, operand->reg->definitions.last);
    if (!operand_defines(operand)) check_use(target, tree, operand);
    if (is_named(instruction, "LOOP")) assert_int_equal(made_bank(operand), target->loop_bank);
  }
  if (is_named(instruction, "OP")) fitting_mapping(target, instruction);
}

typedef struct {
  uint64_t *values, *incoming; // by register id
  uint64_t halves[2];          // of all that the operations computed
  unsigned operations, branches;
} Machine;

static uint64_t value_at(const Machine *machine, const Instruction *instruction, uint32_t index) {
  const Operand *operand = &instruction->operands[index];
  return operand->kind == OPERAND_VIRTUAL ? machine->values[operand->reg->id] : 0x9e3779b97f4a7c15;
}

// Each half is computed alone, so that a broken-down operation gives the same.
static uint64_t operate(Machine *machine, const Instruction *instruction) {
  uint64_t left = value_at(machine, instruction, 1), right = value_at(machine, instruction, 2),
           result = 0;
  for (unsigned shift = 0; shift < type_bits(instruction->operands->reg->type); shift += 32) {
    uint32_t half = (uint32_t)(left >> shift) * 2654435761U + (uint32_t)(right >> shift) * 40503U +
                    (uint32_t)instruction->opcode->name.start[2];
    machine->halves[machine->operations % 2] = machine->halves[machine->operations % 2] * 31 + half;
    machine->operations++;
    result |= (uint64_t)half << shift;
  }
  return result;
}

// Returns the block that it branches to, or NULL.
static const Block *execute(Machine *machine, const Instruction *instruction) {
  const Operand *operands = instruction->operands;
  if (is_named(instruction, "G_BR")) return operands->block;
  if (!instruction->result_count) return NULL;
  uint64_t *result =
      operands->kind == OPERAND_VIRTUAL ? &machine->values[operands->reg->id] : &machine->halves[0];
  if (instruction_is(instruction, TRAIT_PHI)) {
    *result = machine->incoming[operands->reg->id];
  } else if (is_named(instruction, "OP")) {
    *result = operate(machine, instruction);
  } else if (is_named(instruction, "G_UNMERGE")) {
    *result = (uint32_t)value_at(machine, instruction, 2);
    machine->values[operands[1].reg->id] = value_at(machine, instruction, 2) >> 32;
  } else if (is_named(instruction, "G_MERGE")) {
    *result = value_at(machine, instruction, 1) | value_at(machine, instruction, 2) << 32;
  } else {
    *result = value_at(machine, instruction, 1) + is_named(instruction, "LOOP");
  }
  return is_named(instruction, "LOOP") && (*result >> 17) % 2 && machine->branches++ < 40
             ? operands[2].block
             : NULL;
}

// Follows the branches themselves, and holds the lists of successors against them.
static uint64_t outcome_of(Fixture *fixture, const Function *function) {
  Machine machine = {.values = NEW_ARRAY(&fixture->arena, uint64_t, function->registers.count),
                     .incoming = NEW_ARRAY(&fixture->arena, uint64_t, function->registers.count)};
  for (const Block *block = function->entry, *next; block->successors.count || block->first;
       block = next) {
    next = NULL;
    for (const Instruction *each = block->first; each && !next; each = each->next)
      next = execute(&machine, each);
    if (!block->successors.count) break;
    if (!next) next = block->next;
    assert_non_null(block_edge_to(block, next));
    FOR_EACH_INSTRUCTION (phi, next)
      for (uint32_t i = 1; instruction_is(phi, TRAIT_PHI) && i < phi->operand_count; i += 2)
        if (phi->operands[i + 1].block == block)
          machine.incoming[phi->operands->reg->id] = value_at(&machine, phi, i);
  }
  return machine.halves[0] * 3 + machine.halves[1];
}

void check_banks(Fixture *fixture, const MadeTarget *target, const Function *before,
                 const Function *after) {
  Order order = order_compute(&fixture->arena, after);
  Dominators tree = dominators_compute(&fixture->arena, after, &order);
  FOR_EACH_BLOCK (block, after)
    FOR_EACH_INSTRUCTION (instruction, block) check_instruction(target, &tree, instruction);
  assert_int_equal(outcome_of(fixture, before), outcome_of(fixture, after));
}
