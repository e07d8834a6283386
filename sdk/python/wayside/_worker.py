"""The worker process of a plugin that is a script."""

import contextlib
import os
import sys
import types
from ctypes import c_int
from pathlib import Path
from typing import Any

from . import _native as native
from ._serving import Server, answer, overrides
from .errors import Error
from .plugin import Plugin

_run = native.function("private_run_script_worker", native.Serve, gives=c_int)
_METHODS = {"loader": "load", "generator": "generate", "exporter": "encode"}


def _plugin_in(script: str, roles: list[str]) -> type[Plugin]:
    if not Path(script).is_file():
        raise Error("there is no such script; correct 'library' in its manifest", file=script)
    # It is compiled each time, since Python's cache would miss a second change within one second.
    module = sys.modules["wayside_script"] = types.ModuleType("wayside_script")
    module.__file__ = script
    sys.path.append(str(Path(script).parent))
    exec(compile(Path(script).read_bytes(), script, "exec", dont_inherit=True), vars(module))

    classes = {each for each in vars(module).values() if isinstance(each, type) and issubclass(each, Plugin)}
    plugins = [each for each in classes - {Plugin} if not classes.intersection(each.__subclasses__())]
    if len(plugins) != 1:
        raise Error(
            f"a script needs one class that derives from wayside.Plugin, and it has {len(plugins)}", file=script
        )
    for role in roles:
        if not overrides(plugins[0], _METHODS[role]):
            name = plugins[0].__name__
            raise Error(f"its manifest declares a {role}, but {name} has no method `{_METHODS[role]}`", file=script)
    return plugins[0]


def work(script: str, roles: list[str]) -> int:
    """Serves the host until it hangs up, and gives the exit status."""
    # What a script prints, or a program that it starts, must not get into the output of the host's program.
    sys.stdout = sys.stderr
    with contextlib.suppress(OSError):
        os.dup2(2, 1)
    sys.dont_write_bytecode = True
    server = Server(Plugin, script)

    def serve(context: int, operation: int, call: int, request: Any, result: Any) -> None:
        if request:
            server.serve(context, operation, call, request, result)
        else:
            answer(call, result, lambda _: setattr(server, "plugin", _plugin_in(script, roles)), script, "")

    return int(_run(native.Serve(serve)))
