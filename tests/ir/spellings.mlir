// Each section prints back exactly as it is written here.

// Triton 3.6
module {
  tt.func public @current(%p: !tt.ptr<f16> {tt.divisibility = 16 : i32}, %n: i64, %m: tensor<8xi1>) {
    %c0 = arith.constant 0 : i32
    %pid = tt.get_program_id y : i32
    %ps = tt.splat %p : !tt.ptr<f16> -> tensor<8x!tt.ptr<f16>>
    %v = tt.load %ps, %m cacheModifier = cg evictionPolicy = evict_last : tensor<8x!tt.ptr<f16>>
    %old = tt.atomic_rmw fadd, acq_rel, gpu, %ps, %v, %m : (tensor<8x!tt.ptr<f16>>, tensor<8xf16>, tensor<8xi1>) -> tensor<8xf16>
    %block = tt.make_tensor_ptr %p, [%n], [%n], [%c0] {order = array<i32: 0>} : <tensor<8xf16>>
    %next = tt.advance %block, [%pid] : <tensor<8xf16>>
    tt.store %next, %old {boundaryCheck = array<i32: 0>} : !tt.ptr<tensor<8xf16>>
    %desc = tt.make_tensor_descriptor %p, [%pid], [%n] : <f16>, <tensor<8xf16>>
    tt.descriptor_store %desc[%c0], %v : !tt.tensordesc<tensor<8xf16>>, tensor<8xf16>
    %sum = "tt.reduce"(%v) <{axis = 0 : i32}> ({
    ^bb0(%a: f16, %b: f16):
      %c = arith.addf %a, %b : f16
      tt.reduce.return %c : f16
    }) : (tensor<8xf16>) -> f16
    tt.print " 100% \22v\22: " {hex = false} : %v : tensor<8xf16>
    tt.return
  }
}

// -----

// Triton 3.8
module {
  tt.func @short_descriptors(%p: !tt.ptr<f32>, %i: i32, %s: i64) {
    %desc = tt.make_tensor_descriptor %p, [%i, %i], [%s, %s] : <f32>, <8x16xf32>
    %v = tt.descriptor_load %desc[%i, %i] : !tt.tensordesc<8x16xf32> -> tensor<8x16xf32>
    tt.return
  }
}

// -----

// Triton 2
module {
  tt.func @legacy(%p: !tt.ptr<f32>) {
    %0 = tt.get_program_id {axis = 0 : i32} : i32
    %1 = tt.splat %p : (!tt.ptr<f32>) -> tensor<8x!tt.ptr<f32>>
    %2 = tt.load %1 {cache = 1 : i32, evict = 1 : i32, isVolatile = false} : tensor<8xf32>
    tt.store %1, %2 : tensor<8xf32>
    tt.return
  }
}

// -----

// Aliases, within aliases too
#blocked = #ttg.blocked<{sizePerThread = [1, 1], order = [1, 0]}>
#row = #ttg.slice<{dim = 0, parent = #blocked}>
module {
  tt.func @layouts() {
    %0 = tt.make_range {end = 8 : i32, start = 0 : i32} : tensor<8xi32, #row>
    %1 = tt.expand_dims %0 {axis = 0 : i32} : tensor<8xi32, #row> -> tensor<1x8xi32, #blocked>
    tt.return
  }
}

// -----

// Unknown ops, whose types have to be worked out from their uses
module {
  tt.func @unknown(%p: tensor<64x!tt.ptr<f32>>, %a: tensor<64xi32>) {
    %m = my.less %a, %a {strict = true} : tensor<64xi32>
    %o = my.fill 3
    %n:2 = my.pair of %a
    %twice = arith.addi %n#1, %n#1 : i64
    %v = tt.load %p, %m, %o : tensor<64x!tt.ptr<f32>>
    "use"(%v) : (tensor<64xf32>) -> ()
    tt.return
  }
}

// -----

// Unknown ops with regions
module {
  tt.func @regions(%p: !tt.ptr<f32>, %n: i32) {
    %r = my.for %i = %n to %n iter_args(%q = %p) -> (!tt.ptr<f32>) {
      %j = arith.addi %i, %i : i32
      %next = tt.addptr %q, %j : !tt.ptr<f32>, i32
      my.yield %next : !tt.ptr<f32>
    }
    my.each %k in %n {
      %z = arith.muli %k, %k : i32
    }
    my.either(%x : i32) {
      %y = arith.muli %x, %n : i32
    } else {
      my.yield
    }
    my.isolated(%n) body(%n: i64) {
      %w = arith.muli %n, %n : i64
    }
    tt.return
  }
}

// -----

// Upstream ops as another MLIR might spell them
module {
  tt.func @other_mlir(%m: memref<4xf32>) {
    gpu.barrier scope <workgroup>
    %t = bufferization.to_tensor %m restrict writable : memref<4xf32>
    tt.return
  }
}
