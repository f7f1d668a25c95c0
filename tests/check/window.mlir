// Copies the 16 x 32 tile at (x, y) of a matrix about which nothing is known.
tt.func public @window(%src: !tt.ptr<f16>, %dst: !tt.ptr<f16> {tt.divisibility = 64 : i32}, %rows: i64, %columns: i64, %pitch: i64, %step: i64, %y: i32, %x: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i64
  %c32 = arith.constant 32 : i64
  %from = tt.make_tensor_ptr %src, [%rows, %columns], [%pitch, %step], [%y, %x] {order = array<i32: 1, 0>} : <tensor<16x32xf16>>
  %tile = tt.load %from {boundaryCheck = array<i32: 0, 1>, padding = 1 : i32} : !tt.ptr<tensor<16x32xf16>>
  %to = tt.make_tensor_ptr %dst, [%c32, %c32], [%c32, %c1], [%c0, %c0] {order = array<i32: 1, 0>} : <tensor<16x32xf16>>
  tt.store %to, %tile : !tt.ptr<tensor<16x32xf16>>
  tt.return
}
