<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/stridescope/Stridescope">
    <file>html/review.css</file>
    <file>html/review.js</file>
  </gresource>
</gresources>
