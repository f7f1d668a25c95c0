"""Compiles kernels with real Triton 3.9, reads them, and gives it our rewrites. `run` installs it and starts this."""
import json
import os
import runpy
import subprocess
import tempfile
import unittest
from pathlib import Path

import kernels
import triton
from triton.backends.compiler import GPUTarget
from triton.compiler import ASTSource

EXAMPLES = Path(__file__).resolve().parents[2] / "data" / "examples"
HOPPER = GPUTarget("cuda", 90, 32)
SCRATCH = tempfile.TemporaryDirectory()
os.environ["TRITON_CACHE_DIR"] = SCRATCH.name
os.environ["TRITON_DEFAULT_FP_FUSION"] = "1"  # or Triton warns that its default will change


def cli(*arguments):
    command = [os.environ["STRIDESCOPE_CLI"], *map(str, arguments)]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def compile_python(kernel, declared, constants):
    """Returns the path of the .ttir in its cache entry."""
    signature, attributes = {}, {}
    for index, name in enumerate(kernel.arg_names):
        signature[name], _, multiple = declared.get(name, "constexpr").partition(":")
        if multiple:
            attributes[(index,)] = [["tt.divisibility", int(multiple)]]
    compiled = triton.compile(ASTSource(kernel, signature, constants, attributes), target=HOPPER)
    return Path(compiled.metadata_group[f"{kernel.__name__}.ttir"])


def compile_own(kernel):
    return compile_python(kernel, kernels.SIGNATURES[kernel], {})


def compile_text(text):
    """Returns the PTX."""
    path = Path(SCRATCH.name) / "rewritten.ttir"
    path.write_text(text)
    return triton.compile(str(path), target=HOPPER).asm["ptx"]


class Triton39(unittest.TestCase):
    def accesses(self, path, *options):
        report = cli("report", "--format=json", *options, path)
        self.assertNotIn('"unknown-op"', report)
        return json.loads(report)["files"][0]["accesses"]

    def summary(self, path):
        return [(access["direction"], access["element"], access["shape"], access["base"],
                 access["block_io"]["verdict"], access["raise"]) for access in self.accesses(path, "--to=descriptors")]

    def check_reading(self, path):
        self.assertEqual(cli("opt", "--to=input", path).strip(), path.read_text().strip())
        self.assertTrue(self.accesses(path.with_suffix(".ttgir")))

    def test_examples(self):
        sources = sorted(EXAMPLES.glob("*.py"))
        self.assertTrue(sources)
        for source in sources:
            with self.subTest(source.stem):
                names = runpy.run_path(str(source))
                path = compile_python(names[source.stem], names["SIGNATURE"], names["CONSTEXPRS"])
                self.check_reading(path)
                self.assertEqual(self.summary(path), self.summary(source.with_suffix(".ttir")))
                raised = cli("opt", "--to=descriptors", path)
                self.assertEqual("cp.async.bulk.tensor" in compile_text(raised), "tt.descriptor_" in raised)

    def test_policies_survive_raising(self):
        path = compile_own(kernels.policies)
        self.check_reading(path)
        raised = cli("opt", "--to=descriptors", path)
        self.assertEqual(raised.count("tt.descriptor_load"), 2)
        policy = "cache_policy<cache_modifier = none, eviction_policy = evict_last>"
        self.assertRegex(raised, f"tt.descriptor_load .*{policy}")
        self.assertIn("cp.async.bulk.tensor", compile_text(raised))

    def test_policies_return_from_the_spelling_of_3_6(self):
        old = Path(SCRATCH.name) / "old.ttir"
        old.write_text(cli("opt", "--to=input", "--triton=3.6", compile_own(kernels.policies)))
        self.assertIn("cacheModifier = cg", old.read_text())
        ptx = compile_text(cli("opt", "--to=input", "--triton=3.9", old))
        for instruction in ("ld.global.cg", "evict_last", "st.global.wt"):
            self.assertIn(instruction, ptx)

    def test_atomics(self):
        path = compile_own(kernels.atomics)
        self.check_reading(path)
        self.assertEqual([(access["direction"], access["element"]) for access in self.accesses(path)],
                         [("atomic", "i32")] * 5 + [("store", "i32")])
        self.assertIn("griddepcontrol.wait", compile_text(cli("opt", "--to=descriptors", path)))

    def test_copies_of_tma_are_observed(self):
        path = compile_own(kernels.copies)
        self.check_reading(path)
        for stage in (".source", ".ttir", ".ttgir"):
            with self.subTest(stage):
                on_hopper = self.accesses(path.with_suffix(stage), "--target=hopper")
                self.assertEqual([access["block_io"]["compiler"] for access in on_hopper],
                                 ["block-op", "block-op", "no-block-op", "block-op", "block-op"])
        self.assertEqual({access["block_io"]["compiler"] for access in self.accesses(path)}, {None})


if __name__ == "__main__":
    with SCRATCH:
        unittest.main()
