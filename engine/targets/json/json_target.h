// Targets that users describe in JSON. docs/targets.md gives the format.
#pragma once

#include "regbank/target.h"

// It lives in the vocabulary's arena, and teaches the vocabulary its names.
Target *json_target_read(Vocabulary *vocabulary, Text text);
