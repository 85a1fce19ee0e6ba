typedef unsigned long long u64;

u64 join(u64 word, u64 field) {
  word = __builtin_HEXAGON_S2_insertp(word, field, 16, 32);
  return __builtin_HEXAGON_S2_insertp(word, field >> 16, 15, 48);
}
