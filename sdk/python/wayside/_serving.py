"""Serving the host's calls with a Plugin class. No exception leaves here."""

import dataclasses
import traceback
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from . import _native as native
from ._draft import current_store
from ._parameters import seal_parameters
from ._requests import Bytes, from_native
from .content import Content
from .errors import DeclinedError, Diagnostic, Error, InvalidError
from .plugin import Plugin, PluginHost, to_native_diagnostic

_OPERATIONS = ("probe", "describe", "load", "generate", "encode")
_THROWN = 2
_PACKAGE = Path(__file__).parent


def overrides(plugin: type[Plugin], method: str) -> bool:
    return getattr(plugin, method) is not getattr(Plugin, method)


def _blame_script(error: BaseException, script: str) -> Diagnostic:
    """The place is the last line that ran in the script, or else in anything but this package."""
    message = error.reason.message if isinstance(error, Error) else f"{type(error).__name__}: {error}"
    if isinstance(error, SyntaxError) and error.filename:
        return Diagnostic(f"SyntaxError: {error.msg}", file=error.filename, line=error.lineno or 0)
    frames = [each for each in traceback.extract_tb(error.__traceback__) if Path(each.filename).parent != _PACKAGE]
    script = script or (frames[0].filename if frames else "")
    lines = [each.lineno or 0 for each in frames if each.filename == script]
    return Diagnostic(message, file=script, line=lines[-1] if lines else 0)


def _was_raised_by_script(error: Error) -> bool:
    return Path(traceback.extract_tb(error.__traceback__)[-1].filename).parent != _PACKAGE


def answer(call: int, result: Any, work: Callable[[PluginHost], Content | None], script: str, source: str) -> None:
    """Sets the result of a call from what `work` gives or raises."""
    host = PluginHost(call)
    token = current_store.set(host)
    try:
        content = work(host)
        if content is not None:
            content._record.retain(content._address)
        result[0] = native.Result(0, 0, content._address if content else None)
    except BaseException as error:
        # An Error is about the input, unless it is this package that found a mistake in what the script gave it.
        is_mistake = isinstance(error, InvalidError) and not error.reason.plugin and not _was_raised_by_script(error)
        if isinstance(error, Error) and not is_mistake:
            status, reason = error.status, to_native_diagnostic(error.reason)
        else:
            blamed = _blame_script(error, script)
            message = f"{blamed.message} (while working on {source})" if source else blamed.message
            status, reason = Error.status, to_native_diagnostic(dataclasses.replace(blamed, message=message), _THROWN)
        result[0] = host._table.fail(call, status, reason)
    finally:
        current_store.reset(token)
        host._call = None


def _to_content(method: str, returned: Any) -> Content | None:
    if method == "probe":
        if not returned:
            raise DeclinedError
        return None
    if method == "describe" and isinstance(returned, Mapping):
        return seal_parameters(returned)
    if method == "encode" and isinstance(returned, bytes | bytearray | memoryview):
        return Bytes.of(returned)
    if not isinstance(returned, Content):
        needed = {"describe": "a dict", "encode": "bytes"}.get(method, "content")
        raise TypeError(f"`{method}` must return {needed}, and it returned {type(returned).__name__}")
    return returned


class Server:
    """Keeps the instances of one class."""

    def __init__(self, plugin: type[Plugin], script: str = "") -> None:
        self.plugin = plugin
        self.script = script
        self.idle: list[Plugin] = []

    def serve(self, _: int, operation: int, call: int, request: Any, result: Any) -> None:
        method = _OPERATIONS[operation]

        def work(host: PluginHost) -> Content | None:
            try:
                instance = self.idle.pop()
            except IndexError:
                instance = self.plugin()
            try:
                return _to_content(method, getattr(instance, method)(host, from_native(request[0])))
            finally:
                self.idle.append(instance)

        if overrides(self.plugin, method):
            answer(call, result, work, self.script, str(request[0].source))
