// 3 inserts from 4 field writes; -insert-max-ifmap=1 gives 2; -insert-dist-cutoff=1 gives 0
unsigned put(unsigned w, unsigned f){ return (w & ~0x1ff0u) | ((f & 0x1ff) << 4); }
unsigned pack(unsigned w, unsigned a, unsigned b){ w=(w&~0xf8u)|((a&31)<<3); return (w&~0x7f000u)|((b&127)<<12); }
unsigned long long put64(unsigned long long w, unsigned long long f){ return (w & ~0xfffff00000ull) | ((f & 0xfffff) << 20); }
