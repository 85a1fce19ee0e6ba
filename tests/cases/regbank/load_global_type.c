// An integer load goes to FPR because the IR type of the global starts with float; 1 fmov per iteration (SelectionDAG 0); needs the IR
volatile union { float f; unsigned u; } port;
unsigned drain(int n) {
  unsigned s = 0;
  for (int i = 0; i < n; i++) s = s * 31 + port.u;
  return s;
}
