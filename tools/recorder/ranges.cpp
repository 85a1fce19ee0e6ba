#include "ranges.h"

#include <llvm/CodeGen/LiveIntervalUnion.h>
#include <llvm/CodeGen/MachineRegisterInfo.h>
#include <llvm/CodeGen/TargetSubtargetInfo.h>

using namespace llvm;

// An instruction's four slots, times the instructions that may be inserted after an original one.
constexpr uint64_t SlotsPerInstruction = 4, SlotSpacing = 4096;

Ranges::Ranges(const MachineFunction &function, LiveIntervals &intervals, LiveRegMatrix &matrix)
    : function(function), intervals(intervals), matrix(matrix),
      originals(function.getNumBlockIDs()), terminators(function.getNumBlockIDs()) {
  for (const MachineBasicBlock &block : function) {
    std::vector<Original> &list = originals[block.getNumber()];
    list.push_back({intervals.getMBBStartIdx(&block), 0});
    for (const auto &[position, instruction] : enumerate(block.instrs()))
      if (!intervals.isNotInMIMap(instruction))
        list.push_back({intervals.getInstructionIndex(instruction), position + 1});
    terminators[block.getNumber()] = firstTerminator(block);
  }
}

json::Value Ranges::slot(const MachineBasicBlock &block, SlotIndex index) const {
  if (index >= intervals.getMBBEndIdx(&block)) return nullptr;
  if (index <= intervals.getMBBStartIdx(&block)) return 0;
  const Original &original = *std::prev(partition_point(
      originals[block.getNumber()], [&](const Original &each) { return each.index <= index; }));
  uint64_t offset = 0;
  for (SlotIndex each = original.index;
       !SlotIndex::isSameInstr(each, index) && offset + SlotsPerInstruction < SlotSpacing;
       each = each.getNextIndex())
    offset += SlotsPerInstruction;
  offset += index.isEarlyClobber() ? 1 : index.isRegister() ? 2 : index.isDead() ? 3 : 0;
  return original.ordinal * SlotSpacing + offset;
}

SlotIndex Ranges::firstTerminator(const MachineBasicBlock &block) const {
  auto first = block.getFirstTerminator();
  return first == block.end() ? intervals.getMBBEndIdx(&block)
                              : intervals.getInstructionIndex(*first);
}

json::Value Ranges::terminator(const MachineBasicBlock &block) const {
  return slot(block, terminators[block.getNumber()]);
}

// A value that a landing pad or the target of an `asm goto` needs has to be in its place before the
// instruction that goes there. SplitKit's header is not installed, so it cannot be asked.
SlotIndex Ranges::lastSplitPoint(const LiveInterval &interval,
                                 const MachineBasicBlock &block) const {
  bool unwinds = false, needed = false;
  for (const MachineBasicBlock *to : block.successors()) {
    unwinds |= to->isEHPad();
    needed |= (to->isEHPad() || to->isInlineAsmBrIndirectTarget()) &&
              intervals.isLiveInToMBB(interval, to);
  }
  const VNInfo *leaving = interval.getVNInfoBefore(intervals.getMBBEndIdx(&block));
  if (!needed || !leaving) return firstTerminator(block);
  for (const MachineInstr &each : reverse(block)) {
    if (!(unwinds && each.isCall()) && each.getOpcode() != TargetOpcode::INLINEASM_BR) continue;
    SlotIndex index = intervals.getInstructionIndex(each);
    SlotIndex limit = each.getOpcode() == TargetOpcode::STATEPOINT ? index.getDeadSlot() : index;
    if (leaving->def < limit || leaving->def >= intervals.getMBBEndIdx(&block)) return index;
    break;
  }
  return firstTerminator(block);
}

json::Object Ranges::describeUses(const LiveInterval &interval, const MachineBasicBlock &block,
                                  ArrayRef<SlotIndex> uses) const {
  json::Array segments;
  for (auto each = interval.find(intervals.getMBBStartIdx(&block));
       each != interval.end() && each->start < intervals.getMBBEndIdx(&block); ++each)
    segments.push_back(json::Array{slot(block, each->start), slot(block, each->end)});
  json::Object used{{"block", block.getNumber()},
                    {"uses", json::Array{slot(block, uses.front()), slot(block, uses.back())}},
                    {"segments", std::move(segments)}};
  const MachineInstr *last = intervals.getInstructionFromIndex(uses.back());
  if (last && last->isImplicitDef()) used["ends_undefined"] = true;
  return used;
}

json::Object Ranges::describe(const LiveInterval &interval) {
  std::vector<SlotIndex> uses;
  for (const VNInfo *value : interval.valnos)
    if (!value->isPHIDef() && !value->isUnused()) uses.push_back(value->def);
  for (const MachineOperand &use : function.getRegInfo().use_nodbg_operands(interval.reg()))
    if (!use.isUndef())
      uses.push_back(intervals.getInstructionIndex(*use.getParent()).getRegSlot());
  sort(uses);
  uses.erase(unique(uses, SlotIndex::isSameInstr), uses.end());

  json::Array used, through, labelled, throwing;
  ArrayRef<SlotIndex> rest = uses;
  liveBlocks.clear();
  for (const MachineBasicBlock &block : function) {
    SlotIndex end = intervals.getMBBEndIdx(&block);
    ArrayRef<SlotIndex> here = rest.take_while([&](SlotIndex each) { return each < end; });
    rest = rest.drop_front(here.size());
    if (!interval.overlaps(intervals.getMBBStartIdx(&block), end)) continue;
    liveBlocks.push_back(&block);
    SlotIndex splitPoint = lastSplitPoint(interval, block);
    if (splitPoint != terminators[block.getNumber()])
      throwing.push_back(json::Array{block.getNumber(), slot(block, splitPoint), nullptr});
    if (!here.empty()) {
      used.push_back(describeUses(interval, block, here));
      continue;
    }
    through.push_back(block.getNumber());
    auto first = block.getFirstNonDebugInstr();
    if (first != block.end() && first->isPosition()) labelled.push_back(block.getNumber());
  }
  json::Object range{{"used", std::move(used)}, {"through", std::move(through)}};
  if (!labelled.empty()) range["labelled"] = std::move(labelled);
  if (!throwing.empty()) range["throwing"] = std::move(throwing);
  return range;
}

json::Array Ranges::interference(MCRegister candidate) const {
  json::Array spans;
  for (const MachineBasicBlock *block : liveBlocks) {
    SlotIndex start = intervals.getMBBStartIdx(block), end = intervals.getMBBEndIdx(block);
    SlotIndex first = end, last = start;
    auto cover = [&](SlotIndex from, SlotIndex to) {
      first = std::min(first, from);
      last = std::max(last, to);
    };
    for (MCRegUnit unit : function.getSubtarget().getRegisterInfo()->regunits(candidate)) {
      LiveIntervalUnion &assigned = matrix.getLiveUnions()[static_cast<unsigned>(unit)];
      for (auto each = assigned.find(start); each.valid() && each.start() < end; ++each)
        cover(each.start(), each.stop());
      const LiveRange &fixed = intervals.getRegUnit(unit);
      for (auto each = fixed.find(start); each != fixed.end() && each->start < end; ++each)
        cover(each->start, each->end);
    }
    for (auto [index, mask] : zip(intervals.getRegMaskSlotsInBlock(block->getNumber()),
                                  intervals.getRegMaskBitsInBlock(block->getNumber())))
      if (MachineOperand::clobbersPhysReg(mask, candidate)) cover(index, index.getDeadSlot());
    if (first < end)
      spans.push_back(json::Array{block->getNumber(), slot(*block, first), slot(*block, last)});
  }
  return spans;
}
