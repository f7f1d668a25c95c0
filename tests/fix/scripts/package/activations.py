import triton
from triton.language import where


@triton.jit
def leaky(x):
    return where(x > 0, x, 0.01 * x)
