"""A train on a railway: following a rail, placing cars on it, and the signals that the train sees."""

from ctypes import POINTER, c_double, c_uint32, c_uint64, c_void_p
from typing import Literal, get_args

import numpy as np
from numpy.typing import ArrayLike

from . import _native as native
from ._draft import to_array, to_unsigned
from ._fields import Array, Child, Transforms, number, whole
from ._handles import Closeable
from .content import Content, checked, take
from .errors import InvalidError
from .railway import Railway, SectionAspects, TrackPoints
from .trackside import TrackEvent, read_events
from .train import Consist

_create_follower = native.function("follower_create", c_void_p, c_double, c_uint32, POINTER(c_void_p))
_move = native.function("follower_move", c_void_p, c_double)
_move_to = native.function("follower_move_to", c_void_p, c_double)
_set_rail = native.function("follower_set_rail", c_void_p, c_uint32)
_place = native.function("follower_place", c_void_p, c_void_p, c_uint32)
_create_signalling = native.function("signalling_create", c_void_p, c_uint32, POINTER(c_void_p))
_aspects = native.function("signalling_aspects", c_void_p, c_double, c_double, c_double, c_void_p, c_uint64)

Facing = Literal["forwards", "backwards"]


class FollowerStep(Content, type_name="follower.step"):
    """Where a follower is after a move, and what it passed."""

    track_position = number()
    rail = whole()
    #: It has one point, with the rail's kinks rounded off.
    point = Child[TrackPoints]("point")

    @property
    def events(self) -> list[TrackEvent]:
        """In the order in which they were passed."""
        return read_events(*(self[f"event.{name}"] for name in ("positions", "kinds", "indices", "values")))


class CarPoses(Content, type_name="follower.cars"):
    """Where each car stands. Each frame has its -Z toward the front of the train."""

    bodies = Transforms()
    front_bogies = Transforms()
    rear_bogies = Transforms()
    #: Midway between each car and the next. For the last car, at its rear end.
    couplers = Transforms()
    #: Of each car's centre.
    track_positions = Array(np.float64)


class Follower(Closeable):
    """A point that moves along one rail, such as the front of a train."""

    def __init__(self, railway: Railway, track_position: float, rail: int = 0) -> None:
        self._create(_create_follower, checked(railway), track_position, to_unsigned(rail, "rail"))

    def move(self, metres: float) -> FollowerStep:
        """Moves by metres of its own rail, backwards if they are negative. A move by 0 only asks where it is."""
        step: FollowerStep = take(_move(self._handle, metres))
        return step

    def move_to(self, track_position: float) -> FollowerStep:
        step: FollowerStep = take(_move_to(self._handle, track_position))
        return step

    def set_rail(self, rail: int) -> None:
        """Goes on along another rail, from the same track position."""
        take(_set_rail(self._handle, to_unsigned(rail, "rail")))

    def place(self, train: Consist, facing: Facing = "forwards") -> CarPoses:
        """Stands a train with its front here. Forwards is toward higher track positions."""
        if facing not in get_args(Facing):
            raise InvalidError(f"{facing!r} is none of {list(get_args(Facing))}")
        poses: CarPoses = take(_place(self._handle, checked(train), facing == "backwards"))
        return poses


class Signalling(Closeable):
    """The aspects that a train of so many cars sees, with the signals that stations hold until its departure."""

    def __init__(self, railway: Railway, cars: int) -> None:
        self._create(_create_signalling, checked(railway), to_unsigned(cars, "cars"))

    def aspects(self, front: float, rear: float, time: float, blocked: ArrayLike = ()) -> SectionAspects:
        """The train is between two track positions, at `time` seconds since midnight. `blocked` lists more sections."""
        asked = to_array(blocked, np.uint32, "blocked")
        found: SectionAspects = take(_aspects(self._handle, front, rear, time, asked.ctypes.data, asked.size))
        return found
