#include "mir/edit.h"

#include "mir/names.h"
#include "mir/read_instruction.h"

static OperandList *list_of(const Operand *operand) {
  return operand_defines(operand) ? &operand->reg->definitions : &operand->reg->uses;
}

static inline void link_operand(Journal *journal, Operand *operand) {
  OperandList *list = list_of(operand);
  Operand **link = list->last ? &list->last->next : &list->first;
  JOURNAL_SET(journal, operand->previous, list->last);
  JOURNAL_SET(journal, operand->next, NULL);
  JOURNAL_SET(journal, *link, operand);
  JOURNAL_SET(journal, list->last, operand);
}

static void unlink_operand(Journal *journal, Operand *operand) {
  OperandList *list = list_of(operand);
  Operand **forward = operand->previous ? &operand->previous->next : &list->first;
  Operand **backward = operand->next ? &operand->next->previous : &list->last;
  JOURNAL_SET(journal, *forward, operand->next);
  JOURNAL_SET(journal, *backward, operand->previous);
}

static inline void place(Journal *journal, Block *block, Instruction *before,
                         Instruction *instruction) {
  instruction->block = block;
  instruction->next = before;
  instruction->previous = before ? before->previous : block->last;
  *(instruction->previous ? &instruction->previous->next : &block->first) = instruction;
  *(before ? &before->previous : &block->last) = instruction;
  JOURNAL_SET(journal, instruction->presence, PRESENT);
  FOR_EACH_OPERAND (operand, instruction)
    if (operand->kind == OPERAND_VIRTUAL) link_operand(journal, operand);
}

void function_append(Block *block, Instruction *instruction) {
  place(&(Journal){.recording = false}, block, NULL, instruction);
}

static Edge *new_edge(Function *function, Block *from, Block *to) {
  Edge *edge = NEW(function->arena, Edge);
  *edge = (Edge){from, to, PROBABILITY_ONE};
  VECTOR_PUSH(function->arena, &from->successors, edge);
  return edge;
}

Edge *function_connect(Function *function, Block *from, Block *to) {
  Edge *edge = new_edge(function, from, to);
  VECTOR_PUSH(function->arena, &to->predecessors, edge);
  return edge;
}

static Text digits_of(Arena *arena, uint64_t number) {
  Buffer digits = buffer_new(arena);
  buffer_add_number(&digits, number);
  return buffer_text(&digits);
}

Register *edit_new_register(Function *function, Type type, Symbol *class) {
  Register *reg =
      names_register(function, digits_of(function->arena, function->next_register_number));
  reg->type = type;
  reg->class = class;
  if (type_is_valid(type)) {
    Buffer spelling = buffer_new(function->arena);
    type_print(type, &spelling);
    reg->type_text = buffer_text(&spelling);
  }
  return reg;
}

void edit_set_class(Function *function, Register *reg, Symbol *class) {
  JOURNAL_SET(function->journal, reg->class, class);
}

Instruction *edit_insert(Function *function, Block *block, Instruction *before, const char *format,
                         ...) {
  Buffer spelling = buffer_new(function->arena);
  va_list arguments;
  va_start(arguments, format);
  buffer_format_list(&spelling, format, arguments);
  va_end(arguments);
  Text line = buffer_text(&spelling);
  Operand room[8];
  Instruction *instruction =
      read_instruction(function, &line, &(OperandVector){room, 0, COUNT_OF(room)});
  instruction->added = true;
  place(function->journal, block, before, instruction);
  return instruction;
}

void edit_erase(Function *function, Instruction *instruction) {
  JOURNAL_SET(function->journal, instruction->presence, ERASED);
  FOR_EACH_OPERAND (operand, instruction)
    if (operand->kind == OPERAND_VIRTUAL) unlink_operand(function->journal, operand);
}

void edit_set_register(Function *function, Operand *operand, Register *reg) {
  unlink_operand(function->journal, operand);
  JOURNAL_SET(function->journal, operand->reg, reg);
  link_operand(function->journal, operand);
}

void edit_set_block(Function *function, Operand *operand, Block *block) {
  JOURNAL_SET(function->journal, operand->block, block);
}

void edit_clear_kills(Function *function, Register *reg) {
  FOR_EACH_USE (use, reg)
    if (use->flags & OPERAND_KILLED)
      JOURNAL_SET(function->journal, use->flags,
                  use->flags ^ (OPERAND_KILLED | OPERAND_KILL_CLEARED));
}

static void redirect(Function *function, Instruction *instruction, const Block *from, Block *to) {
  FOR_EACH_OPERAND (operand, instruction)
    if (operand->kind == OPERAND_BLOCK && operand->block == from)
      edit_set_block(function, operand, to);
}

Block *edit_split_edge(Function *function, Edge *edge) {
  Journal *journal = function->journal;
  Block *from = edge->from, *to = edge->to;
  Block *middle = names_block(function, digits_of(function->arena, function->next_block_number));
  middle->added = middle->successors_changed = true;
  middle->label = text_of(string_format(function->arena, "bb.%u:", middle->number));
  middle->liveins = to->liveins;
  names_place_block(function, middle, from);
  VECTOR_PUSH(function->arena, &middle->predecessors, edge);
  Edge *onward = new_edge(function, middle, to);
  for (uint32_t i = 0; i < to->predecessors.count; i++)
    if (to->predecessors.items[i] == edge) JOURNAL_SET(journal, to->predecessors.items[i], onward);
  JOURNAL_SET(journal, edge->to, middle);
  JOURNAL_SET(journal, middle->presence, PRESENT);
  JOURNAL_SET(journal, from->successors_changed, true);
  for (Instruction *branch = block_first_terminator(from); branch;
       branch = instruction_next(branch))
    redirect(function, branch, to, middle);
  for (Instruction *phi = block_first(to); phi && instruction_is(phi, TRAIT_PHI);
       phi = instruction_next(phi))
    redirect(function, phi, from, middle);
  return middle;
}
