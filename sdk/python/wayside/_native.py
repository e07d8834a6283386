"""The host library, and the structs of its C API."""

import ctypes
import sys
from collections.abc import Callable
from ctypes import CFUNCTYPE, POINTER, Structure, c_double, c_int32, c_uint32, c_uint64, c_void_p
from pathlib import Path
from typing import Any

_HERE = Path(__file__).resolve().parent
# A wheel has an installation inside the package. Otherwise the package is lib/wayside/python/wayside in one.
PREFIX = _HERE / "installation" if (_HERE / "installation").is_dir() else _HERE.parents[3]

try:
    _library = ctypes.CDLL(str(PREFIX / ("bin/wayside.dll" if sys.platform == "win32" else "lib/libwayside.so.1")))
except OSError as problem:
    raise ImportError(f"Wayside's library cannot be opened: {problem}") from problem


def function(name: str, *arguments: Any, gives: Any = None) -> Callable[..., Any]:
    """Declares wayside_NAME, which gives a Result unless another type is named. A call lets other threads run."""
    found = _library[f"wayside_{name}"]
    found.argtypes = arguments
    found.restype = gives or Result
    return found


def encode(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")


def decode(data: bytes) -> str:
    return data.decode("utf-8", "surrogateescape")


class String(Structure):
    _fields_ = (("data", ctypes.c_char_p), ("size", c_uint64))

    @classmethod
    def of(cls, text: str) -> "String":
        data = encode(text)
        return cls(data, len(data))

    def __str__(self) -> str:
        # Reading `data` as a field would look for a zero byte, and there is none.
        return decode(ctypes.string_at(c_void_p.from_buffer(self), self.size))


class Result(Structure):
    _fields_ = (("status", c_int32), ("padding", c_uint32), ("content", c_void_p))


class Sized(Structure):
    """A struct that starts with its size."""

    def __init__(self, **fields: Any) -> None:
        super().__init__(size=ctypes.sizeof(self), **fields)


class Array(Structure):
    _fields_ = (
        ("name", String),
        ("data", c_void_p),
        ("count", c_uint64),
        ("scalar", c_uint32),
        ("components", c_uint32),
        ("owner", c_void_p),
    )


class Child(Structure):
    _fields_ = (("name", String), ("content", c_void_p))


class Draft(Sized):
    _fields_ = (
        ("size", c_uint32),
        ("padding", c_uint32),
        ("type", String),
        ("arrays", POINTER(Array)),
        ("array_count", c_uint64),
        ("children", POINTER(Child)),
        ("child_count", c_uint64),
    )


class Record(Structure):
    """Sealed content starts as a draft does."""

    _fields_ = (*Draft._fields_, ("retain", CFUNCTYPE(None, c_void_p)), ("release", CFUNCTYPE(None, c_void_p)))


class Diagnostic(Sized):
    _fields_ = (
        ("size", c_uint32),
        ("severity", c_uint32),
        ("message", String),
        ("file", String),
        ("offset", c_uint64),
        ("line", c_uint32),
        ("flags", c_uint32),
        ("plugin", String),
    )


class Request(Sized):
    _fields_ = (
        ("size", c_uint32),
        ("flags", c_uint32),
        ("kind", String),
        ("source", String),
        ("plugin", String),
        ("input", c_void_p),
        ("parameters", c_void_p),
    )


Progress = CFUNCTYPE(None, c_void_p, c_double, String)


class CallOptions(Sized):
    _fields_ = (
        ("size", c_uint32),
        ("flags", c_uint32),
        ("cancellation", c_void_p),
        ("progress", Progress),
        ("context", c_void_p),
        ("report", POINTER(c_void_p)),
        ("origin", c_void_p),
    )


class FileStatus(Structure):
    _fields_ = (("type", c_uint32), ("padding", c_uint32), ("size", c_uint64), ("version", c_uint64))


Status = CFUNCTYPE(None, c_void_p, String, POINTER(FileStatus))
List = CFUNCTYPE(c_void_p, c_void_p, String, CFUNCTYPE(None, c_void_p, String, c_uint32), c_void_p)
Read = CFUNCTYPE(c_void_p, c_void_p, String, c_uint64, c_void_p, c_uint64)
Write = CFUNCTYPE(c_void_p, c_void_p, String, c_void_p, c_uint64)


class Files(Sized):
    _fields_ = (
        ("size", c_uint32),
        ("padding", c_uint32),
        ("context", c_void_p),
        ("status", Status),
        ("list", List),
        ("read", Read),
        ("write", Write),
    )


class Call(Structure):
    _fields_ = (("size", c_uint32), ("depth", c_uint32), ("get_interface", CFUNCTYPE(c_void_p, c_void_p, String)))


Serve = CFUNCTYPE(None, c_void_p, c_uint32, c_void_p, POINTER(Request), POINTER(Result))


class LinkedPlugin(Structure):
    _fields_ = (("manifest", String), ("entry", c_void_p), ("serve", Serve), ("context", c_void_p))


Log = CFUNCTYPE(None, c_void_p, c_uint32, String)
Submit = CFUNCTYPE(None, c_void_p, CFUNCTYPE(None, c_void_p), c_void_p, c_double)


class HostOptions(Sized):
    _fields_ = (
        ("size", c_uint32),
        ("padding", c_uint32),
        ("settings", c_void_p),
        ("files", POINTER(Files)),
        ("context", c_void_p),
        ("log", Log),
        ("submit", Submit),
        ("linked_plugins", POINTER(LinkedPlugin)),
        ("linked_plugin_count", c_uint64),
        ("interfaces", c_void_p),
        ("interface_count", c_uint64),
    )


def _callback(*arguments: Any, gives: Any = Result) -> Any:
    return CFUNCTYPE(gives, c_void_p, *arguments)


class HostTable(Structure):
    """wayside_host_v2."""

    _fields_ = (
        ("allocate", c_void_p),
        ("seal", _callback(POINTER(Draft))),
        ("fail", _callback(c_int32, POINTER(Diagnostic))),
        *((name, _callback(POINTER(Request))) for name in ("probe", "load", "generate", "encode")),
        *((name, c_void_p) for name in ("open_session", "query_session", "close_session")),
        ("register_content", _callback(POINTER(Request))),
        ("resolve", _callback(c_void_p)),
        ("place", c_void_p),
        ("traverse", _callback(c_void_p)),
        ("find", _callback(String)),
        ("read", _callback(String, c_uint64, c_uint64)),
        ("list", _callback(String)),
        ("report", _callback(POINTER(Diagnostic), gives=None)),
        ("provenance", _callback()),
        ("progress", _callback(c_double, String, gives=c_int32)),
        ("limit", _callback(c_uint32, gives=c_uint64)),
        ("describe", _callback(POINTER(Request))),
    )


class TypesTable(Structure):
    _fields_ = (("declaration", _callback(String)),)
