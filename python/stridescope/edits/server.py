"""Answers requests on standard input, one JSON object to a line. core/edits/recompiler.h lists them."""

import gc
import json
import os
import sys
import warnings
from pathlib import Path
from typing import Any


def start(entries: list[str]) -> Any:
    """Triton is imported only now, from where the script had it."""
    records = [json.loads(Path(entry).read_bytes()) for entry in entries]
    sys.path[:] = records[0]["import_path"]
    from .workspace import Workspace

    return Workspace(records)


def serve() -> None:
    # A constexpr function or tl.static_print may print.
    answers = os.fdopen(os.dup(1), "w")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    warnings.simplefilter("ignore")
    # Else each syntax tree that is made has the collector go through all the others.
    gc.set_threshold(100_000)
    workspace = None
    answer: dict[str, object]
    for line in sys.stdin.buffer:
        request = json.loads(line)
        try:
            if request["do"] == "open":
                workspace, answer = start(request["entries"]), {}
            else:
                answer = getattr(workspace, request.pop("do"))(**request)
        except Exception as error:
            answer = {"failure": f"{type(error).__name__}: {error}"}
        print(json.dumps(answer), file=answers, flush=True)
