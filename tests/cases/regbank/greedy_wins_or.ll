; Fast mode puts the 64-bit OR on GPR, 3 fmov per iteration; greedy mode 0; SelectionDAG 0
target triple = "aarch64-linux-gnu"
define void @orvec(ptr %p, <2 x i32> %a, <2 x i32> %b, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%i1, %loop]
  %v = phi <2 x i32> [%a, %entry], [%w, %loop]
  %t = add <2 x i32> %v, %b
  %u = mul <2 x i32> %v, %b
  %ti = bitcast <2 x i32> %t to i64
  %ui = bitcast <2 x i32> %u to i64
  %o = or i64 %ti, %ui
  %w = bitcast i64 %o to <2 x i32>
  %i1 = add i64 %i, 1
  %d = icmp eq i64 %i1, %n
  br i1 %d, label %exit, label %loop
exit:
  store <2 x i32> %w, ptr %p
  ret void
}
