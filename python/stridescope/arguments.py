"""Describes a launch's arguments as a launch file has them. NAME.launch.json adds to the format in docs/check.md.

`args` follows the TTIR function. A constexpr, a None and an integer specialised to 1 have no entry. A tuple has one for
each item, named as `pair.0`. A descriptor made on the host has one for each argument that Triton makes of it.

value              a scalar; an unsigned 64-bit integer is written as the signed one with the same bits
float              "inf", "-inf" or "nan", which JSON lacks; `value` is then the largest double of that sign, or 0
elements, offset   the whole storage and the pointer's place in it, in the pointee's elements; both are 0 for an empty
                   tensor, which is passed as a null pointer
tensor             the tensor's `shape` and `strides`
alignment          the largest power of two, up to 256, that divides the storage's address in bytes
contents           "unknown"; "range", with `range` as [low, high); or "data", with the storage's values in `data`

Contents are read before a launch that is kept, and not when it repeats. Nothing is read on a stream that is capturing a
graph, or under torch.cuda.set_sync_debug_mode.
"""

import math
import os
import sys
from typing import Any

from . import failures, tensors
from .entry import Json
from .signature import Parameter

CONTENTS = os.environ.get("STRIDESCOPE_CONTENTS", "ranges")
MAX_READ_ELEMENTS = 1 << 16
MAX_INT64 = (1 << 63) - 1


def wrap(number: int, bits: int) -> int:
    half = 1 << (bits - 1)
    return (number + half) % (2 * half) - half


def describe_integer(parameter: Parameter, value: Any) -> Json:
    # A launcher cuts a number to its type's width, and a launch file holds signed 64-bit numbers.
    number = int(value) % (1 << parameter.bits)
    return {"name": parameter.name, "value": wrap(number, parameter.bits if parameter.is_signed else 64)}


def describe_float(parameter: Parameter, value: Any) -> Json:
    number = float(value)
    if math.isfinite(number):
        return {"name": parameter.name, "value": number}
    # JSON has no such numbers. The largest double becomes an infinity in any narrower type.
    stand_in = 0.0 if math.isnan(number) else math.copysign(sys.float_info.max, number)
    return {"name": parameter.name, "value": stand_in, "float": str(number)}


def describe_contents(parameter: Parameter, tensor: Any, elements: int) -> Json:
    is_wanted = CONTENTS in ("ranges", "values") and parameter.has_integers and 0 < elements <= MAX_READ_ELEMENTS
    if not is_wanted or not tensors.may_read(tensor):
        return {}
    numbers = tensors.read_integers(tensor, elements, parameter.element_bytes, is_signed=parameter.is_signed)
    if parameter.bits == 1:
        # Triton takes any byte but 0 for true, and torch.empty leaves such bytes.
        numbers = [min(number, 1) for number in numbers]
    if CONTENTS == "values":
        return {"contents": "data", "data": [wrap(number, 64) for number in numbers]}
    end = max(numbers) + 1
    return {"contents": "range", "range": [min(numbers), end]} if end <= MAX_INT64 else {}


def describe_buffer(parameter: Parameter, value: Any, *, with_contents: bool) -> Json:
    buffer: Json = {
        "name": parameter.name,
        "elements": 0,
        "offset": 0,
        "tensor": {"shape": [0], "strides": [1]},
        "alignment": tensors.MAX_ALIGNMENT,
        "contents": "unknown",
    }
    if value is None:
        return buffer
    tensor = tensors.unwrap(value)
    buffer["tensor"] = {"shape": list(tensor.shape), "strides": list(tensor.stride())}
    # An empty tensor is passed as a null pointer, whatever its storage.
    if tensor.data_ptr() == 0:
        return buffer
    storage = tensor.untyped_storage()
    buffer["offset"], remainder = divmod(tensor.data_ptr() - storage.data_ptr(), parameter.element_bytes)
    if remainder:
        raise ValueError(f"{parameter.name} points between two elements of its storage")
    buffer["elements"] = storage.nbytes() // parameter.element_bytes
    buffer["alignment"] = tensors.alignment(storage.data_ptr())
    if with_contents:
        with failures.swallowed(f"the contents of {parameter.name}"):
            buffer |= describe_contents(parameter, tensor, buffer["elements"])
    return buffer


def describe_descriptor(parameter: Parameter, descriptor: Any, *, with_contents: bool) -> list[Json]:
    def scalar(field: str, value: int) -> Json:
        return {"name": f"{parameter.name}.{field}", "value": int(value)}

    buffer = describe_buffer(parameter, descriptor.base, with_contents=with_contents)
    shape = [scalar(f"shape.{axis}", size) for axis, size in enumerate(descriptor.shape)]
    strides = [scalar(f"stride.{axis}", stride) for axis, stride in enumerate(descriptor.strides)]
    if parameter.ir_types[0] != "!tt.ptr":
        buffer["shape"] = [size["value"] for size in shape]
        buffer["strides"] = [stride["value"] for stride in strides]
        return [buffer, *shape, *strides]
    flags = [scalar("padding", descriptor.padding == "nan")]
    if parameter.ir_types.count("i1") > 1:
        flags.append(scalar("round_f32_to_tf32", descriptor.round_f32_to_tf32))
    return [buffer, *shape, *strides, *flags, *shape, *strides]


def describe(parameters: list[Parameter], arguments: tuple[Any, ...], *, with_contents: bool) -> list[Json]:
    """One object for each argument of the TTIR function."""
    described = []
    for parameter in parameters:
        value = parameter.value_in(arguments)
        if parameter.is_descriptor:
            described += describe_descriptor(parameter, value, with_contents=with_contents)
        elif parameter.is_pointer:
            described.append(describe_buffer(parameter, value, with_contents=with_contents))
        elif parameter.has_integers:
            described.append(describe_integer(parameter, value))
        else:
            described.append(describe_float(parameter, value))
    if len(described) != sum(len(parameter.ir_types) for parameter in parameters):
        raise ValueError("this Triton passes a descriptor in a way that is not known")
    return described
