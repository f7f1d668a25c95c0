# From a snapshot to a picture. No GTK, no MLIR, and no Graphviz, which runs in stridescope-layout.
graph_dependencies = [core, libm, dependency('pangocairo', include_type: 'system')]
graph_plan_source = files('plan.c')
graph_library = static_library(
  'stridescope-graph',
  graph_plan_source,
  files(
    'block-picture.c',
    'diff.c',
    'draw.c',
    'export-dot.c',
    'export.c',
    'flow.c',
    'graph.c',
    'grapher.c',
    'label.c',
    'lane-map.c',
    'layout.c',
    'lines.c',
    'marks.c',
    'nodes.c',
    'painter-cairo.c',
    'painter-svg.c',
    'palette.c',
    'path.c',
    'renumber.c',
    'rows.c',
    'slice.c',
  ),
  dependencies: graph_dependencies,
)
graph = declare_dependency(link_with: graph_library, dependencies: graph_dependencies)
