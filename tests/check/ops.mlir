// Each function returns pairs: what an op computes, then what it should.

tt.func @signed_division() -> (tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>) {
  %x = arith.constant dense<[7, -7, 7, -7]> : tensor<4xi32>
  %y = arith.constant dense<[2, 2, -2, -2]> : tensor<4xi32>
  %0 = arith.divsi %x, %y : tensor<4xi32>
  %e0 = arith.constant dense<[3, -3, -3, 3]> : tensor<4xi32>
  %1 = arith.remsi %x, %y : tensor<4xi32>
  %e1 = arith.constant dense<[1, -1, 1, -1]> : tensor<4xi32>
  %2 = arith.floordivsi %x, %y : tensor<4xi32>
  %e2 = arith.constant dense<[3, -4, -4, 3]> : tensor<4xi32>
  %3 = arith.ceildivsi %x, %y : tensor<4xi32>
  %e3 = arith.constant dense<[4, -3, -3, 4]> : tensor<4xi32>
  tt.return %0, %e0, %1, %e1, %2, %e2, %3, %e3 : tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>
}

tt.func @narrow_and_unsigned() -> (tensor<2xi8>, tensor<2xi8>, tensor<2xi8>, tensor<2xi8>, tensor<2xi32>, tensor<2xi32>, tensor<2xi1>, tensor<2xi1>) {
  %x = arith.constant dense<[127, -2]> : tensor<2xi8>
  %y = arith.constant dense<[3, 4]> : tensor<2xi8>
  %0 = arith.addi %x, %y : tensor<2xi8>
  %e0 = arith.constant dense<[-126, 2]> : tensor<2xi8>
  %1 = arith.shrui %x, %y : tensor<2xi8>
  %e1 = arith.constant dense<15> : tensor<2xi8>
  %2 = arith.extui %x : tensor<2xi8> to tensor<2xi32>
  %e2 = arith.constant dense<[127, 254]> : tensor<2xi32>
  %3 = arith.cmpi ugt, %x, %y : tensor<2xi8>
  %e3 = arith.constant dense<true> : tensor<2xi1>
  tt.return %0, %e0, %1, %e1, %2, %e2, %3, %e3 : tensor<2xi8>, tensor<2xi8>, tensor<2xi8>, tensor<2xi8>, tensor<2xi32>, tensor<2xi32>, tensor<2xi1>, tensor<2xi1>
}

tt.func @rounding() -> (tensor<4xf16>, tensor<4xf16>, tensor<4xbf16>, tensor<4xbf16>, tensor<4xf8E4M3FN>, tensor<4xf8E4M3FN>) {
  %x = arith.constant dense<[2049.0, 2051.0, 70000.0, 6.0e-8]> : tensor<4xf32>
  %0 = arith.truncf %x : tensor<4xf32> to tensor<4xf16>
  %e0 = arith.constant dense<[2048.0, 2052.0, 0x7C00, 0x0001]> : tensor<4xf16>
  %1 = arith.truncf %x : tensor<4xf32> to tensor<4xbf16>
  %e1 = arith.constant dense<[2048.0, 2048.0, 70144.0, 6.0e-8]> : tensor<4xbf16>
  %2 = tt.fp_to_fp %x, rounding = rtne : tensor<4xf32> -> tensor<4xf8E4M3FN>
  %e2 = arith.constant dense<[448.0, 448.0, 448.0, 0.0]> : tensor<4xf8E4M3FN>
  tt.return %0, %e0, %1, %e1, %2, %e2 : tensor<4xf16>, tensor<4xf16>, tensor<4xbf16>, tensor<4xbf16>, tensor<4xf8E4M3FN>, tensor<4xf8E4M3FN>
}

tt.func @library_call() -> (f32, f32) {
  %x = arith.constant 3.0 : f32
  %0 = tt.extern_elementwise %x, %x {libname = "", libpath = "", pure = true, symbol = "__nv_powf"} : (f32, f32) -> f32
  %e0 = arith.constant 27.0 : f32
  tt.return %0, %e0 : f32, f32
}

tt.func @shapes() -> (tensor<2x2x2xi32>, tensor<2x2x2xi32>, tensor<2x2xi32>, tensor<2x2xi32>, tensor<2x2x2xi32>, tensor<2x2x2xi32>) {
  %range = tt.make_range {end = 8 : i32, start = 0 : i32} : tensor<8xi32>
  %x = tt.reshape %range : tensor<8xi32> -> tensor<2x2x2xi32>
  %0 = tt.trans %x {order = array<i32: 1, 2, 0>} : tensor<2x2x2xi32> -> tensor<2x2x2xi32>
  %e0 = arith.constant dense<[[[0, 4], [1, 5]], [[2, 6], [3, 7]]]> : tensor<2x2x2xi32>
  %even, %odd = tt.split %x : tensor<2x2x2xi32> -> tensor<2x2xi32>
  %e1 = arith.constant dense<[[1, 3], [5, 7]]> : tensor<2x2xi32>
  %2 = tt.join %even, %odd : tensor<2x2xi32> -> tensor<2x2x2xi32>
  tt.return %0, %e0, %odd, %e1, %2, %x : tensor<2x2x2xi32>, tensor<2x2x2xi32>, tensor<2x2xi32>, tensor<2x2xi32>, tensor<2x2x2xi32>, tensor<2x2x2xi32>
}

tt.func @folds() -> (tensor<2xi32>, tensor<2xi32>, tensor<2x2xi32>, tensor<2x2xi32>, tensor<2x2xf32>, tensor<2x2xf32>) {
  %x = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
  %0 = "tt.reduce"(%x) <{axis = 0 : i32}> ({
  ^bb0(%a: i32, %b: i32):
    %s = arith.addi %a, %b : i32
    tt.reduce.return %s : i32
  }) : (tensor<2x2xi32>) -> tensor<2xi32>
  %e0 = arith.constant dense<[4, 6]> : tensor<2xi32>
  %1 = "tt.scan"(%x) <{axis = 1 : i32, reverse = true}> ({
  ^bb0(%a: i32, %b: i32):
    %s = arith.addi %a, %b : i32
    tt.scan.return %s : i32
  }) : (tensor<2x2xi32>) -> tensor<2x2xi32>
  %e1 = arith.constant dense<[[3, 2], [7, 4]]> : tensor<2x2xi32>
  %f = arith.sitofp %x : tensor<2x2xi32> to tensor<2x2xf32>
  %2 = tt.dot %f, %f, %f : tensor<2x2xf32> * tensor<2x2xf32> -> tensor<2x2xf32>
  %e2 = arith.constant dense<[[8.0, 12.0], [18.0, 26.0]]> : tensor<2x2xf32>
  tt.return %0, %e0, %1, %e1, %2, %e2 : tensor<2xi32>, tensor<2xi32>, tensor<2x2xi32>, tensor<2x2xi32>, tensor<2x2xf32>, tensor<2x2xf32>
}

tt.func @loop_swaps_its_values() -> (i32, i32, i32, i32) {
  %c0 = arith.constant 0 : i32
  %c2 = arith.constant 2 : i32
  %c5 = arith.constant 5 : i32
  %0:2 = scf.for %i = %c0 to %c5 step %c2 iter_args(%a = %c2, %b = %c5) -> (i32, i32) : i32 {
    scf.yield %b, %a : i32, i32
  }
  tt.return %0#0, %c5, %0#1, %c2 : i32, i32, i32, i32
}

// Memory holds 0, 1, 2 and so on. The parent is 2 x 3 with a pitch of 4.
tt.func @windows(%p: !tt.ptr<i32>) -> (tensor<2x4xi32>, tensor<2x4xi32>, tensor<2x4xi32>, tensor<2x4xi32>) {
  %range = tt.make_range {end = 16 : i32, start = 0 : i32} : tensor<16xi32>
  %base = tt.splat %p : !tt.ptr<i32> -> tensor<16x!tt.ptr<i32>>
  %all = tt.addptr %base, %range : tensor<16x!tt.ptr<i32>>, tensor<16xi32>
  tt.store %all, %range : tensor<16x!tt.ptr<i32>>
  %minus = arith.constant -1 : i32
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %two = arith.constant 2 : i32
  %three = arith.constant 3 : i32
  %c1 = arith.constant 1 : i64
  %c2 = arith.constant 2 : i64
  %c3 = arith.constant 3 : i64
  %c4 = arith.constant 4 : i64
  %first = tt.make_tensor_ptr %p, [%c2, %c3], [%c4, %c1], [%zero, %zero] {order = array<i32: 1, 0>} : <tensor<2x4xi32>>
  %block = tt.advance %first, [%one, %minus] : <tensor<2x4xi32>>
  %0 = tt.load %block {boundaryCheck = array<i32: 1>, padding = 1 : i32} : !tt.ptr<tensor<2x4xi32>>
  %e0 = arith.constant dense<[[0, 4, 5, 6], [0, 8, 9, 10]]> : tensor<2x4xi32>
  %descriptor = tt.make_tensor_descriptor %p, [%two, %three], [%c4, %c1] : <i32>, <tensor<2x4xi32>>
  %1 = tt.descriptor_load %descriptor[%one, %zero] : !tt.tensordesc<tensor<2x4xi32>> -> tensor<2x4xi32>
  %e1 = arith.constant dense<[[4, 5, 6, 0], [0, 0, 0, 0]]> : tensor<2x4xi32>
  tt.return %0, %e0, %1, %e1 : tensor<2x4xi32>, tensor<2x4xi32>, tensor<2x4xi32>, tensor<2x4xi32>
}

func.func @vector_moves() -> (vector<2xi32>, vector<2xi32>, vector<2x1xi32>, vector<2x1xi32>, vector<2x2xi32>, vector<2x2xi32>, vector<3xi32>, vector<3xi32>, vector<1xi64>, vector<1xi64>, vector<2x2xi1>, vector<2x2xi1>) {
  %x = arith.constant dense<[[1, 2], [3, 4]]> : vector<2x2xi32>
  %0 = vector.extract %x[1] : vector<2xi32> from vector<2x2xi32>
  %e0 = arith.constant dense<[3, 4]> : vector<2xi32>
  %1 = vector.extract_strided_slice %x {offsets = [0, 1], sizes = [2, 1], strides = [1, 1]} : vector<2x2xi32> to vector<2x1xi32>
  %e1 = arith.constant dense<[[2], [4]]> : vector<2x1xi32>
  %2 = vector.insert_strided_slice %1, %x {offsets = [0, 0], strides = [1, 1]} : vector<2x1xi32> into vector<2x2xi32>
  %e2 = arith.constant dense<[[2, 2], [4, 4]]> : vector<2x2xi32>
  %top = vector.extract %x[0] : vector<2xi32> from vector<2x2xi32>
  %3 = vector.shuffle %top, %0 [3, 0, 2] : vector<2xi32>, vector<2xi32>
  %e3 = arith.constant dense<[4, 1, 3]> : vector<3xi32>
  %4 = vector.bitcast %top : vector<2xi32> to vector<1xi64>
  %e4 = arith.constant dense<0x200000001> : vector<1xi64>
  %5 = vector.constant_mask [2, 1] : vector<2x2xi1>
  %e5 = arith.constant dense<[[true, false], [true, false]]> : vector<2x2xi1>
  return %0, %e0, %1, %e1, %2, %e2, %3, %e3, %4, %e4, %5, %e5 : vector<2xi32>, vector<2xi32>, vector<2x1xi32>, vector<2x1xi32>, vector<2x2xi32>, vector<2x2xi32>, vector<3xi32>, vector<3xi32>, vector<1xi64>, vector<1xi64>, vector<2x2xi1>, vector<2x2xi1>
}

func.func @vector_folds() -> (vector<2xf32>, vector<2xf32>, f32, f32, vector<2x2xf32>, vector<2x2xf32>, vector<2x2xf32>, vector<2x2xf32>, vector<2x2xf32>, vector<2x2xf32>) {
  %x = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : vector<2x2xf32>
  %start = arith.constant dense<10.0> : vector<2xf32>
  %0 = vector.multi_reduction <add>, %x, %start [1] : vector<2x2xf32> to vector<2xf32>
  %e0 = arith.constant dense<[13.0, 17.0]> : vector<2xf32>
  %1 = vector.reduction <maxnumf>, %0 : vector<2xf32> into f32
  %e1 = arith.constant 17.0 : f32
  %2:2 = vector.scan <mul>, %x, %start {inclusive = true, reduction_dim = 0} : vector<2x2xf32>, vector<2xf32>
  %e2 = arith.constant dense<[[1.0, 2.0], [3.0, 8.0]]> : vector<2x2xf32>
  %3:2 = vector.scan <add>, %x, %start {inclusive = false, reduction_dim = 1} : vector<2x2xf32>, vector<2xf32>
  %e3 = arith.constant dense<[[10.0, 11.0], [10.0, 13.0]]> : vector<2x2xf32>
  %4 = vector.contract {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>], iterator_types = ["parallel", "parallel", "reduction"]} %x, %x, %x : vector<2x2xf32>, vector<2x2xf32> into vector<2x2xf32>
  %e4 = arith.constant dense<[[8.0, 12.0], [18.0, 26.0]]> : vector<2x2xf32>
  return %0, %e0, %1, %e1, %2#0, %e2, %3#0, %e3, %4, %e4 : vector<2xf32>, vector<2xf32>, f32, f32, vector<2x2xf32>, vector<2x2xf32>, vector<2x2xf32>, vector<2x2xf32>, vector<2x2xf32>, vector<2x2xf32>
}

// Memory holds 0, 1, 2 and so on. The surface is 2 x 32 with a pitch of 32.
tt.func @xegpu_loads(%p: !tt.ptr<i16>) -> (vector<2x2xi16>, vector<2x2xi16>, vector<2x2x2xi16>, vector<2x2x2xi16>, vector<1x2x2xi16>, vector<1x2x2xi16>, vector<2x2xi16>, vector<2x2xi16>, vector<2x2xi16>, vector<2x2xi16>) {
  %base = tt.ptr_to_int %p : !tt.ptr<i16> -> i64
  %lanes = vector.step : vector<64xindex>
  %numbers = arith.index_cast %lanes : vector<64xindex> to vector<64xi16>
  %all = arith.constant dense<true> : vector<64xi1>
  xegpu.store %numbers, %base[%lanes], %all : vector<64xi16>, i64, vector<64xindex>, vector<64xi1>
  %c1 = arith.constant 1 : index
  %c32 = arith.constant 32 : index
  %block = xegpu.create_nd_tdesc %base, shape: [2, %c32], strides: [%c32, 1] : i64 -> !xegpu.tensor_desc<2x2xi16>
  %0 = xegpu.load_nd %block[%c1, 4] : !xegpu.tensor_desc<2x2xi16> -> vector<2x2xi16>
  %e0 = arith.constant dense<[[36, 37], [0, 0]]> : vector<2x2xi16>
  %pair = xegpu.create_nd_tdesc %base, shape: [2, 32], strides: [32, 1] : i64 -> !xegpu.tensor_desc<2x2xi16, #xegpu.block_tdesc_attr<array_length = 2>>
  %1 = xegpu.load_nd %pair[0, 2] : !xegpu.tensor_desc<2x2xi16, #xegpu.block_tdesc_attr<array_length = 2>> -> vector<2x2x2xi16>
  %e1 = arith.constant dense<[[[2, 3], [34, 35]], [[4, 5], [36, 37]]]> : vector<2x2x2xi16>
  %2 = xegpu.load_nd %block[0, 2] <{packed}> : !xegpu.tensor_desc<2x2xi16> -> vector<1x2x2xi16>
  %e2 = arith.constant dense<[[[2, 34], [3, 35]]]> : vector<1x2x2xi16>
  %3 = xegpu.load_nd %block[0, 6] <{transpose = array<i64: 1, 0>}> : !xegpu.tensor_desc<2x2xi16> -> vector<2x2xi16>
  %e3 = arith.constant dense<[[6, 38], [7, 39]]> : vector<2x2xi16>
  %offsets = arith.constant dense<[9, 3]> : vector<2xindex>
  %mask = arith.constant dense<[true, false]> : vector<2xi1>
  %4 = xegpu.load %base[%offsets], %mask <{chunk_size = 2}> : i64, vector<2xindex>, vector<2xi1> -> vector<2x2xi16>
  %e4 = arith.constant dense<[[9, 10], [0, 0]]> : vector<2x2xi16>
  tt.return %0, %e0, %1, %e1, %2, %e2, %3, %e3, %4, %e4 : vector<2x2xi16>, vector<2x2xi16>, vector<2x2x2xi16>, vector<2x2x2xi16>, vector<1x2x2xi16>, vector<1x2x2xi16>, vector<2x2xi16>, vector<2x2xi16>, vector<2x2xi16>, vector<2x2xi16>
}
