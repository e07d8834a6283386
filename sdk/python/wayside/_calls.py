"""Long calls: their options, their report, and Ctrl-C."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from ctypes import POINTER, c_void_p, pointer
from typing import Any

from . import _native as native
from ._handles import Closeable
from .content import Content, adopt, take
from .errors import Error
from .report import Report

_create_cancellation = native.function("cancellation_create", POINTER(c_void_p))
_cancel = native.function("cancel", c_void_p)

_NO_CACHE, _TRACE = 1, 2


class Cancellation(Closeable):
    """Give it to calls as `cancellation=`, and call `cancel` from any thread."""

    def __init__(self) -> None:
        self._create(_create_cancellation)

    def cancel(self) -> None:
        """Makes those calls, and later ones that are given it, raise CancelledError soon. It does not wait."""
        take(_cancel(self._handle))


def interruptibly(work: Callable[[], Any], cancellation: Cancellation) -> Any:
    """Python acts on Ctrl-C only between the steps of its main thread, so that thread leaves the work to another."""
    if threading.current_thread() is not threading.main_thread():
        return work()
    ended = threading.Event()
    outcome: list[Future[Any]] = [Future()]

    def run() -> None:
        try:
            outcome[0].set_result(work())
        except BaseException as error:
            outcome[0].set_exception(error)
        ended.set()

    thread = threading.Thread(target=run, name="wayside", daemon=True)
    try:
        thread.start()
        while not ended.wait(0.1):
            pass
    except BaseException:
        cancellation.cancel()
        if thread.is_alive():
            ended.wait()
        raise
    thread.join()
    # An exception's traceback has this frame, which must not hold the exception in turn.
    return outcome.pop().result()


class Call:
    """One request. It takes its own options out of the caller's keywords."""

    def __init__(self, keywords: dict[str, Any], origin: Report | None = None) -> None:
        self.cancellation: Cancellation = keywords.pop("cancellation", None) or Cancellation()
        self.progress: Callable[[float, str], object] | None = keywords.pop("progress", None)
        self.flags = (0 if keywords.pop("cache", True) else _NO_CACHE) | (_TRACE if keywords.pop("trace", False) else 0)
        self.origin = origin
        self.report: Report | None = None
        self.raised: list[BaseException] = []

    def _on_progress(self, _: int, fraction: float, stage: native.String) -> None:
        try:
            if self.progress and not self.raised:
                self.progress(fraction, str(stage))
        except BaseException as error:
            self.raised.append(error)
            self.cancellation.cancel()

    def _work(self, function: Callable[..., Any], before: tuple[Any, ...], after: tuple[Any, ...]) -> Content | None:
        report = c_void_p()
        cancellation = self.cancellation._handle
        options = native.CallOptions(
            flags=self.flags,
            cancellation=cancellation._as_parameter_,
            progress=native.Progress(self._on_progress) if self.progress else native.Progress(0),
            report=pointer(report),
            origin=self.origin._address if self.origin else None,
        )
        result = function(*before, options, *after)
        self.report = adopt(report.value)
        try:
            content: Content | None = take(result)
        except Error as error:
            error.report = self.report
            raise
        finally:
            if self.raised:
                raise self.raised.pop() from None
        if content is not None:
            content.report = self.report
        return content

    def run(self, function: Callable[..., Any], *before: Any, after: tuple[Any, ...] = ()) -> Any:
        """Calls a function of the C API, with the options between those arguments."""
        return interruptibly(lambda: self._work(function, before, after), self.cancellation)


def refuse_unknown(keywords: dict[str, Any]) -> None:
    if keywords:
        raise TypeError(f"unexpected keyword argument '{next(iter(keywords))}'")
