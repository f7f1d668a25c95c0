"""Compiles a kernel with no driver at all."""

import triton
from kernels import scale
from triton.backends.compiler import GPUTarget
from triton.compiler import ASTSource

signature = {"x_ptr": "*fp16", "y_ptr": "*fp16", "n": "i32", "stride": "i64", "factor": "fp32", "BLOCK": "constexpr"}
source = ASTSource(scale, signature, {"BLOCK": 64}, {(0,): [["tt.divisibility", 16]]})
triton.compile(source, target=GPUTarget("cuda", 80, 32), options={"num_warps": 2})
