"""What a train meets as it passes along a railway."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._fields import Text, Transforms, Value, Vector, flag, number, whole
from .content import Content
from .world import Link

_KINDS = (
    "speed_limit",
    "section",
    "signal",
    "beacon",
    "station",
    "stop",
    "buffer",
    "sound",
    "marker_start",
    "marker_end",
    "point_of_interest",
    "rail_switch",
    "adhesion",
    "roughness",
    "run_sound",
    "flange_sound",
    "rain",
    "snow",
    "preceding_train",
    "horn",
    "destination",
)


@dataclass(frozen=True)
class TrackEvent:
    #: Its track position.
    position: float
    #: Such as "speed_limit" or "station". A kind that a later release adds is its number, as text.
    kind: str
    #: Which station, section, sound and so on.
    index: int
    value: float


def read_events(*columns: NDArray[Any]) -> list[TrackEvent]:
    """From arrays of positions, kinds, indices and values."""
    return [
        TrackEvent(position, _KINDS[kind] if kind < len(_KINDS) else str(kind), index, value)
        for position, kind, index, value in zip(*(each.tolist() for each in columns), strict=True)
    ]


class Beacon(Content, type_name="railway.beacon"):
    """A message to a train's safety system, which gives `beacon_type` and `data` their meaning."""

    beacon_type = Value(np.int32, 0, name="type")
    data = Value(np.int32, 0)
    #: The one whose state it sends. None for the next one at stop.
    section: Value[int | None] = Value(np.uint32, None)


class TrackSound(Content, type_name="railway.sound"):
    """It plays once in the cab as the train passes or, if it has a position, loops there all the time."""

    sound = Link()
    position: Value[Vector | None] = Value(np.float64, None, 3)
    #: The speed in m/s at which it has its own pitch. 0 if its pitch is fixed.
    natural_speed = number()


class Marker(Content, type_name="railway.marker"):
    """A picture or a text for the driver."""

    image = Link()
    text = Text()
    color: Value[Vector] = Value(np.float32, (1.0, 1.0, 1.0, 1.0), 4)


class PointOfInterest(Content, type_name="railway.point_of_interest"):
    text = Text()
    track_position = number()

    @property
    def view(self) -> NDArray[np.float64]:
        """The transform of a camera that looks along -Z."""
        return Transforms("view").read(self).reshape(4, 3)


class Switch(Content, type_name="railway.switch"):
    """Where a train can pass from `rail` to `branch`. `setting` is the rail that it is set to at first."""

    name = Text()
    rail = whole()
    branch = whole()
    setting = whole()
    #: Going forwards, the two rails join.
    trailing = flag()


class Background(Content, type_name="railway.background"):
    """A picture on a cylinder around the camera, from a track position on."""

    track_position = number()
    texture = Link()
    #: In a full circle.
    repeats = number(default=6)
    keep_aspect = flag()


class Ambience(Content, type_name="railway.ambience"):
    """The light and the air, in metres, kelvins and pascals."""

    ambient_light: Value[Vector] = Value(np.float32, (0.625, 0.625, 0.625, 1.0), 4)
    directional_light: Value[Vector] = Value(np.float32, (0.625, 0.625, 0.625, 1.0), 4)
    #: The way that the light travels.
    light_direction: Value[Vector] = Value(np.float64, (0.0, -1.0, 0.0), 3)
    #: Of the world's origin above the sea.
    elevation = number()
    temperature = number(default=293.15)
    pressure = number(default=101325)
    gravity = number(default=9.80665)
