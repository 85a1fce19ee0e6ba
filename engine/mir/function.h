// One machine function, whichever form it was read from.
//
// Invariants:
// - Blocks, instructions and registers never move, and their ids are dense and never reused.
// - Nothing is unlinked. What a pass adds is PENDING before its step, and what it deletes is ERASED
//   after it, so the lists hold all that ever exists and a picture can keep room for it.
// - Use and definition lists hold the operands of PRESENT instructions only.
// - All changes go through mir/edit.h, which journals them.
#pragma once

#include "base/journal.h"
#include "mir/module.h"
#include "mir/type.h"
#include "mir/vocabulary.h"
#include "mir/yaml.h"

typedef struct Block Block;
typedef struct Instruction Instruction;
typedef struct Operand Operand;

typedef enum { PRESENT, PENDING, ERASED } Presence;

typedef struct {
  Operand *first, *last;
} OperandList;

// A virtual register.
typedef struct {
  uint32_t id;                   // llc's own index: by the registers: list, then by first mention
  Type type;                     // not valid once instructions are selected
  Text name;                     // the user's number or name, without the %
  Text type_text;                // as the user spelled it
  Symbol *class;                 // its class or bank; NULL for `_`
  Text listed_class;             // where the registers: list gives the class, if it does
  OperandList definitions, uses; // in the order in which they were read or added
} Register;

typedef enum {
  OPERAND_VIRTUAL,
  OPERAND_PHYSICAL,
  OPERAND_NO_REGISTER, // $noreg
  OPERAND_IMMEDIATE,   // 8
  OPERAND_CONSTANT,    // i64 8; `value` has the low 64 bits
  OPERAND_BLOCK,       // %bb.2
  OPERAND_STACK,       // %stack.0; `value` is the id
  OPERAND_FIXED_STACK, // %fixed-stack.0; likewise
  OPERAND_REGISTER_MASK,
  OPERAND_OTHER, // anything else, known by its text: @global, intpred(eq), intrinsic(...),
                 // %subreg.x
} OperandKind;

typedef enum {
  OPERAND_DEFINES = 1 << 0,
  OPERAND_IMPLICIT = 1 << 1,
  OPERAND_UNDEF = 1 << 2,
  OPERAND_DEAD = 1 << 3,
  OPERAND_KILLED = 1 << 4,
  OPERAND_EARLY_CLOBBER = 1 << 5,
  OPERAND_TIED = 1 << 6,
  OPERAND_SHOWS_CLASS = 1 << 7, // the text has :class
  OPERAND_SHOWS_TYPE = 1 << 8,  // the text has (type)
  OPERAND_KILL_CLEARED = 1 << 9,
} OperandFlag;

struct Operand {
  Text text; // as it was read, flags and all
  union {
    Register *reg;
    Symbol *physical;
    Block *block;
    int64_t value;
  };
  Symbol *subregister;
  Instruction *instruction;
  Operand *previous, *next; // among its register's uses or definitions
  uint16_t flags;
  uint8_t kind;
  uint8_t name_offset;  // of a register's % or $ in `text`
  uint32_t tail_offset; // of what follows a register's name, subregister and class
};

struct Instruction {
  uint32_t id;
  uint8_t presence;
  bool added; // by a pass
  uint32_t operand_count;
  uint32_t result_count; // how many operands stand before the =
  Operand *operands;
  Symbol *opcode;
  Text text;   // without indentation, comment or a dump's slot index
  Text name;   // the opcode within `text`
  Text memory; // what follows the ::
  Block *block;
  Instruction *previous, *next;
};

enum { PROBABILITY_BITS = 31 };
#define PROBABILITY_ONE (1U << PROBABILITY_BITS)

typedef struct {
  Block *from, *to;
  uint32_t probability; // out of PROBABILITY_ONE
} Edge;

typedef VECTOR(Edge *) EdgeVector;

struct Block {
  uint32_t id;     // the position in the input; added blocks follow
  uint32_t number; // the user's N in bb.N
  uint8_t presence;
  bool added;
  bool successors_changed;
  Text label;             // all of "bb.2.loop (align 16):"
  Text name;              // "loop"
  Text attributes;        // "align 16"
  Text successors_text;   // the successors: line, if there is one
  Text liveins;           // what follows liveins:
  const char *header_end; // where the last of those lines ends
  EdgeVector successors, predecessors;
  Instruction *first, *last;
  Block *previous, *next; // in layout order
};

typedef struct {
  Arena *arena;
  Journal *journal;
  Vocabulary *vocabulary;
  Module *module;
  const FunctionSource *source;
  YamlFields fields;                  // the document's keys
  const char *property;               // a key that the pass makes true, such as "regBankSelected"
  Block *entry;                       // NULL if the body is empty
  VECTOR(Block *) blocks;             // by id
  VECTOR(Instruction *) instructions; // by id
  VECTOR(Register *) registers;       // by id
  uint32_t read_register_count;       // those after it were added by a pass
  // What the user's numbers and names stand for.
  VECTOR(Register *) registers_by_number;
  Map registers_by_name, blocks_by_number;
  uint64_t next_register_number, next_block_number;
} Function;

static inline Block *present_block(Block *block) {
  while (block && block->presence != PRESENT) block = block->next;
  return block;
}

static inline Instruction *present_instruction(Instruction *instruction) {
  while (instruction && instruction->presence != PRESENT) instruction = instruction->next;
  return instruction;
}

static inline Instruction *block_first(const Block *block) {
  return present_instruction(block->first);
}
static inline Instruction *instruction_next(const Instruction *instruction) {
  return present_instruction(instruction->next);
}
Instruction *block_last(const Block *block);
Instruction *instruction_previous(const Instruction *instruction);

// These see what is PRESENT. The current instruction may be erased meanwhile; a use may not change.
#define FOR_EACH_BLOCK(each, function)                                                             \
  for (Block *each = (function)->entry; (each); (each) = present_block((each)->next))
#define FOR_EACH_INSTRUCTION(each, block)                                                          \
  for (Instruction *each = block_first(block); (each); (each) = instruction_next(each))
#define FOR_EACH_OPERAND(each, instruction)                                                        \
  for (Operand *each = (instruction)->operands;                                                    \
       (each) < (instruction)->operands + (instruction)->operand_count; (each)++)
#define FOR_EACH_USE(each, reg)                                                                    \
  for (Operand *each = (reg)->uses.first; (each); (each) = (each)->next)
#define FOR_EACH_DEFINITION(each, reg)                                                             \
  for (Operand *each = (reg)->definitions.first; (each); (each) = (each)->next)

// Whether it has any of the traits.
static inline bool instruction_is(const Instruction *instruction, uint32_t traits) {
  return instruction->opcode->traits & traits;
}
static inline bool operand_defines(const Operand *operand) {
  return operand->flags & OPERAND_DEFINES;
}
static inline bool operand_is_register(const Operand *operand) {
  return operand->kind == OPERAND_VIRTUAL || operand->kind == OPERAND_PHYSICAL;
}
static inline uint32_t operand_index(const Operand *operand) {
  return (uint32_t)(operand - operand->instruction->operands);
}

// Its first definition, or NULL.
static inline Instruction *register_definition(const Register *reg) {
  return reg->definitions.first ? reg->definitions.first->instruction : NULL;
}

// Models MachineBasicBlock::getFirstTerminator. NULL if the block has none.
Instruction *block_first_terminator(const Block *block);
// NULL if the block has only phis.
Instruction *block_first_non_phi(const Block *block);
// NULL if `to` is no successor of `from`.
Edge *block_edge_to(const Block *from, const Block *to);

// By what the user calls it: "%7" or "7", "%bb.2", "bb.2" or "2". NULL if there is none.
Register *function_find_register(const Function *function, Text name);
Block *function_find_block(const Function *function, Text name);

// Whether the document has `key: true`.
bool function_has_property(const Function *function, const char *key);
