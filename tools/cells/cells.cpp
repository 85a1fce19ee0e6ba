// Prints what LLVM's own Hexagon back end knows, for the conformance checks.
//
//   cells < FILE.mir   each function's name after a #, then the BitTracker cell of each register
//   cells opcodes      for each opcode: name, definitions, operand classes, implicit operands
#include "llvm/CodeGen/MIRParser/MIRParser.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/MachineModuleInfo.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

// Hexagon's headers are not installed, so its classes are called by their mangled names.
void makeEvaluator(
    void *, const void *registers, void *registerInfo, const void *instructions,
    void *function) asm("_ZN4llvm16HexagonEvaluatorC1ERKNS_19HexagonRegisterInfoERNS_"
                        "19MachineRegisterInfoERKNS_16HexagonInstrInfoERNS_"
                        "15MachineFunctionE");
void makeTracker(void *, void *evaluator, void *function) asm(
    "_ZN4llvm10BitTrackerC1ERKNS0_16MachineEvaluatorERNS_15MachineFunctionE");
void runTracker(void *) asm("_ZN4llvm10BitTracker3runEv");
void printCells(void *, raw_ostream &) asm("_ZNK4llvm10BitTracker11print_cellsERNS_11raw_ostreamE");
void destroyTracker(void *) asm("_ZN4llvm10BitTrackerD1Ev");

namespace {

// An operand without a class is "wide" if a constant extender can widen it, else "narrow".
void printOpcodes(const TargetMachine &machine) {
  const MCInstrInfo &info = *machine.getMCInstrInfo();
  const MCRegisterInfo &registers = *machine.getMCRegisterInfo();
  for (unsigned opcode = TargetOpcode::GENERIC_OP_END + 1; opcode < info.getNumOpcodes();
       opcode++) {
    const MCInstrDesc &desc = info.get(opcode);
    if (desc.isTerminator() || desc.isCall()) continue;
    outs() << info.getName(opcode) << '\t' << desc.getNumDefs() << '\t';
    for (auto [index, operand] : enumerate(desc.operands())) {
      bool wide = (desc.TSFlags >> 23 & 1) && (desc.TSFlags >> 25 & 7) == index;
      StringRef name = operand.RegClass >= 0
                           ? registers.getRegClassName(&registers.getRegClass(operand.RegClass))
                       : wide ? "wide"
                              : "narrow";
      outs() << (index ? " " : "") << name.lower();
    }
    outs() << '\t';
    for (MCPhysReg reg : desc.implicit_defs())
      outs() << ", implicit-def $" << StringRef(registers.getName(reg)).lower();
    for (MCPhysReg reg : desc.implicit_uses())
      outs() << ", implicit undef $" << StringRef(registers.getName(reg)).lower();
    outs() << '\n';
  }
}

// LLVM prints cells to standard error, whatever stream it is given.
void printFunction(MachineFunction &function) {
  alignas(16) char evaluator[4096], tracker[8192];
  const TargetSubtargetInfo &subtarget = function.getSubtarget();
  makeEvaluator(evaluator, subtarget.getRegisterInfo(), &function.getRegInfo(),
                subtarget.getInstrInfo(), &function);
  makeTracker(tracker, evaluator, &function);
  runTracker(tracker);
  errs() << "# " << function.getName() << '\n';
  printCells(tracker, errs());
  destroyTracker(tracker);
}

} // namespace

int main(int argc, char **) {
  LLVMInitializeHexagonTargetInfo();
  LLVMInitializeHexagonTarget();
  LLVMInitializeHexagonTargetMC();
  Triple triple("hexagon-unknown-linux-musl");
  std::string error;
  std::unique_ptr<TargetMachine> machine(
      TargetRegistry::lookupTarget(triple, error)
          ->createTargetMachine(triple, "", "", {}, std::nullopt));
  if (argc > 1) {
    printOpcodes(*machine);
    return 0;
  }
  LLVMContext context;
  SMDiagnostic diagnostic;
  auto parser = createMIRParserFromFile("-", diagnostic, context);
  auto module = parser ? parser->parseIRModule() : nullptr;
  if (!module) return 1;
  module->setDataLayout(machine->createDataLayout());
  MachineModuleInfo functions(machine.get());
  if (parser->parseMachineFunctions(*module, functions)) return 1;
  errs().SetBuffered();
  for (Function &each : *module)
    if (MachineFunction *function = functions.getMachineFunction(each)) printFunction(*function);
  errs().flush();
}
