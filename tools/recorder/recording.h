// Collects one function's SpillPlacement problems, and writes them as docs/recordings.md describes.
#pragma once

#include "ranges.h"

#include <llvm/ADT/StringMap.h>
#include <llvm/CodeGen/MachineModuleInfo.h>
#include <llvm/CodeGen/SpillPlacement.h>
#include <llvm/CodeGen/VirtRegMap.h>

enum class Keep { Taken, Finished, All };

// What lasts for the whole compile.
struct Output {
  llvm::raw_ostream *stream = nullptr;
  const llvm::MachineModuleInfo *moduleInfo = nullptr;
  Keep keep = Keep::Finished;
  llvm::StringMap<unsigned> linesByFunction;
  size_t problemCount = 0;
};

// The hooks are called by LLVM, so they can reach it in no other way.
extern Output output;

class Recording {
public:
  // The function must be as the allocator found it.
  Recording(llvm::VirtRegMap &map, llvm::LiveIntervals &intervals, llvm::LiveRegMatrix &matrix);

  // An attempt is one look at one live range. It poses a problem for each candidate.
  void beginAttempt(const llvm::LiveInterval *next);
  void prepare(const llvm::SpillPlacement &placement, llvm::MCRegister candidate);
  void addCall(llvm::json::Object call);
  void finish(const llvm::BitVector &bundles, bool perfect);
  void markTaken(llvm::MCRegister candidate);
  void write();

private:
  struct Problem {
    llvm::MCRegister candidate;
    llvm::json::Object json;
    llvm::json::Array calls;
    bool finished = false, taken = false;
  };

  void describe(Problem &problem);
  void endAttempt();

  llvm::VirtRegMap &map;
  const llvm::MachineFunction &function;
  Ranges ranges;
  std::string code;
  std::vector<uint64_t> frequencies; // by block number
  std::vector<std::string> rangeTexts, problemTexts;
  const llvm::LiveInterval *interval = nullptr;
  llvm::json::Object range;
  std::vector<Problem> problems; // of this attempt
};
