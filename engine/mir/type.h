// GlobalISel's low-level types: s32, p0, <4 x s32>, <vscale x 2 x s64>.
#pragma once

#include "base/buffer.h"

typedef enum { ELEMENT_NONE, ELEMENT_SCALAR, ELEMENT_POINTER } ElementKind;

typedef struct {
  uint32_t element_bits;
  uint32_t address_space;
  uint16_t lanes; // 0 unless it is a vector
  uint8_t element;
  bool scalable;
} Type;

static inline bool type_is_valid(Type type) { return type.element != ELEMENT_NONE; }
// The least size, if the type is scalable.
static inline uint32_t type_bits(Type type) { return type.element_bits * MAX(type.lanes, 1U); }

static inline bool type_equal(Type a, Type b) {
  return a.element_bits == b.element_bits && a.address_space == b.address_space &&
         a.lanes == b.lanes && a.element == b.element && a.scalable == b.scalable;
}

// Reads all of the text. Later releases' i32, f32 and bf16 are read as LLVM 22's scalars.
bool type_parse(Text text, Type *type);

void type_print(Type type, Buffer *out);
