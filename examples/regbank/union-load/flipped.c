volatile union { unsigned u; float f; } port;

unsigned next(unsigned hash) { return hash * 31 + port.u; }
