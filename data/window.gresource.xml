<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/stridescope/Stridescope">
    <file alias="style.css">ui/style.css</file>
    <file alias="gtk/help-overlay.ui">ui/help-overlay.ui</file>
    <file alias="gtk/menus.ui">ui/menus.ui</file>
    <file>ui/access-list.ui</file>
    <file>ui/assumption-list.ui</file>
    <file>ui/busy.ui</file>
    <file>ui/check-pane.ui</file>
    <file>ui/compare-window.ui</file>
    <file>ui/diff-pane.ui</file>
    <file>ui/edit-pane.ui</file>
    <file>ui/graph-pane.ui</file>
    <file>ui/inspector.ui</file>
    <file>ui/ir-pane.ui</file>
    <file>ui/memory-controls.ui</file>
    <file>ui/memory-pane.ui</file>
    <file>ui/overview-page.ui</file>
    <file>ui/python-pane.ui</file>
    <file>ui/recovery-bar.ui</file>
    <file>ui/stage-list.ui</file>
    <file>ui/step-bar.ui</file>
    <file>ui/step-list.ui</file>
    <file>ui/welcome.ui</file>
    <file>ui/window.ui</file>
    <file alias="languages/mlir.lang">mlir.lang</file>
    <file alias="icons/scalable/apps/io.github.stridescope.Stridescope.svg">icons/io.github.stridescope.Stridescope.svg</file>
    <file alias="icons/scalable/actions/step-into-symbolic.svg">icons/step-into-symbolic.svg</file>
    <file alias="icons/scalable/actions/step-out-symbolic.svg">icons/step-out-symbolic.svg</file>
    <file>examples/attention_causal.launch.json</file>
    <file>examples/attention_causal.py</file>
    <file>examples/attention_causal.ttir</file>
    <file>examples/embedding.launch.json</file>
    <file>examples/embedding.py</file>
    <file>examples/embedding.ttir</file>
    <file>examples/gemm_aligned.launch.json</file>
    <file>examples/gemm_aligned.py</file>
    <file>examples/gemm_aligned.ttir</file>
    <file>examples/gemm_bf16.launch.json</file>
    <file>examples/gemm_bf16.py</file>
    <file>examples/gemm_bf16.ttir</file>
    <file>examples/row_shuffle.launch.json</file>
    <file>examples/row_shuffle.py</file>
    <file>examples/row_shuffle.ttir</file>
    <file>examples/matmul_grouped.launch.json</file>
    <file>examples/matmul_grouped.py</file>
    <file>examples/matmul_grouped.ttir</file>
    <file>examples/trap_mask_or.launch.json</file>
    <file>examples/trap_mask_or.py</file>
    <file>examples/trap_mask_or.ttir</file>
  </gresource>
</gresources>
