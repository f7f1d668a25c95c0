gpu.module @kernels {
  gpu.func @copy(%src: i64, %dst: i64, %M: i32, %N: i32, %pitch: i32) kernel {
    %c0_i64 = arith.constant 0 : i64
    %c63 = arith.constant 63 : i64
    %c0 = arith.constant 0 : index
    %c16 = arith.constant 16 : index
    %c32 = arith.constant 32 : index
    %most = arith.constant 4194304 : index
    %pid = gpu.block_id x
    %top = arith.muli %pid, %c16 : index
    %height = arith.index_cast %M : i32 to index
    %width = arith.index_cast %N : i32 to index
    %stride = arith.index_cast %pitch : i32 to index
    %bases = arith.ori %src, %dst : i64
    %excess = arith.andi %bases, %c63 : i64
    %is_aligned = arith.cmpi eq, %excess, %c0_i64 : i64
    %is_wide = arith.cmpi sge, %width, %c16 : index
    %has_rows = arith.cmpi sgt, %height, %c0 : index
    %widest = arith.maxsi %width, %c32 : index
    %rows_fit = arith.cmpi sle, %widest, %stride : index
    %largest = arith.maxsi %height, %stride : index
    %is_small = arith.cmpi sle, %largest, %most : index
    %0 = arith.andi %is_aligned, %is_wide : i1
    %1 = arith.andi %0, %has_rows : i1
    %2 = arith.andi %1, %rows_fit : i1
    %guard = arith.andi %2, %is_small : i1
    scf.if %guard {
      %from = xegpu.create_nd_tdesc %src, shape: [%height, %width], strides: [%stride, 1] : i64 -> !xegpu.tensor_desc<16x32xf32>
      xegpu.prefetch_nd %from[%top, 32] : !xegpu.tensor_desc<16x32xf32>
      %tile = xegpu.load_nd %from[%top, 0] : !xegpu.tensor_desc<16x32xf32> -> vector<16x32xf32>
      %to = xegpu.create_nd_tdesc %dst, shape: [%height, 32], strides: [%stride, 1] : i64 -> !xegpu.tensor_desc<16x32xf32>
      xegpu.store_nd %tile, %to[%top, 0] : vector<16x32xf32>, !xegpu.tensor_desc<16x32xf32>
    } else {
      %i = vector.step : vector<16xindex>
      %j = vector.step : vector<32xindex>
      %i_2d = vector.shape_cast %i : vector<16xindex> to vector<16x1xindex>
      %lanes = vector.broadcast %i_2d : vector<16x1xindex> to vector<16x32xindex>
      %columns = vector.broadcast %j : vector<32xindex> to vector<16x32xindex>
      %tops = vector.broadcast %top : index to vector<16x32xindex>
      %heights = vector.broadcast %height : index to vector<16x32xindex>
      %widths = vector.broadcast %width : index to vector<16x32xindex>
      %pitches = vector.broadcast %stride : index to vector<16x32xindex>
      %rows = arith.addi %tops, %lanes : vector<16x32xindex>
      %row_ok = arith.cmpi slt, %rows, %heights : vector<16x32xindex>
      %column_ok = arith.cmpi slt, %columns, %widths : vector<16x32xindex>
      %mask = arith.andi %row_ok, %column_ok : vector<16x32xi1>
      %starts = arith.muli %rows, %pitches : vector<16x32xindex>
      %offsets = arith.addi %starts, %columns : vector<16x32xindex>
      %tile = xegpu.load %src[%offsets], %mask : i64, vector<16x32xindex>, vector<16x32xi1> -> vector<16x32xf32>
      xegpu.store %tile, %dst[%offsets], %row_ok : vector<16x32xf32>, i64, vector<16x32xindex>, vector<16x32xi1>
    }
    gpu.return
  }
}
