"""Wayside, a content host for simulators: load, generate and export content, and write plugins."""

from ctypes import c_char_p

from . import _native
from ._calls import Cancellation
from ._requests import Request
from .animator import Animator, Poses
from .content import Content, deserialize
from .errors import (
    CancelledError,
    CycleError,
    DeclinedError,
    Diagnostic,
    Error,
    InvalidError,
    NotFoundError,
    OverLimitError,
)
from .files import FileStatus, FileSystem
from .heightfield import GroundPoints, Heightfield
from .host import Host, Session
from .lanes import LaneMap, LanePoints, LaneRoute, Lanes
from .line import CarPoses, Follower, FollowerStep, Signalling
from .media import Sound, Texture
from .objects import Material, Mesh, Object
from .plugin import Plugin, PluginHost
from .railway import Railway, Section, SectionAspects, Service, Signal, Station, TrackConditions, TrackPoints
from .report import Capability, PluginInfo, Report, Trace, TraceStep
from .scene import NONE, RayHits, Scene
from .stream import Stream, StreamBatch, StreamBlock, StreamChanges, StreamMesh, StreamPart, StreamTexture
from .trackside import Ambience, Background, Beacon, Marker, PointOfInterest, Switch, TrackEvent, TrackSound
from .train import Car, Consist, Coupler
from .world import Instances, Placement, Placements, Reference, World

__version__: str = _native.function("version", gives=c_char_p)().decode()

__all__ = [
    "NONE",
    "Ambience",
    "Animator",
    "Background",
    "Beacon",
    "Cancellation",
    "CancelledError",
    "Capability",
    "Car",
    "CarPoses",
    "Consist",
    "Content",
    "Coupler",
    "CycleError",
    "DeclinedError",
    "Diagnostic",
    "Error",
    "FileStatus",
    "FileSystem",
    "Follower",
    "FollowerStep",
    "GroundPoints",
    "Heightfield",
    "Host",
    "Instances",
    "InvalidError",
    "LaneMap",
    "LanePoints",
    "LaneRoute",
    "Lanes",
    "Marker",
    "Material",
    "Mesh",
    "NotFoundError",
    "Object",
    "OverLimitError",
    "Placement",
    "Placements",
    "Plugin",
    "PluginHost",
    "PluginInfo",
    "PointOfInterest",
    "Poses",
    "Railway",
    "RayHits",
    "Reference",
    "Report",
    "Request",
    "Scene",
    "Section",
    "SectionAspects",
    "Service",
    "Session",
    "Signal",
    "Signalling",
    "Sound",
    "Station",
    "Stream",
    "StreamBatch",
    "StreamBlock",
    "StreamChanges",
    "StreamMesh",
    "StreamPart",
    "StreamTexture",
    "Switch",
    "Texture",
    "Trace",
    "TraceStep",
    "TrackConditions",
    "TrackEvent",
    "TrackPoints",
    "TrackSound",
    "World",
    "deserialize",
]
