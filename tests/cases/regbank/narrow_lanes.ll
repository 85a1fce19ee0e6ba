; A lane narrower than 32 bits is widened when it comes from GPR, and not when it is on FPR.
target triple = "aarch64-linux-gnu"
define <8 x i8> @insert(<8 x i8> %v, <8 x i8> %w, i8 %x) {
  %y = extractelement <8 x i8> %w, i32 3
  %a = insertelement <8 x i8> %v, i8 %x, i32 1
  %b = add <8 x i8> %a, %w
  %c = insertelement <8 x i8> %b, i8 %y, i32 2
  ret <8 x i8> %c
}

define <4 x i16> @splat(i16 %x) {
  %a = insertelement <4 x i16> poison, i16 %x, i32 0
  %b = shufflevector <4 x i16> %a, <4 x i16> poison, <4 x i32> zeroinitializer
  ret <4 x i16> %b
}
