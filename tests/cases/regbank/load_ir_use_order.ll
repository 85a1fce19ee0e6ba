; The same i32 load is FPR in useorder_a and GPR in useorder_b; it depends on the IR use-list order of %p
target triple = "aarch64-linux-gnu"
define i32 @useorder_a(ptr %p, ptr %q) {
  %x = load volatile i32, ptr %p
  store volatile float 1.0, ptr %p
  %y = mul i32 %x, %x
  ret i32 %y
}
define i32 @useorder_b(ptr %p, ptr %q) {
  store volatile float 1.0, ptr %p
  %x = load volatile i32, ptr %p
  %y = mul i32 %x, %x
  ret i32 %y
}
