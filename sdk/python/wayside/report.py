"""How a request went, and what a host knows of its plugins."""

from __future__ import annotations

from typing import Any

import numpy as np

from ._fields import Child, Children, Text, Texts, Value, flag, number
from ._parameters import read_parameters
from .content import Content, count_of


class TraceStep(Content, type_name="trace.step"):
    """What became of one candidate for a request."""

    plugin = Text()
    kind = Text()
    priority = Value(np.int32, 0)
    verdict = Text()
    reason = Text()
    seconds = number()
    calls: Children[Trace] = Children("call")

    def _summary(self) -> str:
        return f"{self.plugin} {self.verdict}"


class Trace(Content, type_name="trace"):
    """The record of one request's dispatch."""

    request = Text()
    seconds = number()
    steps = Children[TraceStep]("step")
    calls: Children[Trace] = Children("call")

    def _summary(self) -> str:
        return self.request


class Report(Content, type_name="report"):
    name = Text()
    source = Text()
    plugin = Text()
    dependencies = Texts()
    #: Empty unless the request failed because a plugin broke its contract, as by an "exception".
    fault = Text()
    #: None unless the request had `trace=True`.
    trace = Child[Trace | None]()

    def _summary(self) -> str:
        return f"{self.name!r} by {self.plugin or 'no plugin'}, {count_of(self.diagnostics, 'diagnostic')}"


class Capability(Content, type_name="plugin.capability"):
    role = Text()
    name = Text()
    kinds = Texts()
    extensions = Texts()
    priority = Value(np.int32, 0)

    def _summary(self) -> str:
        return " ".join([self.role, self.name or ", ".join(self.extensions or self.kinds)])


class PluginInfo(Content, type_name="plugin"):
    """What a plugin's manifest says."""

    id = Text()
    version = Text()
    description = Text()
    manifest = Text()
    library = Text()
    author = Text()
    license = Text()
    homepage = Text()
    enabled = flag()
    isolated = flag()
    capabilities = Children[Capability]("capability")

    @property
    def parameters(self) -> dict[str, dict[str, Any]]:
        """Each one's type, default, help and so on, by its name."""
        return {each["name"]: read_parameters(each) for each in self.children("parameter")}

    def _summary(self) -> str:
        return f"{self.id} {self.version}"


class HostInfo(Content, type_name="host"):
    plugins = Children[PluginInfo]("plugin")
    problems = Children[Content]("problem")
    live_content = Value(np.uint64, 0)
