"""Owning the C API's handles."""

import _thread
import atexit
import threading
import weakref
from collections.abc import Callable
from ctypes import byref, c_void_p
from typing import Any, TypeVar

from . import _native as native
from .content import take

_destroy = native.function("destroy", c_void_p, gives=c_void_p)
_open: "weakref.WeakSet[Closeable]" = weakref.WeakSet()

Self = TypeVar("Self", bound="Closeable")


class Handle:
    """It lives while any call has it as an argument. `needs` is what must outlive it, such as callbacks."""

    def __init__(self, needs: object = None) -> None:
        self._as_parameter_ = c_void_p()
        self.needs = needs
        self.closed = False

    @property
    def out(self) -> Any:
        """For the function that makes it."""
        return byref(self._as_parameter_)

    def __del__(self) -> None:
        if self.closed or self.needs is None or threading.get_ident() == threading.main_thread().ident:
            _destroy(self._as_parameter_)
        else:
            # The garbage collector may be running in a callback, whose work the handle would wait for.
            _thread.start_new_thread(lambda address, _: _destroy(address), (self._as_parameter_, self.needs))


class Closeable:
    """Close it, use it in a `with`, or leave it to the garbage collector. What it gave stays valid."""

    _held: Handle | None = None

    def _open(self, handle: Handle) -> None:
        self._held = handle
        _open.add(self)

    def _create(self, create: Callable[..., Any], *arguments: Any, needs: object = None) -> Any:
        """Calls a function whose last argument is where the handle goes, and gives its content."""
        handle = Handle(needs)
        content = take(create(*arguments, handle.out))
        self._open(handle)
        return content

    @property
    def _handle(self) -> Handle:
        held = self._held
        if held is None:
            raise ValueError(f"the {type(self).__name__} is closed")
        return held

    def close(self) -> None:
        """Frees it, as soon as the calls that other threads are making with it have ended."""
        held, self._held = self._held, None
        if held is not None:
            held.closed = True

    def __enter__(self: Self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<{type(self).__name__}{'' if self._held else ', closed'}>"


@atexit.register
def _close_all() -> None:
    """The host's threads must not call back into an interpreter that is ending."""
    for each in list(_open):
        each.close()
