"""The object manager: which objects a camera can see, and which lie on a ray or in a box."""

from ctypes import POINTER, c_double, c_uint32, c_uint64, c_void_p
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native as native
from ._draft import to_array, to_rows
from ._fields import Array
from ._handles import Closeable
from ._parameters import seal_parameters
from .content import Content, checked, take
from .errors import InvalidError
from .world import Instances

#: Stands where a ray hit no object, a batch has no texture, or a part is no single object.
NONE = 0xFFFFFFFF


class _Viewpoint(native.Sized):
    _fields_ = (("size", c_uint32), ("padding", c_uint32), ("numbers", c_double * 29))


_create = native.function("scene_create", c_void_p, c_void_p, POINTER(c_void_p))
_set_viewing_distance = native.function("scene_set_viewing_distance", c_void_p, c_double)
_add = native.function("scene_add", c_void_p, c_void_p, c_uint64)
_move = native.function("scene_move", c_void_p, c_void_p, c_void_p, c_uint64)
_remove = native.function("scene_remove", c_void_p, c_void_p, c_uint64)
_visible_objects = native.function("scene_visible_objects", c_void_p, POINTER(_Viewpoint))
_objects_in = native.function("scene_objects_in", c_void_p, c_void_p)
_cast_ray = native.function("scene_cast_ray", c_void_p, c_void_p, c_uint64)


class RayHits(Content, type_name="scene.hits"):
    """The nearest object on each ray. Where there is none, the object is NONE and the numbers are NaN."""

    objects = Array(np.uint32)
    triangles = Array(np.uint32)
    distances = Array(np.float64)
    positions = Array(np.float64, 3)
    normals = Array(np.float64, 3)


def to_point(value: ArrayLike, name: str) -> NDArray[np.float64]:
    point = to_array(value, np.float64, name)
    if point.shape != (3,):
        raise InvalidError(f"'{name}' must be three numbers")
    return point


def _side_by_side(**points: ArrayLike) -> NDArray[np.float64]:
    """Each is a list of points, or one point for all."""
    return np.hstack(np.broadcast_arrays(*(to_rows(value, np.float64, 3, name) for name, value in points.items())))


def to_rays(origins: ArrayLike, directions: ArrayLike, reach: float) -> NDArray[np.float64]:
    rays = _side_by_side(origins=origins, directions=directions)
    return np.ascontiguousarray(np.column_stack([rays, np.full(len(rays), reach, np.float64)]))


def _to_boxes(low: ArrayLike, high: ArrayLike) -> NDArray[np.float64]:
    return np.ascontiguousarray(_side_by_side(low=low, high=high))


def _objects(result: Any) -> NDArray[np.uint32]:
    objects: NDArray[np.uint32] = take(result)["objects"]
    return objects


class Scene(Closeable):
    """An index of boxes. An object's id is its index in `instances`. It takes `viewing_distance` and `block_size`."""

    def __init__(self, instances: Instances | None = None, **settings: float) -> None:
        self._create(_create, None if instances is None else checked(instances), seal_parameters(settings))

    def set_viewing_distance(self, metres: float) -> None:
        take(_set_viewing_distance(self._handle, metres))

    def add(self, low: ArrayLike, high: ArrayLike, /) -> NDArray[np.uint32]:
        """Adds a box between two corners, or one for each pair of two lists, and gives their ids."""
        boxes = _to_boxes(low, high)
        return _objects(_add(self._handle, boxes.ctypes.data, len(boxes)))

    def move(self, objects: ArrayLike, low: ArrayLike, high: ArrayLike, /) -> None:
        ids, boxes = to_array(objects, np.uint32, "objects"), _to_boxes(low, high)
        if ids.size != len(boxes):
            raise InvalidError(f"there are {ids.size} objects and {len(boxes)} boxes")
        take(_move(self._handle, ids.ctypes.data, boxes.ctypes.data, ids.size))

    def remove(self, objects: ArrayLike) -> None:
        ids = to_array(objects, np.uint32, "objects")
        take(_remove(self._handle, ids.ctypes.data, ids.size))

    def visible_objects(
        self, position: ArrayLike, frustum: ArrayLike = (), track: tuple[float, float] = (0, 0)
    ) -> NDArray[np.uint32]:
        """Those within the viewing distance, and shown from the stretch of `track`.

        `frustum` is up to six planes (a, b, c, d), whose inside is where a x + b y + c z + d is at least 0.
        """
        planes = to_rows(frustum, np.float64, 4, "frustum")
        if len(planes) > 6:
            raise InvalidError("'frustum' has more than six planes")
        numbers = (*to_point(position, "position"), *planes.flat, *[0] * (24 - planes.size), *track)
        return _objects(_visible_objects(self._handle, _Viewpoint(numbers=numbers)))

    def objects_in(self, low: ArrayLike, high: ArrayLike, /) -> NDArray[np.uint32]:
        box = np.append(to_point(low, "low"), to_point(high, "high"))
        return _objects(_objects_in(self._handle, box.ctypes.data))

    def cast_ray(self, origins: ArrayLike, directions: ArrayLike, reach: float = np.inf) -> RayHits:
        rays = to_rays(origins, directions, reach)
        hits: RayHits = take(_cast_ray(self._handle, rays.ctypes.data, len(rays)))
        return hits
