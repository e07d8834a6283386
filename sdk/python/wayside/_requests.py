"""What an embedder and a plugin ask for alike."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from . import _native as native
from ._fields import Array
from ._parameters import read_parameters, seal_parameters
from .content import Content, checked, share

Source = str | os.PathLike[str]

NEXT, _GUESSING, _HINTS = 1, 2, 4


class Bytes(Content, type_name="bytes"):
    """A file's bytes, as content."""

    data = Array(np.uint8)

    @classmethod
    def of(cls, data: bytes | bytearray | memoryview) -> "Bytes":
        return cls(data=np.frombuffer(data, np.uint8))


@dataclass(frozen=True)
class Request:
    """What a plugin is asked for. `dataclasses.replace` gives a changed one."""

    #: A loader's file, or the name of an exporter's output.
    source: str = ""
    #: The kind of content that a loader is to give, or a generator's name.
    kind: str = ""
    #: Checked against the manifest, with its defaults filled in.
    parameters: Mapping[str, Any] = field(default_factory=dict)
    #: For an exporter, the content. For a loader, bytes that stand in for the file, which `host.read` gives anyway.
    input: Any = None
    #: Nobody named the kind, so a probe takes only what is plainly of that kind.
    guessing: bool = False
    #: The only plugin to ask. Empty for any.
    plugin: str = ""
    #: A parameter that no plugin declares is no error.
    hints: bool = False


def make_request(source: Source, keywords: dict[str, Any], kind: str = "", content: Content | None = None) -> Request:
    """The keywords that are not the request's own are its parameters."""
    data = keywords.pop("data", None)
    return Request(
        source=os.fspath(source),
        kind=kind or keywords.pop("kind", ""),
        input=content if data is None else Bytes.of(data),
        plugin=keywords.pop("plugin", ""),
        hints=keywords.pop("hints", False),
        parameters={**keywords.pop("parameters", {}), **keywords},
    )


def kind_of(view: type[Content] | None) -> str:
    return view.type_name.partition("/")[0] if view else ""


def to_native(request: Request, host: Any = None, flags: int = 0) -> native.Request:
    content = None if request.input is None else checked(request.input, host)
    parameters = seal_parameters(request.parameters, host) if request.parameters else None
    made = native.Request(
        flags=flags | (_GUESSING if request.guessing else 0) | (_HINTS if request.hints else 0),
        kind=native.String.of(request.kind),
        source=native.String.of(request.source),
        plugin=native.String.of(request.plugin),
        input=content._address if content else None,
        parameters=parameters._address if parameters else None,
    )
    made.records = (content, parameters)  # It has only their addresses.
    return made


def from_native(request: native.Request) -> Request:
    parameters = read_parameters(share(request.parameters))
    guessing = bool(request.flags & _GUESSING)
    return Request(str(request.source), str(request.kind), parameters, share(request.input), guessing)


def names_of(listing: Content) -> list[str]:
    """A folder's name ends in a slash."""
    names = listing["names"]
    folders = listing.get("folders", [False] * len(names))
    return [name + "/" if is_folder else name for name, is_folder in zip(names, folders, strict=True)]
