// Tells what a text is when it holds no MIR, and which target a text is for.
#include "base/buffer.h"
#include "mir/forms/forms.h"
#include "mir/words.h"

enum { BYTES_SEARCHED = 64 << 10 };

static Text opening_of(Text text) { return (Text){text.start, MIN(text.length, BYTES_SEARCHED)}; }

static Foreign kind_of_line(Text line) {
  if (starts_with_any(line, "define |declare |target triple|target datalayout|; ModuleID") ||
      (starts_with_any(line, "%|@") && text_find(line, " = ")))
    return FOREIGN_IR;
  if (starts_with_any(line, ".text|.file|.globl|.section|.p2align|.cfi_|.type|.LBB|jumpr |{ jumpr|"
                            "mov |fmov |ldr |str |stp |add |fadd |cmp |movl |movq |push|addi ") ||
      text_is(line, "ret") || text_is(line, "retq"))
    return FOREIGN_ASSEMBLY;
  bool is_c = starts_with_any(line, "#include|#define|typedef ") ||
              (text_find(line, "(") && find_any(line, ") {|){|);|; }")) ||
              (starts_with_any(line, "return ") && ends_with(line, ';'));
  return is_c ? FOREIGN_C : FOREIGN_NONE;
}

void forms_name_foreign(Module *module) {
  Context *context = module->arena->context;
  if (module->ir.start)
    fail(context, PL_BAD_INPUT, text_end(module->text),
         "the file ends before its first machine function; it may be cut off");
  if (text_find(module->text, "*** IR Dump "))
    fail(context, PL_BAD_INPUT, module->text.start,
         "this log has no dump of machine code; it may be cut off, or come from opt and not llc");
  bool empty = true;
  for (Text rest = opening_of(module->text); rest.length && !module->foreign;) {
    Text line = take_line(&rest);
    empty &= !line.length;
    module->foreign = kind_of_line(line);
  }
  if (!module->foreign)
    fail(context, PL_BAD_INPUT, module->text.start,
         empty ? "the input is empty"
               : "there is no machine function here; Passlens reads what llc writes with "
                 "-stop-before, -print-before or -print-after-all");
}

static const char *target_of_triple(Arena *arena, Text triple) {
  static const char *const FAMILIES[][2] = {{"aarch64|arm64", "aarch64"},
                                            {"riscv", "riscv"},
                                            {"x86|i386|i486|i586|i686|amd64", "x86"},
                                            {"unknown", NULL}};
  if (!triple.start) return NULL;
  while (triple.length && strchr("= \"'", *triple.start)) triple.start++, triple.length--;
  for (unsigned i = 0; i < COUNT_OF(FAMILIES); i++)
    if (starts_with_any(triple, FAMILIES[i][0])) return FAMILIES[i][1];
  triple.length = strspn(triple.start, "abcdefghijklmnopqrstuvwxyz0123456789_");
  return triple.length ? string_from_text(arena, (Text){triple.start, MIN(triple.length, 20)})
                       : NULL;
}

// By the first register, class or opcode that only one target has.
static const char *target_of_code(Text code) {
  static const char *const SIGNS[][2] = {
      {"mips", " RetRA|$a0,|$a0\n|$a0_64"},
      {"aarch64", "RET_ReallyLR|$w0|$w1|$wzr|$xzr|$nzcv|:gpr64|:gpr32|(aarch64-"},
      {"hexagon", "intregs|doubleregs|predregs|:hvxvr| A2_| J2_| S2_| PS_jmpret"},
      {"riscv", " PseudoRET| PseudoCALL| PseudoBR|:gprb|:fprb|:gprnox0|(riscv-"},
      {"x86", ":gr32|:gr64|:gr8|$edi|$rdi|$eax|$rax|$ecx|$rcx|$xmm|$eflags"},
      {"amdgcn", "$vgpr|$sgpr|S_ENDPGM"},
      {"arm", "BX_RET|$cpsr|:rgpr|/* CC::al */"},
      {"powerpc", " BLR8 |:g8rc|:crrc"}};
  const char *target = NULL, *earliest = NULL;
  for (unsigned i = 0; i < COUNT_OF(SIGNS); i++) {
    const char *sign = find_any(code, SIGNS[i][1]);
    if (sign && (!earliest || sign < earliest)) earliest = sign, target = SIGNS[i][0];
  }
  return target;
}

// As in llc, -mtriple overrides the IR.
const char *forms_find_target(const Module *module, Text whole) {
  Arena *arena = module->arena;
  const FunctionSource *first = module->functions.items;
  if (first && first->form == FORM_RECORDING) return NULL;
  Text commands = text_before(opening_of(whole), "--- |");
  const char *target = target_of_triple(arena, text_after(commands, "-mtriple"));
  Text ir = first ? text_between(module->text.start, first->text.start) : whole;
  if (!target) target = target_of_triple(arena, text_after(ir, "target triple"));
  if (!target) target = target_of_triple(arena, text_after(commands, "--target="));
  if (!target && find_any(commands, "-march=hexagon|-march hexagon")) target = "hexagon";
  if (target || !first) return target;
  return target_of_code(opening_of(text_between(first->text.start, text_end(module->text))));
}
