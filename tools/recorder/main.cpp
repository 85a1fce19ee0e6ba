// passlens-record: compiles LLVM IR as llc does, and records what the greedy allocator asks of
// SpillPlacement.
#include "recording.h"

#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/CodeGen/CommandFlags.h>
#include <llvm/IR/DiagnosticHandler.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Verifier.h>
#include <llvm/IRReader/IRReader.h>
#include <llvm/InitializePasses.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/InitLLVM.h>
#include <llvm/Support/SourceMgr.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/Support/ToolOutputFile.h>
#include <llvm/Target/TargetMachine.h>
#include <llvm/TargetParser/Host.h>

using namespace llvm;

static codegen::RegisterCodeGenFlags codeGenFlags;
static cl::OptionCategory category("Recording");
static cl::opt<std::string> inputPath(cl::Positional, cl::desc("<LLVM IR>"), cl::init("-"));
static cl::opt<std::string> outputPath("o", cl::desc("Where the recording goes"), cl::init("-"),
                                       cl::value_desc("file"), cl::cat(category));
static cl::opt<std::string> assemblyPath("assembly", cl::desc("Where the assembly goes"),
                                         cl::init("/dev/null"), cl::value_desc("file"),
                                         cl::cat(category));
static cl::opt<std::string> tripleName("mtriple", cl::desc("The target, in place of the module's"),
                                       cl::cat(category));
static cl::opt<char> optimization("O", cl::desc("The optimization level: 1, 2 (default) or 3"),
                                  cl::Prefix, cl::init('2'), cl::cat(category));
static cl::opt<Keep>
    keep("keep", cl::desc("Which problems to record"), cl::init(Keep::Finished), cl::cat(category),
         cl::values(clEnumValN(Keep::Taken, "taken", "those whose split the allocator committed"),
                    clEnumValN(Keep::Finished, "finished", "all that it solved (default)"),
                    clEnumValN(Keep::All, "all", "those that it gave up on too")));

[[noreturn]] static void stop(const Twine &message) {
  errs() << "passlens-record: " << message << '\n';
  exit(1);
}

static std::unique_ptr<TargetMachine> makeMachine(Module &module) {
  Triple triple =
      tripleName.empty() ? module.getTargetTriple() : Triple(Triple::normalize(tripleName));
  if (triple.empty()) triple = Triple(sys::getDefaultTargetTriple());
  std::string error;
  const Target *target = TargetRegistry::lookupTarget(codegen::getMArch(), triple, error);
  if (!target) stop(error + "; PASSLENS_RECORDER_TARGETS says which targets are built in");
  std::optional<CodeGenOptLevel> level = CodeGenOpt::parseLevel(optimization);
  if (!level || level == CodeGenOptLevel::None)
    stop("the greedy allocator runs at -O1, -O2 or -O3");
  TargetOptions options = codegen::InitTargetOptionsFromCodeGenFlags(triple);
  options.MCOptions.AsmVerbose = true;
  if (options.MCOptions.ABIName.empty()) options.MCOptions.ABIName = module.getTargetABIFromMD();
  std::optional<CodeModel::Model> model = codegen::getExplicitCodeModel();
  std::unique_ptr<TargetMachine> machine(target->createTargetMachine(
      triple, codegen::getCPUStr(), codegen::getFeaturesStr(), options,
      codegen::getExplicitRelocModel(), model ? model : module.getCodeModel(), *level));
  module.setTargetTriple(triple);
  module.setDataLayout(machine->createDataLayout());
  codegen::setFunctionAttributes(codegen::getCPUStr(), codegen::getFeaturesStr(), module);
  return machine;
}

static std::unique_ptr<ToolOutputFile> create(StringRef path) {
  std::error_code error;
  auto file = std::make_unique<ToolOutputFile>(path, error, sys::fs::OF_None);
  if (error) stop("cannot write " + path + ": " + error.message());
  file->keep();
  return file;
}

int main(int count, char **words) {
  InitLLVM initialization(count, words);
#define TARGET(name)                                                                               \
  LLVMInitialize##name##TargetInfo(), LLVMInitialize##name##Target();                              \
  LLVMInitialize##name##TargetMC(), LLVMInitialize##name##AsmPrinter();                            \
  LLVMInitialize##name##AsmParser();
  RECORDER_TARGETS
  initializeCore(*PassRegistry::getPassRegistry());
  initializeCodeGen(*PassRegistry::getPassRegistry());
  cl::HideUnrelatedOptions(category);
  cl::ParseCommandLineOptions(count, words,
                              "Records the greedy allocator's spill placement problems for "
                              "Passlens. It takes llc's code generation flags too.\n");
  LLVMContext context;
  SMDiagnostic diagnostic;
  std::unique_ptr<Module> module = parseIRFile(inputPath, diagnostic, context);
  if (!module) {
    diagnostic.print("passlens-record", errs());
    return 1;
  }
  std::unique_ptr<TargetMachine> machine = makeMachine(*module);
  if (verifyModule(*module, &errs())) stop("the module is not valid");
  std::unique_ptr<ToolOutputFile> recording = create(outputPath), assembly = create(assemblyPath);

  legacy::PassManager passes;
  auto *moduleInfo = new MachineModuleInfoWrapperPass(machine.get());
  passes.add(new TargetLibraryInfoWrapperPass(module->getTargetTriple()));
  output.stream = &recording->os();
  output.moduleInfo = &moduleInfo->getMMI();
  output.keep = keep;
  if (machine->addPassesToEmitFile(passes, assembly->os(), nullptr, CodeGenFileType::AssemblyFile,
                                   true, moduleInfo))
    stop("this target cannot write assembly");
  passes.run(*module);
  if (!output.problemCount)
    errs()
        << "passlens-record: nothing to record: the allocator solved no spill placement problem\n";
  return context.getDiagHandlerPtr()->HasErrors;
}
