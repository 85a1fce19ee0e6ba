// "Why this fmov?": a crossing, and the chain of decisions behind it.
#include "regbank/questions.h"

#include "base/bitset.h"
#include "step/asked.h"
#include "step/words.h"

enum { MOST_LINKS = 40 };

static void add_link(Json links, uint32_t step, const Instruction *instruction, const char *name,
                     const char *sentence) {
  Json link = json_add_object(links, NULL);
  json_add_integer(link, "step", step);
  json_add_string(link, "sentence", sentence);
  json_add_integer(link, "block", instruction->block->number);
  json_add_integer(link, "instruction", instruction->id);
  json_add_string(link, "register", name);
}

static const Decision *decision_of(const Selector *selector, const Instruction *instruction) {
  return instruction && !instruction->added ? selector->mapped[instruction->id].decision : NULL;
}

// Says why the register is on its bank, then why the register that this rests on is, and so on.
static void add_causes(Selector *selector, Json links, const Register *reg, BitSet told) {
  Arena *arena = links.arena;
  for (uint32_t count = 0; reg && reg->class && !bitset_has(told, reg->id) && count < MOST_LINKS;
       count++) {
    bitset_add(told, reg->id);
    Assignment assignment = selector->assignments.items[reg->id];
    const Decision *decision = decision_of(selector, assignment.instruction);
    const Instruction *by = decision ? decision->instruction : register_definition(reg);
    const Bank *bank = register_bank(selector->target, reg);
    if (!by || !bank) return;
    const char *name = words_register(arena, reg), *cause;
    if (!decision)
      cause = assignment.pinned ? "because you pinned it there" : "as the input gives it";
    else
      cause = string_format(arena, "where %s %s it, because %s", words_instruction(arena, by),
                            by == register_definition(reg) ? "puts" : "wants",
                            explain_reason(selector, decision, arena));
    add_link(links, assignment.step, by, name,
             string_format(arena, "%s is on %s, %s.", name, bank->label, cause));
    bool by_rule =
        decision && decision->mode != MODE_OPTIMAL && decision->chosen == decision->candidates;
    reg = by_rule ? decision->chosen->mapping.follows : NULL;
  }
}

static const char *purpose_of(Selector *selector, Arena *arena, const Crossing *crossing) {
  const Instruction *served = crossing->served->instruction;
  const Decision *decision = decision_of(selector, served);
  if (crossing->kind == CROSSING_PHI)
    return string_format(arena, "on the edge from bb.%u into %s", crossing->source[1].block->number,
                         words_instruction(arena, served));
  if (served == crossing->source->instruction)
    return string_format(arena, "in %s", words_instruction(arena, served));
  bool result = operand_defines(crossing->served);
  const char *purpose = string_format(arena, "in a repair %s %s", result ? "after" : "for",
                                      words_instruction(arena, served));
  const Mapping *mapping = decision ? &decision->chosen->mapping : NULL;
  if (!mapping || instruction_is(served, TRAIT_PHI) ||
      mapping->operands[mapping->subject].bank !=
          mapping->operands[operand_index(crossing->served)].bank)
    return purpose;
  return string_format(arena, "%s, which works on %s because %s", purpose,
                       (result ? crossing->from : crossing->to)->label,
                       explain_reason(selector, decision, arena));
}

void regbank_answer_why(void *state, JsonValue question, Json answer) {
  Selector *selector = state;
  const Function *function = selector->function;
  const Instruction *instruction =
      asked_instruction(function, json_member(question, "instruction"));
  JsonValue index = json_member(question, "operand");
  const Operand *source =
      &instruction->operands[json_integer(index, 0, (int64_t)instruction->operand_count - 1)];
  Crossing crossing;
  if (instruction->presence != PRESENT || !crossing_at(selector, source, &crossing))
    json_reject(index, "is no crossing at this step");
  Json links = json_add_array(answer, "links");
  const char *name = crossing_name(answer.arena, crossing.reg, crossing.served);
  add_link(links, crossing_step(selector, source), instruction, name,
           string_format(answer.arena, "%s crosses from %s to %s %s.", name, crossing.from->label,
                         crossing.to->label, purpose_of(selector, answer.arena, &crossing)));
  BitSet told = bitset_new(answer.arena, function->registers.count);
  add_causes(selector, links, crossing.reg, told);
  const Instruction *served = crossing.served->instruction;
  if ((served == instruction || instruction_is(served, TRAIT_PHI)) &&
      served->operands->kind == OPERAND_VIRTUAL)
    add_causes(selector, links, served->operands->reg, told);
}
