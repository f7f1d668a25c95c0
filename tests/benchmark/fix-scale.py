"""Times `stridescope-cli fix` on ten times the kernels, and on ten times the loads in one kernel.

Run it with a Python that has Triton. It needs no GPU.
"""
import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

TESTS = Path(__file__).resolve().parents[1]
STAND_INS = [TESTS / "fix" / "scripts", TESTS / "recorder" / "scripts", TESTS / "recorder" / "stand-ins"]

HEAD = """import no_gpu
import torch
import triton
import triton.language as tl

x, out = (torch.zeros(1 << 20, torch.float16) for _ in range(2))
"""
KERNEL = """

@triton.jit
def kernel_{number}(x_ptr, out_ptr, K, pitch, B: tl.constexpr):
    lanes = tl.arange(0, B)
    acc = tl.zeros((B, B), tl.float32)
    for k in range(0, K, B):
        columns = k + lanes[None, :]
{loads}
    tl.store(out_ptr + lanes[:, None] * B + lanes[None, :], acc.to(tl.float16))


kernel_{number}[(1,)](x, out, 64, 64, B=32)
"""
LOAD = """        a{0} = tl.load(x_ptr + ({0} * B + lanes[:, None]) * pitch + columns, mask=columns < K, other=0.0)
        acc += tl.dot(a{0}, a{0})"""


def script(kernels, loads):
    body = "\n".join(LOAD.format(number) for number in range(loads))
    return HEAD + "".join(KERNEL.format(number=number, loads=body) for number in range(kernels))


def measure(program, kernels, loads):
    """Returns the CPU seconds, and the megabytes of the largest process."""
    environment = dict(os.environ, PYTHONPATH=os.pathsep.join(map(str, STAND_INS)), PYTHONDONTWRITEBYTECODE="1")
    with tempfile.TemporaryDirectory() as folder:
        options = {"cwd": folder, "env": environment, "stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
        Path(folder, "kernels.py").write_text(script(kernels, loads))
        subprocess.run([program, "capture", "--dir=caches", "--", sys.executable, "kernels.py"], check=True, **options)
        child = subprocess.Popen([program, "fix", "caches"], text=True, **options)
        edits = child.stderr.read().count(": edited:")
        _, _, usage = os.wait4(child.pid, 0)
    seconds, megabytes = usage.ru_utime + usage.ru_stime, usage.ru_maxrss >> 10
    print(f"{kernels} kernels of {loads} loads: {edits} edits, {seconds:.1f} s of CPU, {megabytes} MB", flush=True)
    return seconds, megabytes


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="a build of stridescope-cli")
    program = parser.parse_args().program.resolve()
    small = measure(program, 4, 4)
    for kernels, loads in ((40, 4), (4, 40)):
        large = measure(program, kernels, loads)
        print(f"    {large[0] / small[0]:.1f} times the time, {large[1] / small[1]:.1f} times the memory")


if __name__ == "__main__":
    main()
