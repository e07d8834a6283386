"""What goes wrong: problems that the work went on from, and exceptions for when there is no result."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar, Literal

if TYPE_CHECKING:
    from .report import Report

Severity = Literal["error", "warning", "note"]
SEVERITIES: tuple[Severity, ...] = ("error", "warning", "note")


@dataclass(frozen=True)
class Diagnostic:
    """A problem, and where it is. `line` counts from 1 and is 0 for none. `offset` is in bytes."""

    message: str
    severity: Severity = "error"
    file: str = ""
    line: int = 0
    offset: int | None = None
    plugin: str = ""

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}" if self.line else self.file
        at = "" if self.offset is None else f"at byte {self.offset}"
        return ": ".join(part for part in (place, self.severity, at, self.message) if part)


class Error(Exception):
    """A request gave no result. A plugin raises it too: `raise wayside.Error("this row is too short", line=3)`."""

    status: ClassVar[int] = 1

    def __init__(
        self, message: str = "", *, file: str = "", line: int = 0, offset: int | None = None, plugin: str = ""
    ) -> None:
        super().__init__(message)
        self.reason = Diagnostic(message, "error", file, line, offset, plugin)
        self.report: Report | None = None

    @property
    def diagnostics(self) -> list[Diagnostic]:
        """The problems that were met on the way, and last the reason."""
        return [*(self.report.diagnostics if self.report else ()), self.reason]

    def __str__(self) -> str:
        return str(self.reason)


class DeclinedError(Error):
    """No plugin takes the request. A plugin raises it to pass a request on to the next."""

    status = 2


class NotFoundError(Error, LookupError):
    """There is no such file, folder or plugin."""

    status = 4


class InvalidError(Error, ValueError):
    """An argument or a parameter is wrong, or content breaks its type's rules."""

    status = 5


class CycleError(Error):
    """The request is already being served further up the chain."""

    status = 6


class OverLimitError(Error):
    """A limit or a budget would be passed."""

    status = 7


class CancelledError(Error):
    """The request was cancelled."""

    status = 8


_BY_STATUS = {each.status: each for each in Error.__subclasses__()}


def error_for(status: int, reason: Diagnostic) -> Error:
    kind = _BY_STATUS.get(status, Error)
    return kind(reason.message, file=reason.file, line=reason.line, offset=reason.offset, plugin=reason.plugin)
