"""Streaming: the meshes and textures around a camera, made in the background and ready to upload."""

from collections.abc import Iterator
from ctypes import POINTER, byref, c_double, c_uint32, c_uint64, c_void_p
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native as native
from ._calls import Call, Cancellation, interruptibly
from ._draft import to_unsigned
from ._fields import Array, Child, Children, Choice, Transforms, Value, flag, whole
from ._handles import Closeable, Handle
from ._parameters import seal_parameters
from .animator import Animator
from .content import Content, checked, count_of, take
from .host import Host
from .objects import Material
from .scene import to_point
from .world import Instances

_Options = POINTER(native.CallOptions)
_create = native.function("stream_create", c_void_p, c_void_p, c_void_p, _Options, POINTER(c_void_p))
_update = native.function("stream_update", c_void_p, c_void_p, c_void_p)
_wait = native.function("stream_wait", c_void_p, c_void_p)
_set_viewing_distance = native.function("stream_set_viewing_distance", c_void_p, c_double)
_pin = native.function("stream_pin", c_void_p, c_void_p, POINTER(c_uint32))
_unpin = native.function("stream_unpin", c_void_p, c_uint32)
_animate = native.function("stream_animate", c_void_p, c_uint32, c_uint64, POINTER(c_void_p))

TextureFormat = Literal["rgba8", "dxt1", "dxt3", "dxt5"]
Coverage = Literal["solid", "cut_out", "blended"]


class StreamBatch(Content, type_name="stream.batch"):
    """Triangles whose materials look the same. Its textures are ids, or NONE."""

    material = Child[Material]()
    texture = whole()
    night_texture = whole()
    light_map = whole()
    vertex_alpha = flag()
    #: An object, its first triangle and their count. The runs follow one another, so one call can draw them all.
    runs = Array(np.uint32, 3)
    #: The centre and radius of each run.
    spheres = Array(np.float32, 4)


class StreamMesh(Content, type_name="stream.mesh"):
    id = whole()
    failed = flag()
    bounds = Array(np.float64, 3)
    positions = Array(np.float32, 3)
    normals = Array(np.float32, 3)
    uvs = Array(np.float32, 2)
    light_uvs = Array(np.float32, 2)
    colors = Array(np.uint8, 4)
    triangles = Array(np.uint32, 3)
    batches = Children[StreamBatch]("batch")


class StreamTexture(Content, type_name="stream.texture"):
    id = whole()
    failed = flag()
    format = Choice[TextureFormat](("rgba8", "dxt1", "dxt3", "dxt5"))
    coverage = Choice[Coverage](("solid", "cut_out", "blended"))
    #: A frame, its mipmap level, width and height, and its offset and size in `data`.
    levels = Array(np.uint64, 6)
    data = Array(np.uint8)
    durations = Array(np.float32)
    plays = whole()


class StreamPart(Content, type_name="stream.part"):
    """One thing to draw: one mesh, or for an animated object one for each of its animator's objects."""

    #: NONE for small objects that share a mesh, and for a tile of terrain.
    object = whole()
    animated = flag()
    meshes = Array(np.uint32)

    @property
    def transform(self) -> NDArray[np.float64]:
        """Into the world: three axes and the origin, as rows."""
        return Transforms("transform").read(self).reshape(4, 3)


class StreamBlock(Content, type_name="stream.block"):
    id = whole()
    terrain = flag()
    bounds = Array(np.float64, 3)
    parts = Children[StreamPart]("part")


class StreamChanges(Content, type_name="stream.changes"):
    """Handle the first five in their order."""

    #: The ids of blocks that are no longer to be drawn.
    left = Array(np.uint32)
    #: The ids of meshes and textures.
    freed = Array(np.uint32)
    meshes = Children[StreamMesh]("mesh")
    textures = Children[StreamTexture]("texture")
    entered = Children[StreamBlock]("entered")
    bytes = Value(np.uint64, 0)
    blocks = Value(np.uint64, 0)
    blocks_left_out = Value(np.uint64, 0)
    pending_meshes = Value(np.uint64, 0)
    pending_textures = Value(np.uint64, 0)

    def _summary(self) -> str:
        came = f"{count_of(self.meshes, 'mesh', 'meshes')}, {count_of(self.textures, 'texture')}"
        return f"{came}, {len(self.entered)} entered, {len(self.left)} left"


class Stream(Closeable):
    """Follows one camera through some content. Making one takes as long as `host.traverse`, and has its options.

    The other keywords are settings, such as `viewing_distance` and `budget_bytes`.
    """

    def __init__(self, host: Host, content: Content, **keywords: Any) -> None:
        call, owner = Call(keywords), host._handle
        handle = Handle(owner.needs)
        #: An object's id is its index here.
        self.instances: Instances = call.run(
            _create, owner, checked(content, owner), seal_parameters(keywords), after=(handle.out,)
        )
        self._open(handle)

    def update(self, position: ArrayLike, eye: ArrayLike | None = None) -> StreamChanges:
        """Call it each frame. It never loads, decodes or waits. `eye` is for a camera that circles `position`."""
        at = to_point(position, "position")
        seen_from = at if eye is None else to_point(eye, "eye")
        changes: StreamChanges = take(_update(self._handle, at.ctypes.data, seen_from.ctypes.data))
        return changes

    def wait(self, cancellation: Cancellation | None = None) -> None:
        """Returns once `update` has something to hand over, or nothing is under way."""
        stop = cancellation or Cancellation()
        interruptibly(lambda: take(_wait(self._handle, stop._handle)), stop)

    def complete(self, position: ArrayLike) -> Iterator[StreamChanges]:
        """For a loading screen: gives every update until the picture at a position is complete."""
        while True:
            changes = self.update(position)
            yield changes
            if changes.pending_meshes + changes.pending_textures == 0:
                return
            self.wait()

    def set_viewing_distance(self, metres: float) -> None:
        take(_set_viewing_distance(self._handle, metres))

    def pin(self, content: Content) -> int:
        """Streams an object, or a reference to a texture, that is no part of the scenery. Gives the id it will have."""
        pinned = c_uint32()
        take(_pin(self._handle, checked(content), byref(pinned)))
        return pinned.value

    def unpin(self, pinned: int) -> None:
        take(_unpin(self._handle, to_unsigned(pinned, "pinned")))

    def animate(self, part: StreamPart, seed: int = 0) -> Animator:
        """An animator for an animated part. Its poses' objects index the part's meshes."""
        animator = object.__new__(Animator)
        animator._start(1, _animate, self._handle, part.object, seed)
        return animator
