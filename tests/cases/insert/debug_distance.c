// clang: -g
#define D4(a) unsigned a##0 = x, a##1 = x, a##2 = x, a##3 = x;
/* With -g the DBG_VALUEs count as distance and the insert is lost. */
unsigned f(unsigned x, unsigned v) {
  D4(a) D4(b) D4(c) D4(d) D4(e) D4(g) D4(h) D4(i)
  return (x & ~0x3f00u) | (v & 63) << 8;
}
