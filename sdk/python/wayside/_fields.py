"""The attributes of typed views. Each reads one part of a record, and writes it into a draft."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Generic, TypeVar, cast, overload

import numpy as np
from numpy.typing import NDArray

from ._draft import Draft, to_array, to_rows
from .content import Content
from .errors import InvalidError

T = TypeVar("T")
Scalar = TypeVar("Scalar", bound=np.generic)
Vector = tuple[float, ...]


class Field(Generic[T]):
    """`name` is the part's name in the record, if that is not the attribute's."""

    def __init__(self, name: str = "") -> None:
        self.name = name

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = self.name or name

    @overload
    def __get__(self, content: None, owner: type) -> Field[T]: ...
    @overload
    def __get__(self, content: Content, owner: type) -> T: ...
    def __get__(self, content: Content | None, owner: type) -> Any:
        return self if content is None else self.read(content)

    def __set__(self, content: Content, value: T) -> None:
        raise AttributeError("content never changes; `replace` gives a changed copy")

    def read(self, content: Content) -> T:
        raise NotImplementedError

    def write(self, draft: Draft, value: Any) -> None:
        if value is None:
            draft.remove(self.name)
        else:
            self.store(draft, value)

    def fill_in(self, draft: Draft, default: Any) -> None:
        if self.name not in draft.arrays:
            self.store(draft, default)

    def store(self, draft: Draft, value: Any) -> None:
        raise TypeError(f"'{self.name}' cannot be given")


class Array(Field[NDArray[Scalar]]):
    """Rows of `width` numbers. It has none if the record lacks it."""

    def __init__(self, dtype: type[Scalar], width: int = 1, name: str = "") -> None:
        super().__init__(name)
        self.dtype = dtype
        self.width = width

    def read(self, content: Content) -> NDArray[Scalar]:
        found: NDArray[Scalar] | None = content.get(self.name)
        return np.empty((0, self.width) if self.width > 1 else 0, self.dtype) if found is None else found

    def store(self, draft: Draft, value: Any) -> None:
        rows = to_array(value, self.dtype, self.name).ravel() if self.width == 1 else None
        draft.numbers(self.name, to_rows(value, self.dtype, self.width, self.name) if rows is None else rows)


class Transforms(Array[np.float64]):
    """Each has four rows: where the X, Y and Z axes point, and the origin. So `p @ t[:3] + t[3]` moves a point."""

    def __init__(self, name: str = "") -> None:
        super().__init__(np.float64, 12, name)

    def read(self, content: Content) -> NDArray[np.float64]:
        return super().read(content).reshape(-1, 4, 3)


class Value(Field[T]):
    """One element, as a plain number or a tuple of `width` numbers."""

    def __init__(self, dtype: type[np.generic], default: T, width: int = 1, name: str = "") -> None:
        super().__init__(name)
        self.dtype = dtype
        self.default = default
        self.width = width

    def read(self, content: Content) -> T:
        found = content.get(self.name, ())
        if len(found) == 0:
            return self.default
        value: Any = found[0].tolist()
        return cast(T, tuple(value) if self.width > 1 else value)

    def store(self, draft: Draft, value: Any) -> None:
        draft.numbers(self.name, to_rows(value, self.dtype, self.width, self.name))


def number(name: str = "", default: float = 0.0) -> Value[float]:
    return Value(np.float64, default, name=name)


def optional_number() -> Value[float | None]:
    return Value(np.float64, None)


def whole(name: str = "") -> Value[int]:
    return Value(np.uint32, 0, name=name)


def flag(name: str = "") -> Value[bool]:
    return Value(np.bool_, False, name=name)


def vector(width: int, name: str = "") -> Value[Vector]:
    return Value(np.float64, (0.0,) * width, width, name)


class Choice(Field[T]):
    """One of a list, stored as its number in a `column` of an element of `width`. With no list it is that number."""

    def __init__(
        self, choices: Sequence[T] = (), name: str = "", column: int = 0, width: int = 1, default: int = 0
    ) -> None:
        super().__init__(name)
        self.default = default
        self.choices = choices
        self.column = column
        self.width = width

    def read(self, content: Content) -> T:
        found = content.get(self.name)
        index = self.default if found is None else int(found.flat[self.column])
        # A later release may add choices.
        return self.choices[index] if index < len(self.choices) else cast(T, index)

    def store(self, draft: Draft, value: Any) -> None:
        if self.choices and value not in self.choices:
            raise InvalidError(f"{value!r} is none of {list(self.choices)}")
        before = draft.values.get(self.name, draft.base.get(self.name) if draft.base else None)
        row = [0] * self.width if before is None else before.ravel().tolist()
        row[self.column] = self.choices.index(value) if self.choices else value
        draft.numbers(self.name, to_rows(row, np.uint32, self.width, self.name))


class Text(Field[str]):
    def read(self, content: Content) -> str:
        return str(content.get(self.name, ""))

    def store(self, draft: Draft, value: Any) -> None:
        draft.text(self.name, value)


class Texts(Field[list[str]]):
    def read(self, content: Content) -> list[str]:
        return list(content.get(self.name, ()))

    def store(self, draft: Draft, value: Any) -> None:
        draft.texts(self.name, value)


def _only_content(name: str, values: Sequence[Any]) -> list[Content]:
    for value in values:
        if not isinstance(value, Content):
            raise TypeError(f"'{name}' takes content, not {type(value).__name__}")
    return list(values)


class Child(Field[T]):
    """Its type says `| None` if the record may lack it."""

    def read(self, content: Content) -> T:
        child: T = content.child(self.name)
        return child

    def store(self, draft: Draft, value: Any) -> None:
        draft.children[self.name] = _only_content(self.name, [value])


class Children(Field[list[T]]):
    def read(self, content: Content) -> list[T]:
        return content.children(self.name)

    def store(self, draft: Draft, value: Any) -> None:
        draft.children[self.name] = _only_content(self.name, list(value))
