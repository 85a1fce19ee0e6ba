// What RegBankSelect needs from a target. Models LLVM 22's RegisterBankInfo.
#pragma once

#include "mir/function.h"

enum { MOST_BANKS = 8, MOST_PARTS = 16, MOST_COST = 65535 };
#define NO_COPY UINT32_MAX

typedef struct {
  Symbol *symbol;    // its name in MIR
  const char *label; // in sentences
  uint32_t size;     // of the widest value that it holds
  uint32_t index;
  bool flags_only; // no mapping puts a generic register there
} Bank;

typedef struct {
  uint32_t start, length; // in bits
  const Bank *bank;
} PartialMapping;

typedef VECTOR(PartialMapping) Breakdown;

typedef struct {
  const Bank *bank;           // of the value or its first part; NULL if the operand is not mapped
  const Breakdown *breakdown; // NULL if the value stays whole
} ValueMapping;

typedef struct {
  const char *name;
  const char *statement;
} Rule;

// Models InstructionMapping, and holds the reason for it.
typedef struct {
  const char *name;
  const char *fault;      // why it is not valid, or NULL
  ValueMapping *operands; // one for each of the instruction's
  uint32_t cost;
  bool moves;          // the instruction itself brings operand 1 to its result's bank
  bool overwrites;     // the result takes its bank whatever class it had
  uint8_t widens;      // the operand, if not 0, that the target extends afterwards
  uint8_t subject;     // the operand that the reason is about
  Symbol *replacement; // takes all parts of a breakdown; without one, the instruction is repeated
  const Rule *rule;
  const char *because;
  const Register *follows; // the reason rests on this register's bank
} Mapping;

typedef VECTOR(Mapping) Mappings;

// A fact that LLVM would read and the input lacks. It is taken to be false.
typedef struct {
  const char *text; // NULL if nothing was assumed
  Text key;         // for --assume KEY=VALUE
  bool about_type;  // the values are integer and float, rather than no and yes
} Assumption;

typedef struct Target Target;

// What a target's rules work with, for one function.
typedef struct {
  const Target *target;
  Function *function;
  Arena *arena; // for mappings and their reasons
  bool explains;
  const Map *facts; // from the key of each --assume to a bool
  Assumption assumption;
  void *notes; // the target's own; NULL at first
} Mapper;

struct Target {
  const char *name;
  Bank banks[MOST_BANKS];
  uint32_t bank_count;
  uint32_t copy_costs[MOST_BANKS][MOST_BANKS]; // from, to
  uint32_t breakdown_cost;                     // of a merge or an unmerge
  bool repairs_phi_inputs;
  // It comes from a file: its mappings' costs are real ones, and they cover physical registers.
  bool described;

  // Whether the pass maps the instruction at all.
  bool (*maps)(Mapper *mapper, const Instruction *instruction);
  // Models getInstrMapping.
  void (*map)(Mapper *mapper, const Instruction *instruction, Mapping *mapping);
  // Both are given a list that holds the default mapping. The first models
  // getInstrAlternativeMappings; the second adds all that the instruction selector accepts.
  void (*add_alternatives)(Mapper *mapper, const Instruction *instruction, Mappings *mappings);
  void (*add_choices)(Mapper *mapper, const Instruction *instruction, Mappings *mappings);
  // Models applyMappingImpl, for a mapping that widens an operand. Returns the new register.
  Register *(*widen)(Mapper *mapper, Operand *operand);
};

// Adds a bank, with copies to and from the others at a cost of 1.
const Bank *target_add_bank(Target *target, Vocabulary *vocabulary, Text name, uint32_t size);
// In either case. NULL if there is none.
const Bank *target_find_bank(const Target *target, Text name);

static inline uint32_t copy_cost(const Target *target, const Bank *from, const Bank *to) {
  return target->copy_costs[from->index][to->index];
}

const Bank *bank_from_tables(const Target *target, Symbol *symbol, unsigned field);

// These model getRegBank. A class's or a physical register's `meaning` is its bank.
static inline const Bank *register_bank(const Target *target, const Register *reg) {
  if (!reg->class) return NULL;
  return reg->class->meaning ? reg->class->meaning : bank_from_tables(target, reg->class, 1);
}

static inline const Bank *operand_bank(const Target *target, const Operand *operand) {
  if (operand->kind == OPERAND_VIRTUAL) return register_bank(target, operand->reg);
  if (operand->kind != OPERAND_PHYSICAL) return NULL;
  Symbol *physical = operand->physical;
  return physical->meaning ? physical->meaning : bank_from_tables(target, physical, 2);
}

static inline bool operand_is_typed(const Operand *operand) {
  return operand->kind == OPERAND_VIRTUAL && type_is_valid(operand->reg->type);
}

static inline bool is_bitcast(const Instruction *instruction) {
  return text_is(instruction->opcode->name, "G_BITCAST");
}

static inline uint32_t value_part_count(ValueMapping value) {
  return value.breakdown ? value.breakdown->count : 1;
}

static inline const Bank *value_part_bank(ValueMapping value, uint32_t part) {
  return value.breakdown ? value.breakdown->items[part].bank : value.bank;
}

// A mapping of no operand yet, at a cost of 1.
void mapping_begin(Mapper *mapper, const Instruction *instruction, Mapping *mapping);
// Appends a copy of the list's first mapping, with operands of its own.
Mapping *mappings_add_variant(Mapper *mapper, const Instruction *instruction, Mappings *mappings);

#define BECAUSE(mapper, mapping, ...)                                                              \
  ((mapper)->explains ? (void)((mapping)->because = string_format((mapper)->arena, __VA_ARGS__))   \
                      : (void)0)

// Models getInstrMappingImpl for copies, phis and REG_SEQUENCE: the result goes where the first
// operand that has a bank is. False if none has.
bool mapping_follow_operand(Mapper *mapper, const Instruction *instruction, Mapping *mapping);
// For G_ASSERT_ZEXT and its like, which RegBankSelect::assignInstr maps itself.
void mapping_follow_hint(Mapper *mapper, const Instruction *instruction, Mapping *mapping);

// These model the verifiers of ValueMapping and InstructionMapping. The first returns what is
// wrong, or NULL, and the second sets the mapping's fault.
const char *value_verify(Arena *arena, ValueMapping value, uint32_t bits);
void mapping_verify(Mapper *mapper, const Instruction *instruction, Mapping *mapping);

// What the user said of the fact, or NULL.
static inline const bool *mapper_fact(const Mapper *mapper, Text key) {
  return map_get(mapper->facts, key);
}
