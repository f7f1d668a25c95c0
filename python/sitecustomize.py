"""Starts the recorder in every Python that has this folder on its path.

That includes interpreters too old for Triton, so this file keeps to syntax that all of Python 3 reads.
"""

import importlib.machinery
import importlib.util
import os
import sys


def run_hidden_sitecustomize() -> None:
    """Python imports one sitecustomize only, and this one is in front of the user's."""
    here = os.path.dirname(os.path.abspath(__file__))
    folders = [os.path.abspath(folder) for folder in sys.path]
    later = [folder for folder in folders[folders.index(here) :] if folder != here]
    spec = importlib.machinery.PathFinder.find_spec(__name__, later)
    if spec and spec.loader:
        sys.modules[__name__] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(sys.modules[__name__])


if sys.version_info >= (3, 10) and os.environ.get("STRIDESCOPE_CAPTURE"):
    from stridescope import startup

    startup.watch_imports()
run_hidden_sitecustomize()
