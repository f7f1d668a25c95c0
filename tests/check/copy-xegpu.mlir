gpu.module @kernels {
  gpu.func @copy(%src: i64, %dst: i64, %M: i32, %N: i32, %pitch: i32) kernel {
    %c16 = arith.constant 16 : index
    %pid = gpu.block_id x
    %top = arith.muli %pid, %c16 : index
    %height = arith.index_cast %M : i32 to index
    %width = arith.index_cast %N : i32 to index
    %stride = arith.index_cast %pitch : i32 to index
    %from = xegpu.create_nd_tdesc %src, shape: [%height, %width], strides: [%stride, 1] : i64 -> !xegpu.tensor_desc<16x32xf32>
    xegpu.prefetch_nd %from[%top, 32] : !xegpu.tensor_desc<16x32xf32>
    %tile = xegpu.load_nd %from[%top, 0] : !xegpu.tensor_desc<16x32xf32> -> vector<16x32xf32>
    %to = xegpu.create_nd_tdesc %dst, shape: [%height, 32], strides: [%stride, 1] : i64 -> !xegpu.tensor_desc<16x32xf32>
    xegpu.store_nd %tile, %to[%top, 0] : vector<16x32xf32>, !xegpu.tensor_desc<16x32xf32>
    gpu.return
  }
}
