// The stated limits, each well above real use. docs/limits.md lists them for users.
#pragma once

enum {
  LIMIT_INPUT_MEGABYTES = 512,
  LIMIT_MEMORY_MEGABYTES = 1800, // held by one engine; wasm has 2,048 in all
  LIMIT_INSTRUCTIONS = 2000000,  // in one function
  LIMIT_BLOCKS = 250000,         // in one function
  LIMIT_LOOP_DEPTH = 5000,
  LIMIT_RECORDED_STEPS = 20000000, // in one function
};
