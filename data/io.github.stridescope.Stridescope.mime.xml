<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="text/x-mlir">
    <comment>MLIR module</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.mlir"/>
  </mime-type>
  <mime-type type="text/x-triton-ir">
    <comment>Triton IR</comment>
    <sub-class-of type="text/x-mlir"/>
    <glob pattern="*.ttir"/>
  </mime-type>
  <mime-type type="text/x-triton-gpu-ir">
    <comment>Triton GPU IR</comment>
    <sub-class-of type="text/x-mlir"/>
    <glob pattern="*.ttgir"/>
  </mime-type>
  <mime-type type="application/x-stridescope-review">
    <comment>Stridescope review</comment>
    <sub-class-of type="application/json"/>
    <glob pattern="*.stridescope"/>
  </mime-type>
</mime-info>
