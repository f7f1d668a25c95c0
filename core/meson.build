# What the window and the command line need. No MLIR and no GTK.
core_library = static_library(
  'stridescope-core',
  files(
    'base/arena.c',
    'engine/check-client.c',
    'engine/client.c',
    'engine/worker.c',
    'trace/codec.c',
    'trace/input.c',
    'trace/outcome.c',
    'trace/schemas.c',
    'trace/snapshot.c',
    'trace/trace.c',
  ),
  include_directories: includes,
  dependencies: [gio, json_glib],
)
core = declare_dependency(link_with: core_library, include_directories: includes, dependencies: [gio, json_glib])

# What runs in the engine process, on MLIR.
engine_library = static_library(
  'stridescope-engine',
  files(
    'analysis/algebra.c',
    'analysis/assumptions.c',
    'analysis/bounds.c',
    'analysis/expr.c',
    'analysis/flow.c',
    'analysis/folding.c',
    'analysis/format.c',
    'analysis/join-branches.c',
    'analysis/join-loops.c',
    'analysis/knowledge.c',
    'analysis/logic.c',
    'analysis/names.c',
    'analysis/opaque.c',
    'analysis/operators.c',
    'analysis/prover.c',
    'analysis/refine.c',
    'analysis/runs.c',
    'analysis/slots.c',
    'analysis/solver.c',
    'analysis/transfer-arith.c',
    'analysis/transfer.c',
    'ir/bind.c',
    'ir/check-triton-ops.c',
    'ir/edit.c',
    'ir/guess-op.c',
    'ir/lexer.c',
    'ir/locations.c',
    'ir/match-row.c',
    'ir/module.c',
    'ir/normalise.c',
    'ir/print-row.c',
    'ir/printer.c',
    'ir/query.c',
    'ir/reader.c',
    'ir/statements.c',
    'ir/syntax.c',
    'ir/translate.c',
    'ir/types.c',
  ),
  gnome.compile_resources(
    'syntax-resource',
    '../data/syntax.gresource.xml',
    source_dir: '../data',
    c_name: 'ss_syntax',
  ),
  dependencies: [core, mlir, libm],
)
engine = declare_dependency(link_with: engine_library, dependencies: [core, mlir, libm])

subdir('check')
