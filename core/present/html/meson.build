# One-file pages: a review, from a trace, its snapshots and their graphs; and a comparison.
html_library = static_library(
  'stridescope-html',
  files(
    'card.c',
    'comparison-code.c',
    'comparison.c',
    'frame.c',
    'graph.c',
    'html.c',
    'index.c',
    'instructions.c',
    'listing.c',
    'markup.c',
    'steps.c',
    'verdicts.c',
  ),
  gnome.compile_resources(
    'html-resource',
    '../../../data/html.gresource.xml',
    source_dir: '../../../data',
    c_name: 'ss_html',
  ),
  dependencies: graph,
)
html = declare_dependency(link_with: html_library, dependencies: graph)
