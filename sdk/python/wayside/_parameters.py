"""Parameters: a dict in Python, and a record in the C API."""

import os
from collections.abc import Mapping
from typing import Any

import numpy as np

from ._draft import Draft, to_array
from .content import Content, checked, take
from .errors import InvalidError


def _add(draft: Draft, name: str, value: Any, host: Any) -> None:
    if isinstance(value, Mapping):
        # As a table does in TOML, it gives dotted names, and its `source` is the value of its own name.
        for key, inner in value.items():
            _add(draft, name if key == "source" else f"{name}.{key}", inner, host)
    elif isinstance(value, Content):
        draft.children[name] = [checked(value, host)]
    elif isinstance(value, str | os.PathLike):
        draft.text(name, value)
    elif isinstance(value, list | tuple) and value and all(isinstance(each, str | os.PathLike) for each in value):
        draft.texts(name, value)
    elif value is not None:
        array = np.asarray(value)
        if array.ndim > 2:
            raise InvalidError(f"'{name}' must be a list of numbers or of rows, and its shape is {array.shape}")
        dtype = "f8" if array.ndim > 0 else {"b": "?", "f": "f8"}.get(array.dtype.kind, "i8")
        draft.numbers(name + "[]" if array.ndim > 0 else name, to_array(array, dtype, name))


def seal_parameters(parameters: Mapping[str, Any], host: Any = None) -> Content:
    """A parameter that is None is left out."""
    draft = Draft("parameters")
    for name, value in parameters.items():
        _add(draft, name, value, host)
    sealed: Content = take(draft.seal())
    return sealed


def read_parameters(record: Content | None) -> dict[str, Any]:
    if record is None:
        return {}
    parameters = {name: record.child(name) for name in record.child_names}
    for name in record.array_names:
        value = record[name]
        is_single = isinstance(value, np.ndarray) and not name.endswith("[]")
        parameters[name.removesuffix("[]")] = value.item() if is_single else value
    return parameters
