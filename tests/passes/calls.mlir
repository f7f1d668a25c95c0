tt.func public @kernel(%x: !tt.ptr<f32> {tt.divisibility = 16 : i32}, %out: !tt.ptr<f32>, %n: i32, %pitch: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c16 = arith.constant 16 : i32
  %i = tt.make_range {start = 0 : i32, end = 16 : i32} : tensor<16xi32>
  %outs = tt.splat %out : !tt.ptr<f32> -> tensor<16x!tt.ptr<f32>>
  %first = tt.addptr %outs, %i : tensor<16x!tt.ptr<f32>>, tensor<16xi32>
  %last = scf.for %k = %c0 to %n step %c1 iter_args(%to = %first) -> (tensor<16x!tt.ptr<f32>>) : i32 {
    %a = tt.call @row(%x, %c1) : (!tt.ptr<f32>, i32) -> tensor<16xf32> loc("kernel.py":7:1)
    %b = tt.call @row(%x, %pitch) : (!tt.ptr<f32>, i32) -> tensor<16xf32> loc("kernel.py":8:1)
    %sum = arith.addf %a, %b : tensor<16xf32>
    tt.store %to, %sum : tensor<16x!tt.ptr<f32>>
    %by = tt.splat %c16 : i32 -> tensor<16xi32>
    %next = tt.addptr %to, %by : tensor<16x!tt.ptr<f32>>, tensor<16xi32>
    scf.yield %next : tensor<16x!tt.ptr<f32>>
  }
  tt.call @forever(%n) : (i32) -> ()
  tt.return
}
tt.func private @row(%x: !tt.ptr<f32>, %stride: i32) -> tensor<16xf32> {
  %i = tt.make_range {start = 0 : i32, end = 16 : i32} : tensor<16xi32>
  %strides = tt.splat %stride : i32 -> tensor<16xi32>
  %offsets = arith.muli %i, %strides : tensor<16xi32>
  %xs = tt.splat %x : !tt.ptr<f32> -> tensor<16x!tt.ptr<f32>>
  %at = tt.addptr %xs, %offsets : tensor<16x!tt.ptr<f32>>, tensor<16xi32>
  %v = tt.load %at : tensor<16x!tt.ptr<f32>> loc("kernel.py":2:1)
  tt.return %v : tensor<16xf32>
}
tt.func private @forever(%n: i32) {
  tt.call @forever(%n) : (i32) -> ()
  tt.return
}
