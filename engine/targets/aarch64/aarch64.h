// AArch64's register banks and the rules by which LLVM 22 chooses between them.
#pragma once

#include "regbank/target.h"

// It lives in the vocabulary's arena.
Target *aarch64_target(Vocabulary *vocabulary);
