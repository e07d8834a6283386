"""Playing animated objects."""

from collections.abc import Callable, Mapping
from ctypes import CFUNCTYPE, POINTER, c_double, c_int32, c_uint32, c_uint64, c_void_p
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _native as native
from ._draft import to_unsigned
from ._fields import Array, Children, Texts, Transforms
from ._handles import Closeable
from .content import Content, checked, take
from .host import Host
from .objects import Object
from .world import Reference

_ReadElement = CFUNCTYPE(c_double, c_void_p, c_uint32, c_uint32, c_int32)
_create = native.function("animator_create", c_void_p, c_void_p, c_uint32, c_uint64, POINTER(c_void_p))
_update = native.function("animator_update", c_void_p, c_double, c_void_p, c_uint64, _ReadElement, c_void_p)


class Poses(Content, type_name="poses"):
    """What to draw and what to hear, in the animated object's space."""

    copies = Array(np.uint32)
    #: Among the animator's `objects`.
    objects = Array(np.uint32)
    transforms = Transforms()
    texture_shifts = Array(np.float64, 2)
    track_offsets = Array(np.float64)
    texture_overrides = Texts()
    voice_sounds = Children[Reference]("voice.sound")
    voice_copies = Array(np.uint32, name="voice.copies")
    #: The same from one update to the next.
    voice_numbers = Array(np.uint32, name="voice.numbers")
    voice_positions = Array(np.float64, 3, "voice.positions")
    voice_track_offsets = Array(np.float64, name="voice.track_offsets")
    voice_volumes = Array(np.float64, name="voice.volumes")
    voice_pitches = Array(np.float64, name="voice.pitches")
    voice_radii = Array(np.float64, name="voice.radii")
    voice_loops = Array(np.bool_, name="voice.loops")


class Animator(Closeable):
    """The state of some copies of an animated object."""

    #: The still objects that it can show.
    objects: list[Object]
    #: The names of the variables that it reads.
    variables: list[str]

    def __init__(self, host: Host, animated: Object, copies: int = 1, seed: int = 0) -> None:
        self._start(copies, _create, host._handle, checked(animated, host._handle), to_unsigned(copies, "copies"), seed)

    def _start(self, copies: int, create: Callable[..., Any], *arguments: Any) -> None:
        rig = self._create(create, *arguments)
        self._copies = copies
        self.objects = rig.children("object")
        self.variables = rig["variables"]

    def update(
        self,
        seconds: float,
        values: Mapping[str, ArrayLike],
        element: Callable[[int, str, int], float] | None = None,
    ) -> Poses:
        """Moves on by `seconds`. A value is one number, or one for each copy, and a variable that is not given is 0.

        `element(copy, name, index)` gives a variable that has an index, such as one car's speed.
        """
        table = np.zeros((self._copies, len(self.variables)))
        for column, name in enumerate(self.variables):
            table[:, column] = values.get(name, 0)
        raised: list[BaseException] = []

        def read(_: int, copy: int, variable: int, index: int) -> float:
            try:
                return float(element(copy, self.variables[variable], index)) if element else 0
            except BaseException as error:
                raised.append(error)
                return 0

        reader = _ReadElement(read) if element else _ReadElement(0)
        poses: Poses = take(_update(self._handle, seconds, table.ctypes.data, table.size, reader, None))
        if raised:
            raise raised[0]
        return poses
