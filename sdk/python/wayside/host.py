"""The host: make one, and ask it for content."""

import logging
import os
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from ctypes import POINTER, c_uint64, c_void_p
from pathlib import Path
from typing import Any, TypeVar, cast, overload

from . import _native as native
from ._calls import Call, refuse_unknown
from ._draft import to_unsigned
from ._handles import Closeable, Handle
from ._options import Configuration, configuration_settings, log_level, make_options
from ._parameters import read_parameters, seal_parameters
from ._requests import Source, kind_of, make_request, names_of, to_native
from .content import Content, bytes_of, checked, expect, read_diagnostic, take
from .errors import DeclinedError, Diagnostic
from .files import FileSystem
from .plugin import Plugin
from .report import HostInfo, PluginInfo, Report
from .world import Instances, Reference

C = TypeVar("C", bound=Content)

_Request, _Options = POINTER(native.Request), POINTER(native.CallOptions)
_probe, _describe, _load, _generate, _encode, _save = (
    native.function(f"host_{name}", c_void_p, _Request, _Options)
    for name in ("probe", "describe", "load", "generate", "encode", "save")
)
_create = native.function("host_create", POINTER(native.HostOptions), POINTER(c_void_p))
_info = native.function("host_info", c_void_p)
_configure = native.function("host_configure", c_void_p, c_void_p)
_poll_changes = native.function("host_poll_changes", c_void_p)
_register_content = native.function("host_register_content", c_void_p, _Request)
_resolve = native.function("host_resolve", c_void_p, c_void_p, _Options)
_traverse = native.function("host_traverse", c_void_p, c_void_p, _Options)
_find = native.function("host_find", c_void_p, native.String)
_read = native.function("host_read", c_void_p, native.String, c_uint64, c_uint64)
_list = native.function("host_list", c_void_p, native.String)
_open_session = native.function("host_open_session", c_void_p, _Request, _Options, POINTER(c_void_p))
_query = native.function("session_query", c_void_p, c_void_p, _Options)


class Session(Closeable):
    """A generator that is prepared once and queried every frame, by one thread at a time. It may outlive its host."""

    def __init__(self, handle: Handle) -> None:
        self._open(handle)

    def query(self, **keywords: Any) -> Any:
        call = Call(keywords)
        return call.run(_query, self._handle, seal_parameters({**keywords.pop("parameters", {}), **keywords}))


class Host(Closeable):
    """Finds plugins, and serves requests with them. Any number of threads may use one at once.

    A request's keywords are its plugins' parameters, except for these:

    - `kind`, `plugin`: the kind of content to load, and the only plugin to ask.
    - `data`: bytes to load in place of the file.
    - `parameters`: a dict of more, for names that are not Python's or that are in this list.
    - `hints=True`: a parameter that no plugin declares is no error.
    - `progress`: gets a fraction and the name of a stage, from another thread.
    - `cancellation`: a Cancellation. Ctrl-C cancels too.
    - `cache=False`, `trace=True`: go past the cache, and record every decision in the report.
    """

    def __init__(
        self,
        *,
        plugin_folders: Sequence[Source] | Source = (),
        linked_plugins: Sequence[type[Plugin]] = (),
        user_plugins: bool = True,
        bundled_plugins: bool = True,
        configuration: Configuration | None = None,
        root: Source | None = None,
        files: FileSystem | None = None,
        log: logging.Logger | None = None,
        executor: Executor | None = None,
        python: Source | None = None,
        count_content: bool = False,
    ) -> None:
        """`linked_plugins` run in this process. `configuration` is a file or a dict, in place of the user's."""
        settings = seal_parameters(
            {
                "plugin_folders": plugin_folders,
                "user_plugins": user_plugins,
                "bundled_plugins": bundled_plugins,
                "root": root,
                "log_level": log_level(log),
                "python": python or os.environ.get("WAYSIDE_PYTHON") or sys.executable,
                "count_content": count_content,
                **configuration_settings(configuration),
            }
        )
        options = make_options(files, log, executor, linked_plugins)
        options.settings = settings._address
        self._create(_create, options, needs=options)

    def _ask(
        self,
        function: Callable[..., Any],
        source: Source,
        keywords: dict[str, Any],
        kind: str = "",
        content: Any = None,
    ) -> tuple[Any, Report]:
        call, handle = Call(keywords, getattr(content, "report", None)), self._handle
        answer = call.run(function, handle, to_native(make_request(source, keywords, kind, content), handle))
        return answer, cast(Report, call.report)

    @overload
    def load(self, source: Source, view: type[C], /, **keywords: Any) -> C: ...
    @overload
    def load(self, source: Source, /, **keywords: Any) -> Any: ...
    def load(self, source: Source, view: type[Content] | None = None, /, **keywords: Any) -> Any:
        """Loads a file or a folder. A class such as `Object` asks for that kind, and tells a type checker so."""
        return expect(self._ask(_load, source, keywords, kind_of(view))[0], view)

    def probe(self, source: Source, /, **keywords: Any) -> str | None:
        """The id of the plugin that would load a source, or None."""
        try:
            return self._ask(_probe, source, keywords)[1].plugin
        except DeclinedError:
            return None

    def describe(self, source: Source, /, **keywords: Any) -> dict[str, Any]:
        """Facts about a source, from its header alone where its loader can do that."""
        return read_parameters(self._ask(_describe, source, keywords)[0])

    @overload
    def generate(self, name: str, view: type[C], /, **keywords: Any) -> C: ...
    @overload
    def generate(self, name: str, /, **keywords: Any) -> Any: ...
    def generate(self, name: str, view: type[Content] | None = None, /, **keywords: Any) -> Any:
        return expect(self._ask(_generate, "", keywords, name)[0], view)

    def open_session(self, name: str, /, **keywords: Any) -> Session:
        call, handle = Call(keywords), self._handle
        session = Handle(handle.needs)
        call.run(_open_session, handle, to_native(make_request("", keywords, name), handle), after=(session.out,))
        return Session(session)

    def encode(self, content: Content, name: Source, /, **keywords: Any) -> bytes:
        """Exports into memory, in the format that the name's extension says."""
        return bytes_of(self._ask(_encode, name, keywords, content=content)[0])

    def save(self, content: Content, path: Source, /, **keywords: Any) -> list[Diagnostic]:
        """Exports to a file, and gives the problems that it went on from. A failure leaves an older file whole."""
        return self._ask(_save, path, keywords, content=content)[1].diagnostics

    def register_content(self, source: Source, /, **keywords: Any) -> Reference:
        """A lazy reference to a source, for a material or a placement."""
        handle = self._handle
        reference: Reference = take(_register_content(handle, to_native(make_request(source, keywords), handle)))
        return reference

    def _follow(self, function: Callable[..., Any], content: Content, keywords: dict[str, Any]) -> Any:
        call, handle = Call(keywords), self._handle
        refuse_unknown(keywords)
        return call.run(function, handle, checked(content, handle))

    def resolve(self, reference: Reference, /, **keywords: Any) -> Any:
        """What a reference stands for, such as a material's texture."""
        return self._follow(_resolve, reference, keywords)

    def traverse(self, content: Content, /, **keywords: Any) -> Instances:
        """Every object in some content and under it, loaded. One that fails is among the diagnostics."""
        instances: Instances = self._follow(_traverse, content, keywords)
        return instances

    def find(self, path: Source) -> Path:
        """The file or folder that a path means to a plugin: whatever its case, and inside archives too."""
        return Path(take(_find(self._handle, native.String.of(os.fspath(path))))["path"])

    def read(self, path: Source, offset: int = 0, size: int = 0) -> bytes:
        """A size of 0 reads to the end."""
        part = to_unsigned(offset, "offset", 64), to_unsigned(size, "size", 64)
        return bytes_of(take(_read(self._handle, native.String.of(os.fspath(path)), *part)))

    def configure(self, configuration: Configuration | None = None) -> None:
        """Finds plugins again and empties the cache."""
        take(_configure(self._handle, seal_parameters(configuration_settings(configuration))))

    def poll_changes(self) -> list[Path]:
        """Forgets the results that are out of date, and gives the paths that changed. Then load again."""
        return [Path(name) for name in take(_poll_changes(self._handle))["names"]]

    def _info(self) -> HostInfo:
        info: HostInfo = take(_info(self._handle))
        return info

    @property
    def plugins(self) -> dict[str, PluginInfo]:
        """By id, whether enabled or not."""
        return {plugin.id: plugin for plugin in self._info().plugins}

    @property
    def problems(self) -> list[Diagnostic]:
        """What was wrong with manifests and the configuration."""
        return [read_diagnostic(each) for each in self._info().problems]

    @property
    def limits(self) -> dict[str, float]:
        return read_parameters(self._info().child("limits"))

    @property
    def live_content(self) -> int:
        """With `count_content`, how many of the records that its plugins made are alive."""
        return self._info().live_content

    def list(self, folder: Source) -> list[str]:
        """The names in a folder or an archive. That of a folder ends in a slash."""
        return names_of(take(_list(self._handle, native.String.of(os.fspath(folder)))))

    def __repr__(self) -> str:
        return f"<Host: {len(self.plugins)} plugins>" if self._held else super().__repr__()
