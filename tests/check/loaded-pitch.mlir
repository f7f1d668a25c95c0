// The pitch is loaded, and only a hint says that it is aligned.
tt.func public @loaded_pitch(%src: !tt.ptr<f16> {tt.divisibility = 64 : i32}, %table: !tt.ptr<i64>) -> tensor<16x32xf16> {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i64
  %c32 = arith.constant 32 : i64
  %pitch = tt.load %table {tt.divisibility = dense<16> : tensor<1xi32>} : !tt.ptr<i64>
  %from = tt.make_tensor_ptr %src, [%c32, %c32], [%pitch, %c1], [%c0, %c0] {order = array<i32: 1, 0>} : <tensor<16x32xf16>>
  %tile = tt.load %from : !tt.ptr<tensor<16x32xf16>>
  tt.return %tile : tensor<16x32xf16>
}
