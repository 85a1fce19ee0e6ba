// Describes live ranges and interference in terms of the function as the allocator found it, so
// that one copy of its MIR serves all of its problems.
#pragma once

#include <llvm/CodeGen/LiveIntervals.h>
#include <llvm/CodeGen/LiveRegMatrix.h>
#include <llvm/Support/JSON.h>

class Ranges {
public:
  Ranges(const llvm::MachineFunction &function, llvm::LiveIntervals &intervals,
         llvm::LiveRegMatrix &matrix);

  llvm::json::Object describe(const llvm::LiveInterval &interval);
  // In the blocks of the range that was described last.
  llvm::json::Array interference(llvm::MCRegister candidate) const;
  llvm::json::Value terminator(const llvm::MachineBasicBlock &block) const;

private:
  struct Original {
    llvm::SlotIndex index;
    uint64_t ordinal; // in its block, from 1; the block's start is 0
  };

  llvm::json::Value slot(const llvm::MachineBasicBlock &block, llvm::SlotIndex index) const;
  llvm::SlotIndex firstTerminator(const llvm::MachineBasicBlock &block) const;
  llvm::SlotIndex lastSplitPoint(const llvm::LiveInterval &interval,
                                 const llvm::MachineBasicBlock &block) const;
  llvm::json::Object describeUses(const llvm::LiveInterval &interval,
                                  const llvm::MachineBasicBlock &block,
                                  llvm::ArrayRef<llvm::SlotIndex> uses) const;

  const llvm::MachineFunction &function;
  llvm::LiveIntervals &intervals;
  llvm::LiveRegMatrix &matrix;
  std::vector<std::vector<Original>> originals; // by block number
  std::vector<llvm::SlotIndex> terminators;     // likewise
  std::vector<const llvm::MachineBasicBlock *> liveBlocks;
};
