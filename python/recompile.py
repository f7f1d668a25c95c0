"""Run by `stridescope-cli fix` and by the window, with the interpreter of a capture."""

from stridescope.edits import server

server.serve()
