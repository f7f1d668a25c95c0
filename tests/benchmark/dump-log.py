"""Times `stridescope-cli report` on a large dump log, for each of the programs that are named.

The log is made of real dumps: Triton compiles the bundled examples for sm_80 with MLIR_ENABLE_DUMP=1, which needs no
GPU. That is repeated up to the size asked for, each time under new kernel names, so that no compilation equals another.
"""
import argparse
import os
import re
import runpy
import subprocess
import sys
import tempfile
import time
from pathlib import Path

EXAMPLES = Path(__file__).resolve().parents[2] / "data" / "examples"
KERNELS = ("matmul_grouped", "gemm_aligned", "embedding", "vector_add")


def compile_examples():
    import triton
    from triton.backends.compiler import GPUTarget
    from triton.compiler import ASTSource

    for name in KERNELS:
        example = runpy.run_path(str(EXAMPLES / f"{name}.py"))
        kernel, constants = example[name], example["CONSTEXPRS"]
        signature, attributes = {}, {}
        for index, argument in enumerate(kernel.arg_names):
            declared = "constexpr" if argument in constants else example["SIGNATURE"][argument]
            signature[argument], _, multiple = declared.partition(":")
            if multiple:
                attributes[(index,)] = [["tt.divisibility", int(multiple)]]
        triton.compile(ASTSource(kernel, signature, constants, attributes), target=GPUTarget("cuda", 80, 32))


def real_dumps():
    with tempfile.TemporaryDirectory() as cache:
        environment = dict(os.environ, MLIR_ENABLE_DUMP="1", TRITON_CACHE_DIR=cache)
        command = [sys.executable, "-B", __file__, "--compile"]
        return subprocess.run(command, env=environment, stderr=subprocess.PIPE, text=True, check=True).stderr


def without_llvm(dumps):
    """The hardest log of its size, since `report` passes over dumps in the LLVM dialect."""
    return "".join(dump for dump in re.split(r"(?m)^(?=// -----// )", dumps) if "llvm.func" not in dump)


def write_log(path, dumps, megabytes, is_stamped):
    with open(path, "w") as log:
        copy = 0
        while log.tell() < megabytes << 20:
            text = re.sub(rf"@({'|'.join(KERNELS)})\b", rf"@\1_{copy}", dumps)
            if is_stamped:
                lines = enumerate(text.splitlines(keepends=True))
                text = "".join(f"2026-01-02T03:04:{copy % 60:02}.{number:07}Z {line}" for number, line in lines)
            log.write(text)
            copy += 1


def measure(program, log):
    start = time.monotonic()
    child = subprocess.Popen([program, "report", log], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    seconds = time.monotonic() - start
    print(
        f"{program}: {seconds:.1f} s, {usage.ru_utime + usage.ru_stime:.1f} s of CPU with its engines,"
        f" {usage.ru_maxrss >> 10} MB in the largest process, exit status {os.waitstatus_to_exitcode(status)}"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", nargs="*", help="builds of stridescope-cli")
    parser.add_argument("--dumps", type=Path, help="a log to repeat; it is made if it does not exist")
    parser.add_argument("--megabytes", type=int, default=200)
    parser.add_argument("--without-llvm", action="store_true", help="leave out the dumps in the LLVM dialect")
    parser.add_argument("--stamped", action="store_true", help="put a different time before each line")
    parser.add_argument("--compile", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.compile:
        return compile_examples()
    if options.dumps and not options.dumps.exists():
        options.dumps.write_text(real_dumps())
    dumps = options.dumps.read_text() if options.dumps else real_dumps()
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder) / "dump.log"
        write_log(log, without_llvm(dumps) if options.without_llvm else dumps, options.megabytes, options.stamped)
        for program in options.programs:
            measure(program, log)


if __name__ == "__main__":
    main()
