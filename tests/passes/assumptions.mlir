// `spare` has a value only in the branch, and `top` only in the loop, whose last yield is never a `top`.
tt.func @kernel(%x: !tt.ptr<f32> {tt.divisibility = 16 : i32}, %n: i32, %flag: i1) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c16 = arith.constant 16 : i32
  %i = tt.make_range {start = 0 : i32, end = 16 : i32} : tensor<16xi32>
  %xs = tt.splat %x : !tt.ptr<f32> -> tensor<16x!tt.ptr<f32>>
  %ns = tt.splat %n : i32 -> tensor<16xi32>
  %wrapped = arith.remsi %i, %ns : tensor<16xi32>
  %ring = tt.addptr %xs, %wrapped : tensor<16x!tt.ptr<f32>>, tensor<16xi32>
  %before = tt.load %ring : tensor<16x!tt.ptr<f32>>
  scf.if %flag {
    %spare = arith.subi %n, %c16 : i32
    %inside = tt.load %ring : tensor<16x!tt.ptr<f32>>
  }
  %row = tt.addptr %xs, %i : tensor<16x!tt.ptr<f32>>, tensor<16xi32>
  %last = scf.for %k = %c0 to %n step %c1 iter_args(%top = %c0) -> (i32) : i32 {
    %tops = tt.splat %top : i32 -> tensor<16xi32>
    %at = tt.addptr %row, %tops : tensor<16x!tt.ptr<f32>>, tensor<16xi32>
    %during = tt.load %at : tensor<16x!tt.ptr<f32>>
    %next = arith.xori %top, %k : i32
    scf.yield %next : i32
  }
  %lasts = tt.splat %last : i32 -> tensor<16xi32>
  %end = tt.addptr %row, %lasts : tensor<16x!tt.ptr<f32>>, tensor<16xi32>
  %after = tt.load %end : tensor<16x!tt.ptr<f32>>
  tt.return
}
