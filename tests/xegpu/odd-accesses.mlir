// Floats of 8 bits, which XeGPU lacks; chunks of a tile of three axes; a guarded load that nothing uses.
tt.func public @small_floats(%p: !tt.ptr<f8E5M2> {tt.divisibility = 16 : i32}, %q: !tt.ptr<f8E5M2>, %pitch: i64) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i64
  %c64 = arith.constant 64 : i64
  %c256 = arith.constant 256 : i64
  %from = tt.make_tensor_ptr %p, [%c64, %c64], [%c256, %c1], [%c0, %c0] {order = array<i32: 1, 0>} : <tensor<16x64xf8E5M2>>
  %to = tt.make_tensor_ptr %q, [%c64, %c64], [%pitch, %c1], [%c0, %c0] {order = array<i32: 1, 0>} : <tensor<16x64xf8E5M2>>
  %x = tt.load %from : !tt.ptr<tensor<16x64xf8E5M2>>
  %unused = tt.load %to : !tt.ptr<tensor<16x64xf8E5M2>>
  tt.store %to, %x : !tt.ptr<tensor<16x64xf8E5M2>>
  tt.return
}
tt.func public @three_axes(%p: !tt.ptr<f64>) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i64
  %c8 = arith.constant 8 : i64
  %c256 = arith.constant 256 : i64
  %ones = arith.constant dense<1.0> : tensor<16x16x4xf64>
  %to = tt.make_tensor_ptr %p, [%c256, %c256, %c8], [%c256, %c8, %c1], [%c0, %c0, %c0] {order = array<i32: 2, 1, 0>} : <tensor<16x16x4xf64>>
  tt.store %to, %ones : !tt.ptr<tensor<16x16x4xf64>>
  tt.return
}
