// What Triton's Python cannot spell: block arguments, index values, tensor arguments, other address spaces.
tt.func public @blocks(%x: !tt.ptr<f32> {tt.divisibility = 16 : i32}, %y: !tt.ptr<f32> {tt.divisibility = 16 : i32}, %out: !tt.ptr<f32> {tt.divisibility = 16 : i32}, %n: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c3 = arith.constant 3 : i32
  %i = tt.make_range {start = 0 : i32, end = 16 : i32} : tensor<16xi32>
  %xs = tt.splat %x : !tt.ptr<f32> -> tensor<16x!tt.ptr<f32>>
  %ys = tt.splat %y : !tt.ptr<f32> -> tensor<16x!tt.ptr<f32>>
  %outs = tt.splat %out : !tt.ptr<f32> -> tensor<16x!tt.ptr<f32>>
  %twice = arith.addi %i, %i : tensor<16xi32>
  %from_x = tt.addptr %xs, %i : tensor<16x!tt.ptr<f32>>, tensor<16xi32>
  %from_y = tt.addptr %ys, %twice : tensor<16x!tt.ptr<f32>>, tensor<16xi32>
  %to = tt.addptr %outs, %i : tensor<16x!tt.ptr<f32>>, tensor<16xi32>
  %few = arith.cmpi slt, %n, %c3 : i32
  cf.cond_br %few, ^test(%from_x, %to, %c0 : tensor<16x!tt.ptr<f32>>, tensor<16x!tt.ptr<f32>>, i32), ^other(%from_y : tensor<16x!tt.ptr<f32>>)
^other(%start: tensor<16x!tt.ptr<f32>>):
  cf.br ^join(%start : tensor<16x!tt.ptr<f32>>)
^test(%from: tensor<16x!tt.ptr<f32>>, %into: tensor<16x!tt.ptr<f32>>, %count: i32):
  %more = arith.cmpi slt, %count, %c3 : i32
  cf.cond_br %more, ^body, ^join(%from : tensor<16x!tt.ptr<f32>>)
^body:
  %v = tt.load %from : tensor<16x!tt.ptr<f32>>  // raised; strides=[1]
  tt.store %into, %v : tensor<16x!tt.ptr<f32>>  // raised; descriptor=raised
  %next = arith.addi %count, %c1 : i32
  %jump = tt.splat %next : i32 -> tensor<16xi32>
  %row = arith.constant dense<16> : tensor<16xi32>
  %from_next = tt.addptr %from, %jump : tensor<16x!tt.ptr<f32>>, tensor<16xi32>
  %into_next = tt.addptr %into, %row : tensor<16x!tt.ptr<f32>>, tensor<16xi32>
  cf.br ^test(%from_next, %into_next, %next : tensor<16x!tt.ptr<f32>>, tensor<16x!tt.ptr<f32>>, i32)
^join(%last: tensor<16x!tt.ptr<f32>>):
  %w = tt.load %last : tensor<16x!tt.ptr<f32>>  // raised
  tt.store %to, %w : tensor<16x!tt.ptr<f32>>  // raised
  tt.return
}
// -----
tt.func public @index_loop(%x: !tt.ptr<f32>, %out: !tt.ptr<f32>, %table: !tt.ptr<i32>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c12 = arith.constant 12 : index
  %i = tt.make_range {start = 0 : i32, end = 4 : i32} : tensor<4xi32>
  %xs = tt.splat %x : !tt.ptr<f32> -> tensor<4x!tt.ptr<f32>>
  %outs = tt.splat %out : !tt.ptr<f32> -> tensor<4x!tt.ptr<f32>>
  %one = tt.splat %table : !tt.ptr<i32> -> tensor<1x!tt.ptr<i32>>
  %lone = tt.load %one : tensor<1x!tt.ptr<i32>>  // raised
  %shift = tt.broadcast %lone : tensor<1xi32> -> tensor<4xi32>
  %shifted = tt.addptr %xs, %shift : tensor<4x!tt.ptr<f32>>, tensor<4xi32>
  scf.for %k = %c0 to %c12 step %c4 {
    %narrow = arith.index_cast %k : index to i32
    %ks = tt.splat %narrow : i32 -> tensor<4xi32>
    %at = arith.addi %ks, %i : tensor<4xi32>
    %from = tt.addptr %shifted, %at : tensor<4x!tt.ptr<f32>>, tensor<4xi32>
    %to = tt.addptr %outs, %at : tensor<4x!tt.ptr<f32>>, tensor<4xi32>
    %v = tt.load %from : tensor<4x!tt.ptr<f32>>  // raised; strides=[1]
    tt.store %to, %v : tensor<4x!tt.ptr<f32>>  // raised; base=out; offsets=[k]
  }
  tt.return
}
// -----
tt.func public @tensor_argument(%x: !tt.ptr<f32>, %out: !tt.ptr<f32, 3>, %at: tensor<4xi32>) {  // cause
  %i = tt.make_range {start = 0 : i32, end = 4 : i32} : tensor<4xi32>
  %xs = tt.splat %x : !tt.ptr<f32> -> tensor<4x!tt.ptr<f32>>
  %outs = tt.splat %out : !tt.ptr<f32, 3> -> tensor<4x!tt.ptr<f32, 3>>
  %from = tt.addptr %xs, %at : tensor<4x!tt.ptr<f32>>, tensor<4xi32>
  %to = tt.addptr %outs, %i : tensor<4x!tt.ptr<f32, 3>>, tensor<4xi32>  // cause
  %v = tt.load %from : tensor<4x!tt.ptr<f32>>  // skipped; remark=index-argument
  tt.store %to, %v : tensor<4x!tt.ptr<f32, 3>>  // skipped; remark=address-space
  tt.return
}
