; The poison input is GPR, so the float phi is GPR; 2 fmov per iteration (SelectionDAG 0)
target triple = "aarch64-linux-gnu"
define float @undefphi(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%i1, %loop]
  %m = phi float [poison, %entry], [%m1, %loop]
  %pa = getelementptr float, ptr %a, i64 %i
  %x = load float, ptr %pa
  %first = icmp eq i64 %i, 0
  %t = fadd float %m, %x
  %m1 = select i1 %first, float %x, float %t
  %i1 = add i64 %i, 1
  %d = icmp eq i64 %i1, %n
  br i1 %d, label %exit, label %loop
exit:
  ret float %m1
}
