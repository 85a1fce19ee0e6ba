// Listens in on the greedy allocator. The linker's --wrap sends its calls to these symbols here,
// and each hook passes the call on unchanged. CMakeLists.txt takes the symbols from this file.
#include "recording.h"

#include <llvm/ADT/SmallPtrSet.h>

using namespace llvm;

namespace {

// The start of RAGreedy's GlobalSplitCandidate, whose header is not installed. The allocator gives
// a candidate an interval only when it splits around that candidate's region.
struct Candidate {
  MCRegister physical;
  unsigned interval;
  const void *interferenceCursor[2];
  // Its BitVector of live bundles follows.
};

std::optional<Recording> recording;
SmallPtrSet<const Candidate *, 32> candidates; // of this attempt
const BitVector *liveBundles;
MCRegister lastQueried;

json::Object callOn(StringRef name, ArrayRef<unsigned> blocks) {
  return json::Object{{"call", name}, {"blocks", json::Array(blocks)}};
}

} // namespace

#define HOOK(Result, name, symbol, ...)                                                            \
  Result real_##name(__VA_ARGS__) asm("__real_" symbol);                                           \
  Result hook_##name(__VA_ARGS__) asm("__wrap_" symbol);                                           \
  Result hook_##name(__VA_ARGS__)

HOOK(void, init,
     "_ZN4llvm12RegAllocBase4initERNS_10VirtRegMapERNS_13LiveIntervalsERNS_13LiveRegMatrixE",
     void *self, VirtRegMap &map, LiveIntervals &intervals, LiveRegMatrix &matrix) {
  real_init(self, map, intervals, matrix);
  recording.emplace(map, intervals, matrix);
}

HOOK(void, allocate, "_ZN4llvm12RegAllocBase16allocatePhysRegsEv", void *self) {
  real_allocate(self);
  recording->write();
  candidates.clear();
}

HOOK(void, analyze, "_ZN4llvm13SplitAnalysis7analyzeEPKNS_12LiveIntervalE", void *self,
     const LiveInterval *interval) {
  candidates.clear();
  recording->beginAttempt(interval);
  real_analyze(self, interval);
}

HOOK(void *, query, "_ZN4llvm17InterferenceCache3getENS_10MCRegisterE", void *self,
     MCRegister physical) {
  lastQueried = physical;
  return real_query(self, physical);
}

HOOK(void, prepare, "_ZN4llvm14SpillPlacement7prepareERNS_9BitVectorE", SpillPlacement *self,
     BitVector &bundles) {
  liveBundles = &bundles;
  const Candidate *current = reinterpret_cast<const Candidate *>(&bundles) - 1;
  if (current->physical != std::exchange(lastQueried, MCRegister()) || current->interval)
    reportFatalUsageError("this LLVM's greedy allocator is not laid out as LLVM 22's is");
  candidates.insert(current);
  recording->prepare(*self, current->physical);
  real_prepare(self, bundles);
}

// ChangesValue is left out: the allocator does not set it for through blocks, and nothing reads it.
HOOK(void, addConstraints,
     "_ZN4llvm14SpillPlacement14addConstraintsENS_8ArrayRefINS0_15BlockConstraintEEE",
     SpillPlacement *self, ArrayRef<SpillPlacement::BlockConstraint> constraints) {
  static constexpr StringLiteral Names[] = {"DontCare", "PrefReg", "PrefSpill", "PrefBoth",
                                            "MustSpill"};
  json::Array blocks;
  for (const SpillPlacement::BlockConstraint &each : constraints)
    blocks.push_back(json::Object{
        {"block", each.Number}, {"entry", Names[each.Entry]}, {"exit", Names[each.Exit]}});
  recording->addCall(json::Object{{"call", "addConstraints"}, {"blocks", std::move(blocks)}});
  real_addConstraints(self, constraints);
}

HOOK(void, addPrefSpill, "_ZN4llvm14SpillPlacement12addPrefSpillENS_8ArrayRefIjEEb",
     SpillPlacement *self, ArrayRef<unsigned> blocks, bool strong) {
  json::Object call = callOn("addPrefSpill", blocks);
  call["strong"] = strong;
  recording->addCall(std::move(call));
  real_addPrefSpill(self, blocks, strong);
}

HOOK(void, addLinks, "_ZN4llvm14SpillPlacement8addLinksENS_8ArrayRefIjEE", SpillPlacement *self,
     ArrayRef<unsigned> blocks) {
  recording->addCall(callOn("addLinks", blocks));
  real_addLinks(self, blocks);
}

HOOK(bool, scan, "_ZN4llvm14SpillPlacement17scanActiveBundlesEv", SpillPlacement *self) {
  recording->addCall(json::Object{{"call", "scanActiveBundles"}});
  return real_scan(self);
}

HOOK(void, iterate, "_ZN4llvm14SpillPlacement7iterateEv", SpillPlacement *self) {
  recording->addCall(json::Object{{"call", "iterate"}});
  real_iterate(self);
}

HOOK(bool, finish, "_ZN4llvm14SpillPlacement6finishEv", SpillPlacement *self) {
  bool perfect = real_finish(self);
  recording->finish(*liveBundles, perfect);
  return perfect;
}

HOOK(void, commitSplit, "_ZN4llvm11SplitEditor6finishEPNS_15SmallVectorImplIjEE", void *self,
     SmallVectorImpl<unsigned> *intervalMap) {
  for (const Candidate *each : candidates)
    if (each->interval) recording->markTaken(each->physical);
  real_commitSplit(self, intervalMap);
}
