"""From a Host's keywords to the C API's options."""

import json
import logging
import os
import threading
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Executor, Future
from ctypes import pointer
from typing import Any

from . import _native as native
from ._serving import Server
from .files import FileSystem, make_table
from .plugin import Plugin

Configuration = Mapping[str, Any] | str | os.PathLike[str]

_LEVELS = {logging.DEBUG: "debug", logging.INFO: "info", logging.WARNING: "warning", logging.ERROR: "error"}


def _toml(value: Any) -> str:
    if isinstance(value, Mapping):
        return "{" + ", ".join(_toml_lines(value)) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_toml, value)) + "]"
    return json.dumps(value, ensure_ascii=False, default=os.fspath)


def _toml_lines(table: Mapping[str, Any]) -> list[str]:
    return [f"{_toml(key)} = {_toml(value)}" for key, value in table.items()]


def configuration_settings(configuration: Configuration | None) -> dict[str, Any]:
    if isinstance(configuration, Mapping):
        return {"configuration": "\n".join(_toml_lines(configuration))}
    return {"configuration_file": configuration}


def log_level(logger: logging.Logger | None) -> str | None:
    return next((name for level, name in _LEVELS.items() if logger and logger.isEnabledFor(level)), "error")


def _submit_to(executor: Executor) -> Callable[..., None]:
    def submit(_: int, run: Callable[[int], None], work: int, _priority: float) -> None:
        def run_if_dropped(future: Future[None] | None) -> None:
            """The work must run once, even if the executor is shut down."""
            if future is None or future.cancelled():
                threading.Thread(target=run, args=(work,)).start()

        try:
            executor.submit(run, work).add_done_callback(run_if_dropped)
        except RuntimeError:
            run_if_dropped(None)

    return submit


def make_options(
    files: FileSystem | None,
    logger: logging.Logger | None,
    executor: Executor | None,
    plugins: Sequence[type[Plugin]],
) -> native.HostOptions:
    """The result holds the callbacks, so it must outlive the host."""
    linked = [
        native.LinkedPlugin(native.String.of(each.manifest), None, native.Serve(Server(each).serve)) for each in plugins
    ]
    options = native.HostOptions(
        linked_plugins=(native.LinkedPlugin * len(linked))(*linked), linked_plugin_count=len(linked)
    )
    if files is not None:
        options.files = pointer(make_table(files))
    if logger is not None:
        log = logger.log
        options.log = native.Log(lambda _, level, message: log(list(_LEVELS)[level], "%s", str(message)))
    if executor is not None:
        options.submit = native.Submit(_submit_to(executor))
    return options
