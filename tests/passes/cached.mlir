// A copy between block pointers, with hints for the caches.
tt.func public @cached(%src: !tt.ptr<f32> {tt.divisibility = 64 : i32}, %dst: !tt.ptr<f32> {tt.divisibility = 64 : i32}) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i64
  %c64 = arith.constant 64 : i64
  %from = tt.make_tensor_ptr %src, [%c64, %c64], [%c64, %c1], [%c0, %c0] {order = array<i32: 1, 0>} : <tensor<16x32xf32>>
  %tile = tt.load %from cacheModifier = cg evictionPolicy = evict_last : !tt.ptr<tensor<16x32xf32>>
  %to = tt.make_tensor_ptr %dst, [%c64, %c64], [%c64, %c1], [%c0, %c0] {order = array<i32: 1, 0>} : <tensor<16x32xf32>>
  tt.store %to, %tile cacheModifier = wb : !tt.ptr<tensor<16x32xf32>>
  tt.return
}
