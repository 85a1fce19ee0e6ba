unsigned pack(unsigned a, unsigned b) { return (a & ~0xff00u) | (b & 0xff) << 8; }
