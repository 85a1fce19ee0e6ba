#include "api/passes.h"

const Pass *pass_named(const char *name) {
  const Pass *const *pass = PASSES;
  while (*pass && strcmp((*pass)->name, name) != 0) pass++;
  return *pass;
}
