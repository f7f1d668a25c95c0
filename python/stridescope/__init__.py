"""The part of Stridescope that runs in the user's interpreter. It records how kernels are compiled and launched.

startup          waits for Triton and TorchInductor to be imported
triton_hooks     hears of Triton's compilations and launches
inductor_hooks   hears of the launches that go around Triton's launcher
compilation      describes a compilation, for NAME.compile.json
definitions      describes the functions that a kernel is made of, and their globals
names            says which modules may be imported again
recorder         tells new launches from repeated ones, and writes NAME.launch.json
signature        pairs a launcher's arguments with those of the TTIR function
arguments        describes a launch's arguments
tensors          asks a tensor about its storage
selection        chooses the launches to keep
entry            reads and writes the files of a cache entry
failures         keeps our errors away from the script
edits            recompiles a recorded kernel, and rewrites its text

The heads of `compilation` and `arguments` describe the two files. Later versions may add members to them.
"""
