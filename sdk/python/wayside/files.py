"""A file system of the embedder's own."""

import ctypes
import threading
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Protocol, cast

from . import _native as native

_REGULAR, _FOLDER = 1, 2


@dataclass(frozen=True)
class FileStatus:
    size: int = 0
    #: Any number that differs once a file's bytes, or a folder's names, have changed.
    version: int = 0
    is_folder: bool = False


class FileSystem(Protocol):
    """Paths are absolute, with `/` separators, and match exactly. Several threads call at once.

    An exception fails the request with its text. To take exports too, add `write(path, data)`.
    """

    def status(self, path: str) -> FileStatus | None:
        """None if there is no such file or folder."""

    def list(self, folder: str) -> Iterable[str]:
        """The names in a folder. That of a folder ends in a slash."""

    def read(self, path: str, offset: int, size: int) -> bytes:
        """Exactly that many bytes."""


def make_table(files: FileSystem) -> native.Files:
    # The host copies a cause after the callback has returned, so each thread's last one is kept.
    causes: dict[int, Any] = {}

    def giving_cause(work: Callable[..., None]) -> Callable[..., int | None]:
        def callback(_: int, path: native.String, *arguments: Any) -> int | None:
            try:
                work(str(path), *arguments)
            except BaseException as error:
                cause = ctypes.create_string_buffer(native.encode(f"{type(error).__name__}: {error}"))
                causes[threading.get_ident()] = cause
                return ctypes.addressof(cause)
            return None

        return callback

    def status(_: int, path: native.String, into: Any) -> None:
        if found := files.status(str(path)):
            into[0] = native.FileStatus(_FOLDER if found.is_folder else _REGULAR, 0, found.size, found.version)

    def list_folder(folder: str, add: Callable[..., None], listing: int) -> None:
        for name in files.list(folder):
            add(listing, native.String.of(name.removesuffix("/")), _FOLDER if name.endswith("/") else _REGULAR)

    def read(path: str, offset: int, into: int, size: int) -> None:
        data = bytes(files.read(path, offset, size))
        if len(data) != size:
            raise OSError(f"`read` gave {len(data)} bytes, and {size} were asked for")
        ctypes.memmove(into, data, size)

    def write(path: str, data: int, size: int) -> None:
        cast(Any, files).write(path, ctypes.string_at(data, size))

    table = native.Files(
        status=native.Status(status), list=native.List(giving_cause(list_folder)), read=native.Read(giving_cause(read))
    )
    if hasattr(files, "write"):
        table.write = native.Write(giving_cause(write))
    return table
