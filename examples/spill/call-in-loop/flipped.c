void report(void);

double scale(const double *a, const int *bad, int n, double k) {
  double s = 0;
  for (int i = 0; i < n; i++) {
    if (__builtin_expect(bad[i], 0)) report();
    s += a[i] * k;
  }
  return s;
}
