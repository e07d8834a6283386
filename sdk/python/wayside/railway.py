"""The layer of a world that trains run on. A track position is in metres along rail 0."""

from ctypes import c_uint32, c_uint64, c_void_p
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from . import _native as native
from ._draft import to_array, to_unsigned
from ._fields import Array, Child, Children, Choice, Text, flag, number, optional_number, vector, whole
from .content import Content, count_of, take
from .trackside import (
    Ambience,
    Background,
    Beacon,
    Marker,
    PointOfInterest,
    Switch,
    TrackEvent,
    TrackSound,
    read_events,
)
from .world import Link

_points = native.function("railway_points", c_void_p, c_uint32, c_void_p, c_uint64)
_conditions = native.function("railway_conditions", c_void_p, c_void_p, c_uint64)
_aspects = native.function("railway_aspects", c_void_p, c_void_p, c_uint64)

Calling = Literal["all", "none", "player_only", "others_only"]
Onward = Literal["proceed", "terminate", "change_ends", "jump"]
Doors = Literal["none", "left", "right", "both"]
StartState = Literal["service_brake", "emergency_brake", "switched_off"]
AspectRule = Literal["clear_sections", "above_next"]


class Station(Content, type_name="railway.station"):
    """Times are seconds since midnight."""

    name = Text()
    track_position = number()
    #: For each: its track position, its tolerances back and forward, and the most cars, or 0 for any number.
    stops = Array(np.float64, 4)
    arrival = optional_number()
    departure = optional_number()
    dwell = number(default=15)
    calling = Choice[Calling](("all", "none", "player_only", "others_only"))
    onward = Choice[Onward](("proceed", "terminate", "change_ends", "jump"))
    #: For "jump", the index of a station.
    jump_to = whole()
    doors = Choice[Doors](("none", "left", "right", "both"), default=3)
    holds_signal = flag()
    pass_alarm = flag()
    hidden = flag()
    #: Passengers from here on, where 1 is a normal load.
    load = number(default=1)
    safety_system = Text()
    arrival_sound = Link()
    departure_sound = Link()
    timetable = Link()
    night_timetable = Link()

    def _summary(self) -> str:
        return f"{self.name!r} at {self.track_position:g} m"


class Section(Content, type_name="railway.section"):
    track_position = number()
    aspects = Array(np.uint32)
    rule = Choice[AspectRule](("clear_sections", "above_next"))


class Signal(Content, type_name="railway.signal"):
    track_position = number()
    position = vector(3)
    section = whole()


class Service(Content, type_name="railway.service"):
    """The run that a railway was made for."""

    description = Text()
    picture = Link()
    #: The path of the usual train if it was found, and otherwise its name.
    train = Text()
    timetable_title = Text()
    start_time = optional_number()
    start_state = Choice[StartState](("service_brake", "emergency_brake", "switched_off"), default=1)
    #: Seconds by which each runs ahead of the player's timetable.
    other_trains = Array(np.float64)
    #: Their top speed in m/s. 0 for no limit.
    other_train_speed = number()


class TrackPoints(Content, type_name="railway.points"):
    positions = Array(np.float64, 3)
    forward = Array(np.float64, 3)
    right = Array(np.float64, 3)
    up = Array(np.float64, 3)
    #: 1 / radius. Positive bends right.
    curvature = Array(np.float64)
    gradient = Array(np.float64)
    cant = Array(np.float64)
    #: False where the rail is absent, and the point is straight on from where it ended.
    runs = Array(np.bool_)


class TrackConditions(Content, type_name="railway.conditions"):
    #: In m/s. Infinite for none.
    speed_limit = Array(np.float64)
    section = Array(np.uint32)
    brightness = Array(np.float64)
    #: Strength, start, end, red, green and blue.
    fog = Array(np.float64, 6)


class SectionAspects(Content, type_name="railway.aspects"):
    """What each section shows, and the speed in m/s that this allows."""

    aspects = Array(np.uint32)
    speeds = Array(np.float64)


class Railway(Content, type_name="railway"):
    """Get it with `world.layer(wayside.Railway)`. Its queries take one track position or a list."""

    gauge = number()
    end = number()
    stations = Children[Station]("railway.station")
    sections = Children[Section]("railway.section")
    signals = Children[Signal]("railway.signal")
    beacons = Children[Beacon]("railway.beacon")
    sounds = Children[TrackSound]("railway.sound")
    markers = Children[Marker]("railway.marker")
    points_of_interest = Children[PointOfInterest]("railway.point_of_interest")
    switches = Children[Switch]("railway.switch")
    backgrounds = Children[Background]("railway.background")
    ambience = Child[Ambience | None]("railway.ambience")
    service = Child[Service | None]("railway.service")

    @property
    def start(self) -> float:
        return float(self["segments"][0, 0])

    @property
    def rails(self) -> list[int]:
        """Their numbers."""
        return [int(each) for each in self["rails"][:, 0]]

    @property
    def events(self) -> list[TrackEvent]:
        """All of them, in track order. A `Follower` gives those that a train passes."""
        if "event.key" not in self:
            return []
        (positions, values), (kinds, indices) = self["event.key"].T, self["event.link"].T
        return read_events(positions, kinds, indices, values)

    def points(self, track_positions: ArrayLike, rail: int = 0) -> TrackPoints:
        """Where a rail is, and which way it points."""
        asked = to_array(track_positions, np.float64, "track_positions")
        found: TrackPoints = take(_points(self, to_unsigned(rail, "rail"), asked.ctypes.data, asked.size))
        return found

    def conditions(self, track_positions: ArrayLike) -> TrackConditions:
        asked = to_array(track_positions, np.float64, "track_positions")
        found: TrackConditions = take(_conditions(self, asked.ctypes.data, asked.size))
        return found

    def aspects(self, blocked: ArrayLike = ()) -> SectionAspects:
        """`blocked` has the numbers of the sections that are occupied or held at stop."""
        asked = to_array(blocked, np.uint32, "blocked")
        found: SectionAspects = take(_aspects(self, asked.ctypes.data, asked.size))
        return found

    def _summary(self) -> str:
        return f"{(self.end - self.start) / 1000:.1f} km, {count_of(self.stations, 'station')}"
