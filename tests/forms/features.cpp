// What dumps spell in their own way: frame objects, jump tables, constants, inline assembly,
// landing pads, blocks whose address is taken, and a name outside ASCII.
extern "C" {
int take(int *, ...);
void may_throw();
extern int counter;
float table[8];
typedef int Four __attribute__((vector_size(16)));

int choose(int x, float *p) {
  int buffer[4];
  take(buffer, 1, 2, 3, 4, 5, 6, 7, 8, 9);
  switch (x) {
  case 0: return take(buffer);
  case 1: return *p;
  case 2: return counter;
  case 3: return table[x];
  case 4: return take(0) + 9;
  case 5: return p[1] * 1.37f;
  case 6: return take(buffer + 1);
  case 7: return take(buffer + 2) * 3;
  case 8: return take(buffer + 3) - 1;
  case 9: return take(&counter);
  case 10: return take(&counter) ^ 5;
  case 11: return counter * 7;
  case 12: return counter / 3;
  }
  return 0;
}

Four offset(Four v) { return v + Four{1, 2, 3, 5}; }

int assembly(int x, int, int, int, int, int, int, int, int, int last) {
  int y;
  asm volatile("/* a; b %0 %1 */" : "=r"(y) : "r"(x), "m"(counter) : "memory");
  asm("" : "+r"(y));
  int varying[x];
  take(varying);
  return y + last;
}

int caught(int x) {
  try {
    may_throw();
  } catch (int error) {
    return error;
  }
  return x;
}

void *computed(int x) {
  static void *labels[] = {&&first, &&second};
  goto *labels[x];
first:
  may_throw();
second:
  return labels[1];
}

unsigned größe(unsigned word, unsigned size) { return (word & ~0xff0u) | (size & 0xff) << 4; }
}
