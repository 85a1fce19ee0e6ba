// Models HexagonEvaluator's choice of what applies to an instruction, and the few questions that
// HexagonGenInsert asks of HexagonInstrInfo.
#include "targets/hexagon/rules.h"

#include "mir/ir.h"
#include "targets/hexagon/facts.h"
#include "targets/hexagon/semantics.h"

typedef enum { COPIED, SIGNED, UNSIGNED, PREDICATE, LOW_FIRST, HIGH_FIRST, SPECIAL_COUNT } Special;

struct HexagonRules {
  Arena *arena;
  JsonValue options;
  const Formula *special[SPECIAL_COUNT];
  const Symbol *predicates, *sequence;
};

typedef struct {
  InsertTarget target;
  const HexagonRules *rules;
  HexagonFacts facts;
  bool long_vectors; // HVX's have 128 bytes
} Hexagon;

// Kept in an opcode's symbol.
typedef struct {
  const Formula *formula;
  BranchKind branch;
  bool reads_memory, takes_slot;
} Opcode;

static const Opcode *opcode_named(Arena *arena, const Symbol *symbol) {
  Opcode *opcode = NEW(arena, Opcode);
  Text name = symbol->name;
  const char *formula = hexagon_formula(name);
  if (formula) opcode->formula = formula_parse(arena, formula);
  opcode->reads_memory = symbol->traits & TRAIT_LOAD && !text_starts_with(name, "CONST");
  opcode->takes_slot = text_is(name, "PS_fi");
  if (!text_skip(&name, "J2_jump")) return opcode;
  opcode->branch = !name.length            ? BRANCH_ALWAYS
                   : text_skip(&name, "t") ? BRANCH_IF_SET
                   : text_skip(&name, "f") ? BRANCH_IF_CLEAR
                                           : BRANCH_UNKNOWN;
  return opcode;
}

static const Opcode *opcode_of(const InsertTarget *target, const Instruction *instruction) {
  Symbol *symbol = instruction->opcode;
  if (!symbol->meaning)
    symbol->meaning = opcode_named(((const Hexagon *)target)->rules->arena, symbol);
  return symbol->meaning;
}

// Kept in the symbol of a class or a physical register.
typedef struct {
  uint32_t bits;
  bool is_vector;
} Size;

// The tables have HVX registers as they are with vectors of 64 bytes.
static uint32_t width(const InsertTarget *target, Symbol *symbol) {
  const Hexagon *hexagon = (const Hexagon *)target;
  if (!symbol->meaning) {
    uint64_t bits = 0;
    text_to_unsigned(table_field(symbol->row, 0), &bits);
    Size size = {(uint32_t)bits, bits > 64 || text_is(symbol->name, "hvxqr") ||
                                     text_is(table_field(symbol->row, 1), "hvxqr")};
    symbol->meaning = arena_copy(hexagon->rules->arena, &size, sizeof size);
  }
  const Size *size = symbol->meaning;
  return size->is_vector && hexagon->long_vectors ? 2 * size->bits : size->bits;
}

static bool takes_insert(const Symbol *class) {
  return text_is(class->name, "intregs") || text_is(class->name, "doubleregs");
}

static bool is_upper_half(Text subregister) {
  return subregister.length > 2 && text_end(subregister)[-1] == 'i';
}

// A global, a symbol, a block's address, a jump table or a pooled constant.
static bool is_address(const Operand *operand) {
  if (operand->kind != OPERAND_OTHER) return false;
  Text text = operand->text;
  if (text_skip(&text, "target-flags(")) text_take(&text, ')');
  text = text_trim(text);
  return text_starts_with(text, "@") || text_starts_with(text, "&") ||
         text_starts_with(text, "blockaddress") || text_starts_with(text, "%jump-table.") ||
         text_starts_with(text, "%const.");
}

// A REG_SEQUENCE names each half, by name or by LLVM's number for it.
static bool names_upper_half(const Operand *index) {
  return index->kind == OPERAND_IMMEDIATE
             ? index->value == 1 || index->value == 5 || index->value == 7
             : is_upper_half(index->text);
}

static void mean_copy(const Hexagon *hexagon, const Instruction *copy, Meaning *meaning) {
  Extension extension = {0};
  if (copy->operand_count > 1 && copy->operands[1].kind == OPERAND_PHYSICAL)
    extension = hexagon->facts.extensions[meaning->result->reg->id];
  if (extension.unknown) meaning->missing = MISSING_ARGUMENT;
  meaning->fact = extension.width;
  if (extension.width)
    meaning->formula = hexagon->rules->special[extension.is_signed ? SIGNED : UNSIGNED];
  else if (!meaning->formula)
    meaning->formula = hexagon->rules->special[COPIED];
}

static Meaning meaning_of(const InsertTarget *target, const Instruction *instruction) {
  const Hexagon *hexagon = (const Hexagon *)target;
  const HexagonRules *rules = hexagon->rules;
  const Opcode *opcode = opcode_of(target, instruction);
  if (!instruction->opcode->row.start) return (Meaning){.missing = MISSING_OPCODE};
  Meaning meaning = {.formula = opcode->formula};
  uint32_t results = 0;
  FOR_EACH_OPERAND (operand, instruction) {
    if (!opcode->reads_memory && is_address(operand)) return (Meaning){0};
    if (operand->kind == OPERAND_VIRTUAL && operand_defines(operand) && !results++)
      meaning.result = operand;
  }
  if (!results) return (Meaning){0};
  if (!opcode->formula && !opcode->reads_memory && results == 1 &&
      meaning.result->reg->class == rules->predicates)
    meaning.formula = rules->special[PREDICATE];
  else if (meaning.result != instruction->operands)
    return (Meaning){0};
  else if (instruction->opcode == rules->sequence && instruction->operand_count == 5)
    meaning.formula =
        rules->special[names_upper_half(&instruction->operands[2]) ? HIGH_FIRST : LOW_FIRST];
  if (instruction_is(instruction, TRAIT_COPY)) mean_copy(hexagon, instruction, &meaning);
  if (!meaning.formula || meaning.formula->operands_needed > instruction->operand_count)
    return (Meaning){0};
  if (opcode->takes_slot) {
    meaning.fact = hexagon_slot_alignment(&hexagon->facts, &instruction->operands[1]);
    if (!meaning.fact) meaning = (Meaning){.missing = MISSING_ALIGNMENT};
  }
  return meaning;
}

static BranchKind branch_kind(const InsertTarget *target, const Instruction *instruction) {
  return opcode_of(target, instruction)->branch;
}

// Models HexagonInstrInfo::isConstExtended, from the opcode's TSFlags.
static bool is_extended(const Instruction *instruction) {
  enum { EXTENDABLE = 23, EXTENDED = 24, OPERAND = 25, IS_SIGNED = 28, BITS = 29, FLAGS_FIELD = 3 };
  Text digits = table_field(instruction->opcode->row, FLAGS_FIELD);
  uint64_t flags = 0;
  for (size_t i = 0; i < digits.length; i++)
    flags = flags << 4 |
            (is_digit(digits.start[i]) ? digits.start[i] - '0' : digits.start[i] - 'a' + 10);
  uint32_t index = flags >> OPERAND & 7, bits = flags >> BITS & 31;
  if (flags >> EXTENDED & 1) return true;
  if (!(flags >> EXTENDABLE & 1) || index >= instruction->operand_count) return false;
  const Operand *operand = &instruction->operands[index];
  if (operand->kind != OPERAND_IMMEDIATE) return operand->kind == OPERAND_OTHER;
  uint32_t bias = flags >> IS_SIGNED & 1 ? (1U << bits) / 2 : 0;
  return ((uint32_t)operand->value + bias) >> bits;
}

// LLVM tests the range after zero extension, so no negative constant is small.
static bool is_small_constant(uint64_t value, uint32_t bits) {
  return bits == 32 ? value < 1 << 15 : bits <= 64 && !(value & ~0x7f0000007fULL);
}

// The option is NEW=KNOWN.
static void alias_opcode(Vocabulary *vocabulary, JsonValue option) {
  Text known = text_of(json_string(option)), name = text_take(&known, '=');
  const Symbol *like =
      name.length && known.length ? vocabulary_intern(vocabulary, SYMBOL_OPCODE, known) : NULL;
  if (!like || !like->row.start)
    json_reject(option, "must be like X9_new=A2_add, with an opcode of LLVM 22 after the =");
  Symbol *symbol = vocabulary_intern(vocabulary, SYMBOL_OPCODE, name);
  if (symbol->row.start) json_reject(option, "names an opcode that is known already");
  *symbol = (Symbol){symbol->name, like->row, like->traits, opcode_named(vocabulary->arena, like)};
}

const HexagonRules *hexagon_rules(Vocabulary *vocabulary, JsonValue options) {
  static const char *const SPECIAL[] = {"$1",          "sxt(own, fact)", "zxt(own, fact)",
                                        "zxt(own, 8)", "cat($1, $3)",    "cat($3, $1)"};
  HexagonRules *rules = NEW(vocabulary->arena, HexagonRules);
  *rules = (HexagonRules){
      .arena = vocabulary->arena,
      .options = options,
      .predicates = vocabulary_intern(vocabulary, SYMBOL_CLASS, text_of("predregs")),
      .sequence = vocabulary_intern(vocabulary, SYMBOL_OPCODE, text_of("REG_SEQUENCE"))};
  for (Special each = 0; each < SPECIAL_COUNT; each++)
    rules->special[each] = formula_parse(vocabulary->arena, SPECIAL[each]);
  FOR_EACH_ELEMENT (each, json_member(options, "opcode")) alias_opcode(vocabulary, each);
  return rules;
}

const InsertTarget *hexagon_target(const HexagonRules *rules, Function *function) {
  Hexagon *hexagon = NEW(function->arena, Hexagon);
  *hexagon = (Hexagon){{width, takes_insert, is_upper_half, meaning_of, branch_kind, is_extended,
                        is_small_constant, "S2_insert", "S2_insertp", "isub_lo"},
                       rules,
                       hexagon_facts(function, rules->options),
                       text_find(ir_target_features(function->module, function->source->name),
                                 "+hvx-length128b") != NULL};
  return &hexagon->target;
}
