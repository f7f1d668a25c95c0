"""Asks a PyTorch tensor about its storage."""

import ctypes
import sys
from typing import Any

MAX_ALIGNMENT = 256
SIGNED_FORMATS = {1: "b", 2: "h", 4: "i", 8: "q"}


def unwrap(value: Any) -> Any:
    """The tensor of a pointer argument, which triton.reinterpret may have wrapped."""
    tensor = value if hasattr(value, "untyped_storage") else getattr(value, "base", None)
    if not hasattr(tensor, "untyped_storage"):
        raise TypeError(f"the size of the buffer behind a pointer of type {type(value).__name__} is not known")
    return tensor


def extent(value: Any) -> tuple[int, int] | None:
    """The storage's size and the tensor's place in it: all that tells two buffers apart for a kernel."""
    try:
        return value.untyped_storage().nbytes(), value.storage_offset()
    except AttributeError:
        # Rare, so it is not tested for on every launch.
        return None if value is None else extent(unwrap(value))


def alignment(address: int) -> int:
    bits = address | MAX_ALIGNMENT
    return bits & -bits


def may_read(tensor: Any) -> bool:
    """Reading waits for the device. That would break a graph capture, and a script may have forbidden it."""
    if tensor.device.type == "cpu":
        return True
    device = getattr(sys.modules["torch"], tensor.device.type)
    # Not every kind of device has these.
    is_capturing = getattr(device, "is_current_stream_capturing", lambda: False)
    sync_debug_mode = getattr(device, "get_sync_debug_mode", lambda: 0)
    return not is_capturing() and not sync_debug_mode()


def read_integers(tensor: Any, count: int, element_bytes: int, *, is_signed: bool) -> list[int]:
    """From the start of the storage. Nothing is allocated or run on the device."""
    # The script's dispatch modes, which may count or replay operations, must not see the copy.
    with sys.modules["torch"]._C._DisableTorchDispatch():
        copy = tensor.untyped_storage().cpu()
    data = ctypes.string_at(copy.data_ptr(), count * element_bytes)
    signed = SIGNED_FORMATS[element_bytes]
    return list(memoryview(data).cast(signed if is_signed else signed.upper()))  # type: ignore[call-overload]
