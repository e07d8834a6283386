"""Content: the one sort of record that holds every kind of data."""

from __future__ import annotations

import ctypes
import os
from collections.abc import Sequence
from ctypes import c_char_p, c_uint64, c_void_p
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

import numpy as np
from numpy.typing import NDArray

from . import _native as native
from ._draft import SCALARS, TEXT, TEXTS, Draft, current_store, to_array
from .errors import SEVERITIES, Diagnostic, InvalidError, error_for

if TYPE_CHECKING:
    from .report import Report

C = TypeVar("C", bound="Content")

_find_array = native.function("find_array", c_void_p, c_char_p, gives=c_void_p)
_find_child = native.function("find_child", c_void_p, c_char_p, c_uint64, gives=c_void_p)
_digest = native.function("digest", c_void_p)
_serialize = native.function("serialize", c_void_p)
_deserialize = native.function("deserialize", c_void_p, c_char_p, c_uint64)

_VIEWS: dict[str, type[Content]] = {}


class _Memory:
    """The base of a NumPy view, which keeps the view's record alive."""

    def __init__(self, owner: Content, array: native.Array) -> None:
        self.owner = owner
        self.__array_interface__ = {
            "version": 3,
            "data": (array.data, True),
            "typestr": SCALARS[array.scalar].str,
            "shape": (array.count, array.components) if array.components > 1 else (array.count,),
        }


class Content:
    """A type's name, named arrays and named children. It never changes, and it outlives its host.

    `Content("power-lines", pylons=points)` makes one. A subclass for each bundled type gives its parts as attributes,
    and takes the same names to make one.
    """

    type_name: ClassVar[str] = ""
    _address = 0
    # It was made where no host could hold it to a type that a plugin declares.
    _unchecked = False
    #: How the request that gave this content went. None for a part of a result, and for what you made.
    report: Report | None = None

    def __init_subclass__(cls, type_name: str = "") -> None:
        if type_name:
            cls.type_name = type_name
            _VIEWS[type_name] = cls

    def __init__(self, type_name: str = "", /, **parts: Any) -> None:
        self._seal(Draft(type_name or self.type_name), parts)

    def replace(self: C, **parts: Any) -> C:
        """Gives content with those parts changed, and None for one to remove. The rest is shared and not copied."""
        changed = object.__new__(type(self))
        changed._seal(Draft(self.type, self), parts)
        return changed

    def _seal(self, draft: Draft, parts: dict[str, Any]) -> None:
        for name, value in parts.items():
            field = getattr(type(self), name, None)
            if hasattr(field, "write"):
                field.write(draft, value)  # type: ignore[union-attr]
            elif draft.type in _VIEWS and name not in draft.arrays and name not in draft.children:
                raise TypeError(f"{type(self).__name__} has no part '{name}'")
            else:
                _write(draft, name, value)
        self._complete(draft)
        result = draft.seal()
        self._hold(_check(result))
        inner = any(child._unchecked for named in draft.children.values() for child in named)
        self._unchecked = current_store.get() is None and (inner or draft.type not in _VIEWS)

    def _complete(self, draft: Draft) -> None:
        """Fills in the parts of a new record that follow from the others."""

    def _hold(self, address: int) -> None:
        self._record = native.Record.from_address(address)
        self._address = address

    def __del__(self) -> None:
        if self._address:
            self._record.release(self._address)

    @property
    def _as_parameter_(self) -> c_void_p:
        return c_void_p(self._address)

    @property
    def type(self) -> str:
        """Such as "object/animated"."""
        return str(self._record.type)

    @property
    def diagnostics(self) -> list[Diagnostic]:
        """The problems that its request went on from, or that it lists itself, as a report or a stream's changes do."""
        return [read_diagnostic(each) for each in (self.report or self).children("diagnostic")]

    def _arrays(self) -> dict[str, native.Array]:
        return {str(array.name): array for array in self._record.arrays[: self._record.array_count]}

    @property
    def array_names(self) -> list[str]:
        return list(self._arrays())

    @property
    def child_names(self) -> list[str]:
        return list(dict.fromkeys(str(child.name) for child in self._record.children[: self._record.child_count]))

    def get(self, name: str, default: Any = None) -> Any:
        """An array, as a read-only NumPy view with a row for each element, or as a text or a list of texts."""
        found = _find_array(self._address, native.encode(name))
        if not found:
            return default
        array = native.Array.from_address(found)
        if array.scalar < TEXT:
            return np.asarray(_Memory(self, array))
        text = native.decode(ctypes.string_at(array.data, array.count))
        return text if array.scalar == TEXT else text.split("\0")[:-1]

    def __getitem__(self, name: str) -> Any:
        found = self.get(name)
        if found is None:
            raise KeyError(f"content of type '{self.type}' has no array '{name}'; it has {self.array_names}")
        return found

    def __contains__(self, name: str) -> bool:
        return bool(_find_array(self._address, native.encode(name)))

    def child(self, name: str, index: int = 0) -> Any:
        """The child at `index` among those of that name, or None."""
        child = share(_find_child(self._address, native.encode(name), index))
        if child is not None and self._unchecked:
            child._unchecked = True
        return child

    def children(self, name: str) -> list[Any]:
        found: list[Any] = []
        while (child := self.child(name, len(found))) is not None:
            found.append(child)
        return found

    def digest(self) -> str:
        """32 hex digits that are equal for equal content, whoever made it."""
        return bytes_of(take(_digest(self))).decode()

    def serialize(self) -> bytes:
        """For `wayside.deserialize`. Pickling uses it too."""
        return bytes_of(take(_serialize(self)))

    def __reduce__(self) -> tuple[Any, ...]:
        return deserialize, (self.serialize(),)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Content) and (self._address == other._address or self.digest() == other.digest())

    def __hash__(self) -> int:
        return hash(self.digest())

    def _summary(self) -> str:
        return ", ".join([*self.array_names, *self.child_names])

    def __repr__(self) -> str:
        subtype = "" if self.type == self.type_name else f" {self.type!r}"
        return f"<{type(self).__name__}{subtype}: {self._summary()}>"


def _write(draft: Draft, name: str, value: Any) -> None:
    """Stores a part that no field describes, going by its value."""
    scalar = draft.scalar_of(name)
    draft.remove(name)
    items = list(value) if isinstance(value, list | tuple) else [value]
    if value is None or (not items and scalar is None):
        return
    if items and all(isinstance(item, Content) for item in items):
        draft.children[name] = items
    elif isinstance(value, str | os.PathLike):
        draft.text(name, value)
    elif scalar == TEXTS or (items and all(isinstance(item, str) for item in items)):
        draft.texts(name, items)
    elif isinstance(value, bytes | bytearray):
        draft.numbers(name, np.frombuffer(value, np.uint8))
    else:
        draft.numbers(name, to_array(value, SCALARS[scalar] if scalar is not None and scalar < TEXT else None, name))


def adopt(address: int | None) -> Any:
    """Takes over a reference, and gives the closest view of its type. None stays None."""
    if not address:
        return None
    name = str(native.Record.from_address(address).type)
    while name and name not in _VIEWS:
        name = name.rpartition("/")[0]
    content = object.__new__(_VIEWS.get(name, Content))
    content._hold(address)
    return content


def share(address: int | None) -> Any:
    """Adds a reference to a record that is borrowed."""
    if address:
        native.Record.from_address(address).retain(address)
    return adopt(address)


def _check(result: Any) -> Any:
    if result.status != 0:
        reason = adopt(result.content)
        raise error_for(result.status, read_diagnostic(reason) if reason else Diagnostic("it gave no reason"))
    return result.content


def take(result: Any) -> Any:
    """Gives the content of a result of the C API, or raises its error."""
    return adopt(_check(result))


def read_diagnostic(record: Content) -> Diagnostic:
    offset = record.get("offset", ())
    return Diagnostic(
        record.get("message", ""),
        SEVERITIES[record["severity"][0]],
        record.get("file", ""),
        int(record["line"][0]),
        int(offset[0]) if len(offset) else None,
        record.get("plugin", ""),
    )


def bytes_of(record: Content) -> bytes:
    data: NDArray[np.uint8] = record["data"]
    return data.tobytes()


def deserialize(data: bytes) -> Any:
    """Gives back the content that `Content.serialize` stored."""
    content = take(_deserialize(None, data, len(data)))
    content._unchecked = True
    return content


def checked(content: Content, host: Any = None) -> Content:
    """Holds content that was made without a host to the types that a host's plugins declare."""
    if not isinstance(content, Content):
        raise TypeError(f"content is needed, not {type(content).__name__}")
    if not content._unchecked:
        return content
    data = content.serialize()
    valid: Content = take(_deserialize(host, data, len(data)))
    return valid


def expect(content: Any, view: type[C] | None) -> Any:
    if view is not None and not isinstance(content, view):
        raise InvalidError(f"the result is of type '{content.type}', where '{view.type_name}' is needed")
    return content


def count_of(items: Sequence[Any] | NDArray[Any], one: str, many: str = "") -> str:
    """For a repr: "1 car", "2 cars"."""
    return f"{len(items)} {one if len(items) == 1 else many or one + 's'}"
