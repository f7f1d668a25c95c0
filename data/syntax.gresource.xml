<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/stridescope/Stridescope">
    <file>triton-syntax.txt</file>
  </gresource>
</gresources>
