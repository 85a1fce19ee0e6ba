// The select is FPR but the post-indexed store (G_INDEXED_STORE) is mapped to GPR; 1 fmov per iteration (SelectionDAG 0)
void raise_to(float *o, const float *a, int n, float lim) {
  for (int i = 0; i < n; i++) { float old = o[i], v = a[i] * a[i]; o[i] = v > lim ? v : old; }
}
