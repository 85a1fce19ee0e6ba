unsigned put(unsigned b, unsigned *out) {
  unsigned shifted = (b & 0xff) << 4;
  *out = b & ~0xf0000u;
  return shifted;
}
