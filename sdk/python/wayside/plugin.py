"""Writing a plugin: the class to derive from, and the host as a plugin sees it."""

import os
from collections.abc import Mapping
from ctypes import byref
from typing import Any, ClassVar

from . import _native as native
from ._draft import to_unsigned
from ._parameters import read_parameters
from ._requests import NEXT, Request, Source, make_request, names_of, to_native
from .content import Content, bytes_of, checked, take
from .errors import SEVERITIES, CancelledError, DeclinedError, Diagnostic, OverLimitError, Severity
from .world import Instances, Reference

_LIMITS = ("file_bytes", "samples", "vertices", "placements", "depth", "formula_nesting", "calls", "threads")
_HAS_OFFSET = 1


def to_native_diagnostic(problem: Diagnostic, flags: int = 0) -> native.Diagnostic:
    return native.Diagnostic(
        severity=SEVERITIES.index(problem.severity),
        message=native.String.of(problem.message),
        file=native.String.of(problem.file),
        offset=problem.offset or 0,
        line=problem.line,
        flags=flags | (0 if problem.offset is None else _HAS_OFFSET),
        plugin=native.String.of(problem.plugin),
    )


class PluginHost:
    """It serves one call, until that returns. Read files through it, so that it knows what a result depends on.

    A relative path starts from the folder of the call's source. Requests take the keywords `kind`, `plugin`, `data`,
    `parameters` and `hints`, as a Host's do, and any others are parameters.
    """

    def __init__(self, call: int) -> None:
        self._call: int | None = call
        get_interface = native.Call.from_address(call).get_interface
        self._table = native.HostTable.from_address(get_interface(call, native.String.of("wayside.host/2")))
        self._types = native.TypesTable.from_address(get_interface(call, native.String.of("wayside.types/1")))

    @property
    def _context(self) -> int:
        if self._call is None:
            raise RuntimeError("this host was for a call that has returned; use the one that each call is given")
        return self._call

    def _seal(self, draft: native.Draft) -> Any:
        return self._table.seal(self._context, draft)

    def _declared_scalars(self, type_name: str) -> dict[str, int]:
        declared = take(self._types.declaration(self._context, native.String.of(type_name)))
        return {each["name"]: int(each["scalar"][0]) for each in declared.children("array")} if declared else {}

    def _ask(self, name: str, request: Request, flags: int = 0) -> Any:
        return take(getattr(self._table, name)(self._context, byref(to_native(request, flags=flags))))

    def _takes(self, request: Request, flags: int = 0) -> bool:
        try:
            self._ask("probe", request, flags)
        except DeclinedError:
            return False
        return True

    def load_next(self, request: Request) -> Any:
        """What the next loader below this one gives. If there is none, this one declines too."""
        return self._ask("load", request, NEXT)

    def probe_next(self, request: Request) -> bool:
        return self._takes(request, NEXT)

    def generate_next(self, request: Request) -> Any:
        return self._ask("generate", request, NEXT)

    def encode_next(self, request: Request) -> bytes:
        return bytes_of(self._ask("encode", request, NEXT))

    def load(self, source: Source, /, **keywords: Any) -> Any:
        return self._ask("load", make_request(source, keywords))

    def probe(self, source: Source, /, **keywords: Any) -> bool:
        return self._takes(make_request(source, keywords))

    def describe(self, source: Source, /, **keywords: Any) -> dict[str, Any]:
        return read_parameters(self._ask("describe", make_request(source, keywords)))

    def generate(self, name: str, /, **keywords: Any) -> Any:
        return self._ask("generate", make_request("", keywords, name))

    def encode(self, content: Content, name: Source, /, **keywords: Any) -> bytes:
        return bytes_of(self._ask("encode", make_request(name, keywords, content=content)))

    def register_content(self, source: Source, /, **keywords: Any) -> Reference:
        """A lazy reference to a source, for a material or a placement."""
        reference: Reference = self._ask("register_content", make_request(source, keywords))
        return reference

    def resolve(self, reference: Reference) -> Any:
        return take(self._table.resolve(self._context, checked(reference)))

    def traverse(self, content: Content) -> Instances:
        instances: Instances = take(self._table.traverse(self._context, checked(content)))
        return instances

    def find(self, path: Source) -> str:
        """The file or folder that a path means: whatever its case, and inside archives too."""
        return str(take(self._table.find(self._context, native.String.of(os.fspath(path))))["path"])

    def read(self, path: Source, offset: int = 0, size: int = 0) -> bytes:
        """A size of 0 reads to the end."""
        part = to_unsigned(offset, "offset", 64), to_unsigned(size, "size", 64)
        return bytes_of(take(self._table.read(self._context, native.String.of(os.fspath(path)), *part)))

    def report(
        self, message: str, severity: Severity = "warning", *, file: str = "", line: int = 0, offset: int | None = None
    ) -> None:
        """Records a problem that the call goes on from. By default it is in the call's source."""
        self._table.report(self._context, to_native_diagnostic(Diagnostic(message, severity, file, line, offset)))

    def progress(self, fraction: float, stage: str = "") -> None:
        """Says how far the call is, from 0 to 1. It raises CancelledError if the caller has given up."""
        if self._table.progress(self._context, fraction, native.String.of(stage)) != 0:
            raise CancelledError("cancelled")

    def check_limit(self, limit: str, amount: int, what: str) -> None:
        """Call it before you allocate: `host.check_limit("samples", width * height, "pixels")`."""
        most = self._table.limit(self._context, _LIMITS.index(limit))
        if amount > most:
            advice = f"if that is intended, raise limits.{limit} in the configuration"
            raise OverLimitError(f"{amount} {what} are over the limit of {most}; {advice}")

    def list(self, folder: Source) -> list[str]:
        """The names in a folder or an archive. That of a folder ends in a slash."""
        return names_of(take(self._table.list(self._context, native.String.of(os.fspath(folder)))))


class Plugin:
    """Override the methods for the roles that the manifest declares. An exception fails that one request.

    An instance serves one call at a time, and the host makes as many as it needs.
    """

    #: Only for a class that is given to `Host(plugins=...)`: the text of a plugin.toml, without `library`.
    manifest: ClassVar[str] = ""

    def probe(self, host: PluginHost, request: Request) -> bool:
        """Loader: whether it takes the source. By default the manifest decides, or for an override the next loader."""
        raise NotImplementedError

    def describe(self, host: PluginHost, request: Request) -> Mapping[str, Any]:
        """Loader: facts from the source's header. By default the host loads it."""
        raise NotImplementedError

    def load(self, host: PluginHost, request: Request) -> Content:
        """Loader: content of `request.kind`."""
        raise NotImplementedError

    def generate(self, host: PluginHost, request: Request) -> Content:
        """Generator: the same parameters must give the same content."""
        raise NotImplementedError

    def encode(self, host: PluginHost, request: Request) -> bytes:
        """Exporter: the bytes of a file that holds `request.input`."""
        raise NotImplementedError
