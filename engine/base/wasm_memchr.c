// Takes the place of the C library's memchr in wasm, where that looks at four bytes at a time and
// finding the ends of lines would be a quarter of a run.
#include <string.h>

#ifdef __wasm_simd128__
#include <wasm_simd128.h>

void *memchr(const void *start, int wanted, size_t length) {
  const unsigned char *at = start, *end = at + length;
  v128_t pattern = wasm_i8x16_splat((int8_t)wanted);
  for (; (size_t)(end - at) >= sizeof pattern; at += sizeof pattern) {
    uint32_t matches = wasm_i8x16_bitmask(wasm_i8x16_eq(wasm_v128_load(at), pattern));
    if (matches) return (void *)(at + __builtin_ctz(matches));
  }
  for (; at != end; at++)
    if (*at == (unsigned char)wanted) return (void *)at;
  return NULL;
}
#endif
