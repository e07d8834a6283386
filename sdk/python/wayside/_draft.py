"""Gathering the arrays and children of a new record from Python's values."""

from __future__ import annotations

import os
from collections.abc import Sequence
from contextvars import ContextVar
from ctypes import POINTER, c_void_p
from typing import TYPE_CHECKING, Any, Protocol

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _native as native
from .errors import InvalidError

if TYPE_CHECKING:
    from .content import Content

# By their numbers in the C API.
SCALARS = [np.dtype(name) for name in ("u1", "u2", "u4", "u8", "i2", "i4", "i8", "f4", "f8", "?")]
TEXT, TEXTS = 10, 11

_seal = native.function("seal", c_void_p, POINTER(native.Draft))


class Store(Protocol):
    """A host that seals records, and knows the types that plugins declare."""

    def _seal(self, draft: native.Draft) -> Any: ...
    def _declared_scalars(self, type_name: str) -> dict[str, int]: ...


# That of the plugin which is running, if one is.
current_store: ContextVar[Store | None] = ContextVar("store", default=None)


def to_array(value: Any, dtype: DTypeLike, name: str) -> NDArray[Any]:
    """Converts without losing anything but a float's precision."""
    given = np.asarray(value)
    if given.dtype.kind not in "biuf":
        raise InvalidError(f"'{name}' must be numbers, in rows of one length")
    array = np.ascontiguousarray(given, dtype)
    if array.dtype.kind != "f" and array.dtype != given.dtype and np.any(array != given):
        raise InvalidError(f"'{name}' has a number that {array.dtype} cannot hold")
    return array


def to_unsigned(value: int, name: str, bits: int = 32) -> int:
    """For an argument of a C function, which ctypes would silently wrap round."""
    if not 0 <= value < 2**bits:
        raise InvalidError(f"'{name}' must be a whole number from 0 to {2**bits - 1}, not {value}")
    return value


def to_rows(value: Any, dtype: DTypeLike, width: int, name: str) -> NDArray[Any]:
    """One row of `width` numbers, or a list of such rows."""
    array = to_array(value, dtype, name)
    if array.size > 0 and array.shape[-1] != width:
        raise InvalidError(f"'{name}' must have rows of {width} numbers, and its shape is {array.shape}")
    return array.reshape(-1, width)


class Draft:
    """Setting a name again replaces what it had."""

    def __init__(self, type_name: str, base: Content | None = None) -> None:
        self.type = type_name
        self.base = base
        self.arrays = base._arrays() if base else {}
        self.children = {name: base.children(name) for name in base.child_names} if base else {}
        self.values: dict[str, NDArray[Any]] = {}

    def remove(self, name: str) -> None:
        self.arrays.pop(name, None)
        self.children.pop(name, None)

    def numbers(self, name: str, array: NDArray[Any], scalar: int | None = None) -> None:
        """The last dimension of a table is its width."""
        if scalar is None and array.dtype not in SCALARS:
            raise InvalidError(f"'{name}' is of {array.dtype}, which content cannot hold")
        width = max(array.shape[-1], 1) if array.ndim > 1 else 1
        scalar = SCALARS.index(array.dtype) if scalar is None else scalar
        self.values[name] = array
        self.arrays[name] = native.Array(native.String.of(name), array.ctypes.data, array.size // width, scalar, width)

    def text(self, name: str, text: str | os.PathLike[str]) -> None:
        self.numbers(name, np.frombuffer(native.encode(os.fspath(text)), np.uint8), TEXT)

    def texts(self, name: str, texts: Sequence[str | os.PathLike[str]]) -> None:
        each = [os.fspath(text) for text in texts]
        if any("\0" in text for text in each):
            raise InvalidError(f"a text of '{name}' has a zero character")
        self.numbers(name, np.frombuffer(native.encode("\0".join([*each, ""])), np.uint8), TEXTS)

    def scalar_of(self, name: str) -> int | None:
        """That which the array has now, or else that which its type declares."""
        if name in self.arrays:
            return int(self.arrays[name].scalar)
        store = current_store.get()
        return store._declared_scalars(self.type).get(name) if store else None

    def seal(self) -> Any:
        """Gives the C API's result."""
        arrays = list(self.arrays.values())
        children = [
            native.Child(native.String.of(name), child._address)
            for name, named in self.children.items()
            for child in named
        ]
        draft = native.Draft(
            type=native.String.of(self.type),
            arrays=(native.Array * len(arrays))(*arrays),
            array_count=len(arrays),
            children=(native.Child * len(children))(*children),
            child_count=len(children),
        )
        store = current_store.get()
        return store._seal(draft) if store else _seal(None, draft)
