"""References, placements and worlds."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeVar, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._draft import Draft, to_rows
from ._fields import Child, Children, Field, Text, Transforms
from .content import Content, count_of

C = TypeVar("C", bound=Content)
Role = Literal["scenery", "signal", "stock"]
_ROLES: tuple[Role, ...] = ("scenery", "signal", "stock")


class Reference(Content, type_name="reference"):
    """Content that is named now, and loaded by `host.resolve` when someone needs it."""

    kind = Text()
    source = Text()
    plugin = Text()
    #: Content that was made in memory, if it wraps some.
    content = Child[Any]()

    @classmethod
    def to(cls, content: Content) -> Reference:
        """A reference that wraps content. One that is a reference already stays as it is."""
        if isinstance(content, Reference):
            return content
        return cls(kind=content.type.partition("/")[0], source="", content=content)

    def _summary(self) -> str:
        return f"{self.kind} {self.source}".strip()


class Link(Child[Reference | None]):
    """A child that is a reference. It also takes the content itself."""

    def store(self, draft: Draft, value: Any) -> None:
        super().store(draft, Reference.to(value) if isinstance(value, Content) else value)


@dataclass(frozen=True, eq=False)
class Placement:
    """One copy of something, somewhere. `axes` has a row for where each of X, Y and Z points."""

    reference: Content
    origin: ArrayLike = (0, 0, 0)
    axes: ArrayLike = ((1, 0, 0), (0, 1, 0), (0, 0, 1))
    #: Its track position, and the start and end of the range from which it is seen.
    track: ArrayLike = (0, 0, 0)
    role: Role = "scenery"
    tag: int = 0


class Placements(Sequence[Placement]):
    """The placements of any record: one by one, or as arrays. Many placements share each reference."""

    def __init__(self, content: Content) -> None:
        links = content.get("placed.link", np.empty((0, 3), np.uint32))
        self._content = content
        #: Which of `references` each one uses.
        self.reference_indices: NDArray[np.uint32] = links[:, 0]
        self.roles: NDArray[np.uint32] = links[:, 1]
        self.tags: NDArray[np.uint32] = links[:, 2]
        #: Each has the three axes and then the origin as rows, so `points @ t[:3] + t[3]` places points.
        self.transforms = Transforms("placed.transform").read(content)
        self.tracks: NDArray[np.float64] = content.get("placed.track", np.broadcast_to(0.0, (len(links), 3)))

    @property
    def references(self) -> list[Reference]:
        return self._content.children("placed")

    def __len__(self) -> int:
        return len(self.roles)

    @overload
    def __getitem__(self, index: int) -> Placement: ...
    @overload
    def __getitem__(self, index: slice) -> list[Placement]: ...
    def __getitem__(self, index: int | slice) -> Placement | list[Placement]:
        if isinstance(index, slice):
            return [self[each] for each in range(len(self))[index]]
        reference = self._content.child("placed", int(self.reference_indices[index]))
        transform = self.transforms[index]
        role = _ROLES[self.roles[index]]
        return Placement(reference, transform[3], transform[:3], self.tracks[index], role, int(self.tags[index]))

    def __repr__(self) -> str:
        return f"<Placements: {len(self)}>"


class Placed(Field[Placements]):
    def read(self, content: Content) -> Placements:
        return Placements(content)

    def write(self, draft: Draft, value: Iterable[Placement] | None) -> None:
        for name in ("placed", "placed.link", "placed.transform", "placed.track"):
            draft.remove(name)
        placements = list(value or ())
        if not placements:
            return
        distinct = {each.reference._address: each.reference for each in placements}
        numbers = {address: number for number, address in enumerate(distinct)}
        links = [(numbers[each.reference._address], _ROLES.index(each.role), each.tag) for each in placements]
        transforms = [np.append(each.axes, each.origin) for each in placements]
        draft.children["placed"] = [Reference.to(each) for each in distinct.values()]
        draft.numbers("placed.link", to_rows(links, np.uint32, 3, "tag"))
        draft.numbers("placed.transform", to_rows(transforms, np.float64, 12, "axes and origin"))
        draft.numbers("placed.track", to_rows([each.track for each in placements], np.float64, 3, "track"))


class World(Content, type_name="world"):
    """Placements, and layers such as terrain, a railway or roads."""

    title = Text()
    layers = Children[Any]("layer")
    #: Its own, without those of its layers. `host.traverse` gives them all.
    placements = Placed()

    @overload
    def layer(self, kind: type[C]) -> C | None: ...
    @overload
    def layer(self, kind: str) -> Content | None: ...
    def layer(self, kind: type[Content] | str) -> Any:
        """The first layer of a class such as `Railway`, or of a type such as "roads"."""
        name = kind if isinstance(kind, str) else kind.type_name
        return next((each for each in self.layers if f"{each.type}/".startswith(f"{name}/")), None)

    def _summary(self) -> str:
        title = [repr(self.title)] if self.title else []
        return ", ".join([*title, count_of(self.placements, "placement"), *(each.type for each in self.layers)])


class Instances(Content, type_name="instances"):
    """What `host.traverse` gives: every object, at any depth, loaded and brought into one space."""

    placements = Placed()

    @property
    def objects(self) -> list[Any]:
        """The distinct objects, which `placements.reference_indices` index."""
        return [reference.content for reference in self.children("placed")]

    def _summary(self) -> str:
        return count_of(self.placements, "placement")
