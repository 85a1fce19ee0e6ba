#include "recording.h"

#include <llvm/CodeGen/MIRPrinter.h>
#include <llvm/CodeGen/TargetSubtargetInfo.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Target/TargetMachine.h>

using namespace llvm;

Output output;

static std::string validText(StringRef text) {
  return json::isUTF8(text) ? text.str() : json::fixUTF8(text);
}

// The `body:` of the function's MIR document.
static std::string printBody(const MachineFunction &function) {
  std::string document;
  raw_string_ostream stream(document);
  printMIR(stream, *output.moduleInfo, function);
  StringRef body = StringRef(document).split("\nbody:").second.split('\n').second;
  return validText(body.rsplit("...").first);
}

Recording::Recording(VirtRegMap &map, LiveIntervals &intervals, LiveRegMatrix &matrix)
    : map(map), function(map.getMachineFunction()), ranges(function, intervals, matrix),
      code(printBody(function)) {}

// The problems are kept as text, which is a small part of the size of their trees.
void Recording::endAttempt() {
  size_t before = problemTexts.size();
  for (Problem &problem : problems) {
    if (output.keep != Keep::All &&
        !(output.keep == Keep::Taken ? problem.taken : problem.finished))
      continue;
    problem.json["range"] = rangeTexts.size();
    problem.json["calls"] = std::move(problem.calls);
    problem.json["taken"] = problem.taken;
    if (!problem.finished) problem.json["finished"] = false;
    problemTexts.push_back(formatv("{0}", json::Value(std::move(problem.json))));
  }
  if (problemTexts.size() > before)
    rangeTexts.push_back(formatv("{0}", json::Value(std::move(range))));
  problems.clear();
  range.clear();
}

void Recording::beginAttempt(const LiveInterval *next) {
  endAttempt();
  interval = next;
}

void Recording::describe(Problem &problem) {
  if (range.empty()) range = ranges.describe(*interval);
  const TargetRegisterInfo &registers = *function.getSubtarget().getRegisterInfo();
  problem.json = json::Object{{"vreg", interval->reg().virtRegIndex()},
                              {"original", map.getOriginal(interval->reg()).virtRegIndex()},
                              {"physreg", nullptr}};
  if (!problem.candidate) return;
  problem.json["physreg"] = StringRef(registers.getName(problem.candidate)).lower();
  problem.json["interference"] = ranges.interference(problem.candidate);
}

void Recording::prepare(const SpillPlacement &placement, MCRegister candidate) {
  if (frequencies.empty())
    for (unsigned number = 0; number < function.getNumBlockIDs(); number++)
      frequencies.push_back(placement.getBlockFrequency(number).getFrequency());
  problems.emplace_back().candidate = candidate;
  // Nothing tells of a problem being abandoned, and by the next hook the interference may differ.
  if (output.keep == Keep::All) describe(problems.back());
}

void Recording::addCall(json::Object call) { problems.back().calls.push_back(std::move(call)); }

void Recording::finish(const BitVector &bundles, bool perfect) {
  Problem &problem = problems.back();
  if (output.keep != Keep::All) describe(problem);
  problem.finished = true;
  problem.json["answer"] =
      json::Object{{"register_bundles", json::Array(bundles.set_bits())}, {"perfect", perfect}};
}

void Recording::markTaken(MCRegister candidate) {
  for (Problem &problem : reverse(problems))
    if (problem.finished && problem.candidate == candidate) {
      problem.taken = true;
      return;
    }
}

static void writeTexts(json::OStream &line, StringRef key, ArrayRef<std::string> texts) {
  line.attributeArray(key, [&] {
    for (const std::string &text : texts) line.rawValue(text);
  });
}

void Recording::write() {
  endAttempt();
  if (problemTexts.empty()) return;
  // Some targets run the allocator more than once, over different register classes.
  std::string name = validText(function.getName());
  if (unsigned earlier = output.linesByFunction[name]++) name += formatv("#{0}", earlier + 1);
  json::Array blocks;
  for (const MachineBasicBlock &block : function) {
    json::Array successors, probabilities;
    for (auto each = block.succ_begin(); each != block.succ_end(); ++each) {
      successors.push_back((*each)->getNumber());
      probabilities.push_back(block.getSuccProbability(each).getNumerator());
    }
    blocks.push_back(json::Object{{"number", block.getNumber()},
                                  {"frequency", std::to_string(frequencies[block.getNumber()])},
                                  {"successors", std::move(successors)},
                                  {"probabilities", std::move(probabilities)},
                                  {"terminator", ranges.terminator(block)}});
  }
  json::OStream line(*output.stream);
  line.object([&] {
    line.attribute("format", "passlens-spill");
    line.attribute("version", 1);
    line.attribute("function", name);
    line.attribute("target", function.getTarget().getTargetTriple().str());
    line.attribute("entry_frequency", std::to_string(frequencies[function.front().getNumber()]));
    line.attribute("blocks", std::move(blocks));
    line.attribute("mir", code);
    writeTexts(line, "ranges", rangeTexts);
    writeTexts(line, "problems", problemTexts);
  });
  *output.stream << '\n';
  output.problemCount += problemTexts.size();
}
