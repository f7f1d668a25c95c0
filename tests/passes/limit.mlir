// The pitch is 2 * s0 bytes, and 1024 >= s0 >= s1 >= ... >= s7 >= 32 where the load runs. So it is within
// pitch-range, but the chain is longer than the prover follows.
tt.func @chain(%x: !tt.ptr<f16> {tt.divisibility = 64 : i32}, %s0: i32, %s1: i32, %s2: i32, %s3: i32, %s4: i32, %s5: i32, %s6: i32, %s7: i32) {
  %c32 = arith.constant 32 : i32
  %c1024 = arith.constant 1024 : i32
  %all0 = arith.cmpi sge, %c1024, %s0 : i32
  %ge1 = arith.cmpi sge, %s0, %s1 : i32
  %all1 = arith.andi %all0, %ge1 : i1
  %ge2 = arith.cmpi sge, %s1, %s2 : i32
  %all2 = arith.andi %all1, %ge2 : i1
  %ge3 = arith.cmpi sge, %s2, %s3 : i32
  %all3 = arith.andi %all2, %ge3 : i1
  %ge4 = arith.cmpi sge, %s3, %s4 : i32
  %all4 = arith.andi %all3, %ge4 : i1
  %ge5 = arith.cmpi sge, %s4, %s5 : i32
  %all5 = arith.andi %all4, %ge5 : i1
  %ge6 = arith.cmpi sge, %s5, %s6 : i32
  %all6 = arith.andi %all5, %ge6 : i1
  %ge7 = arith.cmpi sge, %s6, %s7 : i32
  %all7 = arith.andi %all6, %ge7 : i1
  %ge8 = arith.cmpi sge, %s7, %c32 : i32
  %all8 = arith.andi %all7, %ge8 : i1
  scf.if %all8 {
    %i = tt.make_range {start = 0 : i32, end = 32 : i32} : tensor<32xi32>
    %row = tt.expand_dims %i {axis = 1 : i32} : tensor<32xi32> -> tensor<32x1xi32>
    %column = tt.expand_dims %i {axis = 0 : i32} : tensor<32xi32> -> tensor<1x32xi32>
    %pitch = tt.splat %s0 : i32 -> tensor<32x1xi32>
    %start = arith.muli %row, %pitch : tensor<32x1xi32>
    %starts = tt.broadcast %start : tensor<32x1xi32> -> tensor<32x32xi32>
    %columns = tt.broadcast %column : tensor<1x32xi32> -> tensor<32x32xi32>
    %offsets = arith.addi %starts, %columns : tensor<32x32xi32>
    %xs = tt.splat %x : !tt.ptr<f16> -> tensor<32x32x!tt.ptr<f16>>
    %at = tt.addptr %xs, %offsets : tensor<32x32x!tt.ptr<f16>>, tensor<32x32xi32>
    %tile = tt.load %at : tensor<32x32x!tt.ptr<f16>>
  }
  tt.return
}
