"""A failure of the recorder must not reach the script."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress

_has_noted = False


def note(subject: str, error: Exception) -> None:
    """Tells of this process's first failure only, since a loop would repeat it."""
    global _has_noted
    if _has_noted:
        return
    _has_noted = True
    line = f"stridescope: could not record {subject}: {type(error).__name__}: {error}\n"
    # Not sys.stderr, which the script may be collecting.
    with suppress(OSError):
        os.write(2, line.encode(errors="replace"))


@contextmanager
def swallowed(subject: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        note(subject, error)
