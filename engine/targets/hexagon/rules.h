// Hexagon, as insert generation sees it in LLVM 22.
#pragma once

#include "base/json_read.h"
#include "insert/target.h"

typedef struct HexagonRules HexagonRules;

// Once for a run, before any function is read. It reads the options that set missing facts.
const HexagonRules *hexagon_rules(Vocabulary *vocabulary, JsonValue options);

const InsertTarget *hexagon_target(const HexagonRules *rules, Function *function);
