"""The files of one kernel in Triton's cache."""

import fcntl
import json
import os
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Json = dict[str, Any]

# Read once, since a script may clear its environment.
CAPTURE_FOLDER = Path(os.environ["STRIDESCOPE_CAPTURE"]).resolve()


@dataclass(frozen=True)
class Entry:
    ttir: Path

    @staticmethod
    def among(files: Mapping[str, str]) -> "Entry | None":
        """The entry of what Triton calls a metadata group. None if there is no TTIR, as for Gluon."""
        for name, path in files.items():
            if name.endswith(".ttir"):
                ttir = Path(path).resolve()
                # A launch may be private, so it goes only where the user asked for it.
                if not ttir.is_relative_to(CAPTURE_FOLDER):
                    raise ValueError(f"the script moved Triton's cache out of {CAPTURE_FOLDER}")
                return Entry(ttir)
        return None

    def has(self, suffix: str) -> bool:
        return self.ttir.with_suffix(suffix).exists()

    def read(self, suffix: str) -> Json:
        document: Json = json.loads(self.ttir.with_suffix(suffix).read_bytes())
        return document

    def write(self, suffix: str, document: Json) -> None:
        """In one move and at once, since the process may end without running exit handlers. For its owner only."""
        text = json.dumps(document, allow_nan=False)
        descriptor, draft = tempfile.mkstemp(dir=self.ttir.parent, prefix=".", suffix=".part")
        try:
            with open(descriptor, "w", encoding="utf-8") as file:
                file.write(text + "\n")
            os.replace(draft, self.ttir.with_suffix(suffix))
        except OSError:
            os.unlink(draft)
            raise

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keeps out other threads and processes."""
        with open(self.ttir.with_name(".launch.lock"), "ab") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            try:
                yield
            finally:
                # Closing would not release it if another thread has forked meanwhile.
                fcntl.flock(lock, fcntl.LOCK_UN)
