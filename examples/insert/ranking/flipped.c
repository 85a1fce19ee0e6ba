unsigned mix(unsigned b, unsigned c, unsigned *out) {
  unsigned a = (b & ~0xfu) | c << 8;
  *out = a & ~0xfffu;
  return (a & ~0xff0u) | (b & 0xff) << 4;
}
