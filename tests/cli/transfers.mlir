tt.func @transfers(%p: !tt.ptr<f16>, %q: !tt.ptr<f16>, %pitch: i32, %rows: i32, %shared: !ttg.memdesc<16x32xf16>) {
  %0 = tt.make_range {end = 16 : i32, start = 0 : i32} : tensor<16xi32>
  %1 = tt.expand_dims %0 {axis = 1 : i32} : tensor<16xi32> -> tensor<16x1xi32>
  %2 = tt.broadcast %1 : tensor<16x1xi32> -> tensor<16x32xi32>
  %3 = tt.make_range {end = 32 : i32, start = 0 : i32} : tensor<32xi32>
  %4 = tt.expand_dims %3 {axis = 0 : i32} : tensor<32xi32> -> tensor<1x32xi32>
  %5 = tt.broadcast %4 : tensor<1x32xi32> -> tensor<16x32xi32>
  %6 = tt.splat %pitch : i32 -> tensor<16x32xi32>
  %7 = arith.muli %2, %6 : tensor<16x32xi32>
  %offsets = arith.addi %7, %5 : tensor<16x32xi32>
  %8 = tt.splat %rows : i32 -> tensor<16x32xi32>
  %mask = arith.cmpi slt, %2, %8 : tensor<16x32xi32>
  %9 = tt.splat %p : !tt.ptr<f16> -> tensor<16x32x!tt.ptr<f16>>
  %pointers = tt.addptr %9, %offsets : tensor<16x32x!tt.ptr<f16>>, tensor<16x32xi32>
  %moved = ttg.convert_layout %pointers : tensor<16x32x!tt.ptr<f16>> -> tensor<16x32x!tt.ptr<f16>, #ttg.other>
  %token = ttg.async_copy_global_to_local %pointers, %shared mask %mask : tensor<16x32x!tt.ptr<f16>> -> <16x32xf16>
  ttig.prefetch %moved {cache = 1 : i32} : tensor<16x32x!tt.ptr<f16>, #ttg.other>
  %tile = amdg.buffer_load %p[%offsets], %mask stride = %pitch : tensor<16x32xf16>
  amdgpu.buffer_store %tile, %q[%offsets] : tensor<16x32xf16>
  %old = amdg.buffer_atomic_rmw fadd, relaxed, gpu, %tile, %q[%offsets], %mask : tensor<16x32xf16>
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i64
  %c64 = arith.constant 64 : i64
  %true = arith.constant true
  %desc = tt.make_tensor_descriptor %q, [%rows, %pitch], [%c64, %c1] : <f16>, <tensor<16x32xf16>>
  ttng.async_tma_copy_global_to_local %desc[%rows, %c0] %shared, %shared, %true : !tt.tensordesc<tensor<16x32xf16>>
  tt.return
}
