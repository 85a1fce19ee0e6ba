; Which IR types put an integer load on FPR: a global's first field, and a pointer's first user.
target triple = "aarch64-linux-gnu"
%inner = type { [2 x float], i32 }
@nested = global { %inner, i64 } zeroinitializer
@matrix = global [2 x [2 x float]] zeroinitializer
@records = global [2 x %inner] zeroinitializer
@"in quotes" = global <2 x double> zeroinitializer

define void @globals() {
  %a = load volatile i32, ptr @nested
  %b = load volatile i32, ptr @matrix
  %c = load volatile i32, ptr @records
  %d = load volatile i32, ptr @"in quotes"
  %e = load atomic volatile i32, ptr @nested acquire, align 4
  ret void
}

; Both users of %p stand before its definition, which reverses their order.
define void @used_before_defined(ptr %q) {
entry:
  br label %define
use:
  store volatile <2 x float> <float 1.0, float 2.0>, ptr %p
  %x = load volatile i32, ptr %p
  ret void
define:
  %p = load volatile ptr, ptr %q
  br i1 undef, label %use, label %define
}
