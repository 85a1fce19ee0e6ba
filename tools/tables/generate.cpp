// Writes engine/targets/tables from the LLVM that it is linked with: `generate FOLDER`.
//
// Rows, with tabs between the fields (engine/base/table.h finds them):
//   class:NAME     size in bits, bank
//   opcode:NAME    traits, number of definitions, operand classes, TSFlags in hexadecimal
//   register:NAME  size in bits, smallest class, bank
// A field that does not apply is empty, and so is an operand that has no class.
#include "llvm/CodeGen/RegisterBank.h"
#include "llvm/CodeGen/RegisterBankInfo.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetRegisterInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"

#include <fstream>
#include <map>
#include <set>

using namespace llvm;

namespace {

struct TargetSpec {
  const char *name, *triple;
  bool controlFlowOnly; // no pass has rules for it; only its CFG is read
  bool targetFlags;
};

constexpr TargetSpec Targets[] = {
    {"aarch64", "aarch64-linux-gnu", false, false},
    {"hexagon", "hexagon-unknown-linux-musl", false, true},
    {"riscv", "riscv64-linux-gnu", true, false},
    {"x86", "x86_64-linux-gnu", true, false},
};

using Tables = std::map<std::string, std::set<std::string>>;

void addRow(std::set<std::string> &rows, ArrayRef<std::string> fields) {
  rows.insert(StringRef(join(fields, "\t")).rtrim('\t').str());
}

std::string traitsOf(const MCInstrDesc &desc, StringRef name) {
  const std::pair<bool, const char *> traits[] = {
      {desc.isPreISelOpcode(), "generic"},
      {name == "PHI" || name == "G_PHI", "phi"},
      {name == "COPY", "copy"},
      {name.starts_with("DBG_"), "debug"},
      {desc.isMetaInstruction(), "meta"},
      {desc.isTerminator(), "terminator"},
      {desc.isBranch(), "branch"},
      {desc.isIndirectBranch(), "indirect"},
      {desc.isBarrier(), "barrier"},
      {desc.isCall(), "call"},
      {desc.isReturn(), "return"},
      {desc.mayLoad(), "load"},
      {desc.mayStore(), "store"},
      {desc.hasUnmodeledSideEffects(), "effects"},
      {desc.mayRaiseFPException(), "fp-exception"},
  };
  std::vector<std::string> words;
  for (auto [holds, word] : traits)
    if (holds) words.emplace_back(word);
  return join(words, " ");
}

std::string className(const TargetRegisterInfo &registers, const TargetRegisterClass *of) {
  return of ? StringRef(registers.getRegClassName(of)).lower() : "";
}

std::string sizeOf(const TargetRegisterInfo &registers, const TargetRegisterClass &of) {
  return utostr(registers.getRegSizeInBits(of).getKnownMinValue());
}

std::string bankOf(const TargetSubtargetInfo &subtarget, const TargetRegisterClass &of) {
  const RegisterBankInfo *banks = subtarget.getRegBankInfo();
  for (unsigned i = 0; banks && i < banks->getNumRegBanks(); i++)
    if (banks->getRegBank(i).covers(of)) return StringRef(banks->getRegBank(i).getName()).lower();
  return "";
}

void addRegisters(std::set<std::string> &rows, const TargetSubtargetInfo &subtarget) {
  const TargetRegisterInfo &registers = *subtarget.getRegisterInfo();
  for (const TargetRegisterClass *each : registers.regclasses()) {
    addRow(rows, {"class:" + className(registers, each), sizeOf(registers, *each),
                  bankOf(subtarget, *each)});
    for (MCPhysReg member : *each) {
      const TargetRegisterClass *smallest = registers.getMinimalPhysRegClass(member);
      addRow(rows, {"register:" + StringRef(registers.getName(member)).lower(),
                    sizeOf(registers, *smallest), className(registers, smallest),
                    bankOf(subtarget, *smallest)});
    }
  }
}

// What occurs before instruction selection goes in the target's own table, and the bulk in
// TARGET-selected, which the page fetches only when it meets one of them.
void addOpcodes(Tables &tables, const TargetSpec &spec, const TargetSubtargetInfo &subtarget) {
  const TargetInstrInfo &info = *subtarget.getInstrInfo();
  for (unsigned opcode = 0; opcode < info.getNumOpcodes(); opcode++) {
    const MCInstrDesc &desc = info.get(opcode);
    StringRef name = info.getName(opcode);
    std::vector<std::string> row = {"opcode:" + name.str(), traitsOf(desc, name),
                                    utostr(desc.getNumDefs())};
    bool controlFlow = desc.isTerminator() || desc.isCall() || desc.isBarrier();
    if (!isTargetSpecificOpcode(opcode)) {
      if (&spec == Targets) addRow(tables["generic"], row);
    } else if (spec.controlFlowOnly) {
      if (controlFlow) addRow(tables[spec.name], row);
    } else {
      std::vector<std::string> classes;
      for (unsigned i = 0; i < desc.getNumOperands(); i++)
        classes.push_back(className(*subtarget.getRegisterInfo(), info.getRegClass(desc, i)));
      row.push_back(StringRef(join(classes, ",")).rtrim(',').str());
      if (spec.targetFlags) row.push_back(utohexstr(desc.TSFlags, true));
      bool early = controlFlow || desc.isPreISelOpcode() || name.starts_with("ADJCALLSTACK");
      addRow(tables[std::string(spec.name) + (early ? "" : "-selected")], row);
    }
  }
}

} // namespace

int main(int argc, char **argv) {
  if (argc != 2) {
    errs() << "usage: generate FOLDER\n";
    return 2;
  }
  InitializeAllTargetInfos();
  InitializeAllTargets();
  InitializeAllTargetMCs();
  Tables tables;
  for (const TargetSpec &spec : Targets) {
    Triple triple(spec.triple);
    std::string error;
    const Target *target = TargetRegistry::lookupTarget(triple, error);
    if (!target) {
      errs() << error << '\n';
      return 1;
    }
    std::unique_ptr<TargetMachine> machine(
        target->createTargetMachine(triple, "", "", {}, std::nullopt));
    LLVMContext context;
    Module module("tables", context);
    Function *function = Function::Create(FunctionType::get(Type::getVoidTy(context), false),
                                          Function::ExternalLinkage, "f", module);
    const TargetSubtargetInfo &subtarget = *machine->getSubtargetImpl(*function);
    addOpcodes(tables, spec, subtarget);
    if (!spec.controlFlowOnly) addRegisters(tables[spec.name], subtarget);
  }
  for (const auto &[name, rows] : tables) {
    std::ofstream file(std::string(argv[1]) + "/" + name + ".tsv");
    for (const std::string &row : rows) file << row << '\n';
    if (!file) return 1;
  }
}
