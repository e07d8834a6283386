"""The lanes of a roads layer: the nearest lane, and the shortest route."""

from ctypes import POINTER, c_double, c_uint32, c_uint64, c_void_p

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native as native
from ._draft import to_rows
from ._fields import Array, flag, number
from ._handles import Closeable
from .content import Content, checked, count_of, take
from .errors import InvalidError
from .scene import NONE

_create = native.function("lane_map_create", c_void_p, POINTER(c_void_p))
_nearest = native.function("lane_map_nearest", c_void_p, c_void_p, c_void_p, c_uint64)
_route = native.function("lane_map_route", c_void_p, c_uint32, c_double, c_uint32, c_double)


class Lanes(Content, type_name="roads.lanes"):
    """Lines to drive along. Each lies either on a way or in a junction."""

    left_hand = flag()
    junctions = Array(np.float64, 3)
    #: For each: its start and end junction, and its first point and number of points in "way.points".
    ways = Array(np.uint32, 4)
    #: For each: its way or NONE, its junction or NONE, 1 if it runs against its way, its rank from the kerb, and its
    #: first point and number of points.
    lanes = Array(np.uint32, 6)
    widths = Array(np.float64, name="lane.width")
    points = Array(np.float64, 3)
    #: For each: the lanes from, through and to, and 0 for straight on, 1 left, 2 right or 3 a U-turn.
    turns = Array(np.uint32, 4)

    def line(self, lane: int) -> NDArray[np.float64]:
        """The middle of a lane, in the direction of travel."""
        first, count = self.lanes[lane, 4:]
        return self.points[first : first + count]

    def _summary(self) -> str:
        return f"{count_of(self.ways, 'way')}, {count_of(self.turns, 'turn')}"


class LanePoints(Content, type_name="lanes.points"):
    """Where no lane counts, the lane is NONE and the numbers are NaN."""

    lanes = Array(np.uint32)
    #: In metres from the start of the lane.
    along = Array(np.float64)
    positions = Array(np.float64, 3)
    directions = Array(np.float64, 3)
    distances = Array(np.float64)

    def at(self, index: int) -> tuple[int, float]:
        """One of them as a lane and a distance along it, which `LaneMap.route` takes."""
        return int(self.lanes[index]), float(self.along[index])


class LaneRoute(Content, type_name="lanes.route"):
    #: For each leg, its lane and how far along that it starts and ends.
    lanes = Array(np.uint32)
    starts = Array(np.float64)
    ends = Array(np.float64)
    #: A smooth line to follow, with any changes of lane.
    points = Array(np.float64, 3)
    length = number()


class LaneMap(Closeable):
    """An index of the lanes of a world or a roads layer."""

    def __init__(self, content: Content) -> None:
        self.lanes: Lanes = self._create(_create, checked(content))

    def nearest(self, points: ArrayLike, headings: ArrayLike = (0, 0, 0)) -> LanePoints:
        """Takes one point or a list. Where y is NaN, heights do not count.

        With a heading, or one for each point, lanes count only where they run within 90 degrees of it.
        """
        asked = to_rows(points, np.float64, 3, "points")
        toward = to_rows(headings, np.float64, 3, "headings")
        if len(toward) not in (1, len(asked)):
            raise InvalidError(f"there are {len(asked)} points and {len(toward)} headings")
        toward = np.ascontiguousarray(np.broadcast_to(toward, asked.shape))
        found: LanePoints = take(_nearest(self._handle, asked.ctypes.data, toward.ctypes.data, len(asked)))
        return found

    def route(self, start: tuple[int, float], end: tuple[int, float]) -> LaneRoute | None:
        """The shortest between two positions, each a lane and the metres along it. None if there is none."""
        for lane, _ in (start, end):
            if not 0 <= lane < NONE:
                raise InvalidError(f"there is no lane {lane}")
        found: LaneRoute = take(_route(self._handle, *start, *end))
        return found if len(found.lanes) > 0 else None
