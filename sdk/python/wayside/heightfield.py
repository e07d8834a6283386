"""Ground that is sampled on a grid."""

from ctypes import c_uint64, c_void_p
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native as native
from ._draft import Draft, to_array, to_rows
from ._fields import Array, Field, optional_number, vector, whole
from .content import Content, take
from .errors import InvalidError
from .scene import to_rays

_ground_at = native.function("heightfield_ground_at", c_void_p, c_void_p, c_uint64)
_cast_ray = native.function("heightfield_cast_ray", c_void_p, c_void_p, c_uint64)


class GroundPoints(Content, type_name="heightfield.points"):
    """Points on a heightfield. They are NaN where there is no ground."""

    positions = Array(np.float64, 3)
    normals = Array(np.float64, 3)


class _Heights(Field[NDArray[np.float32]]):
    def read(self, content: Content) -> NDArray[np.float32]:
        heights: NDArray[np.float32] = content["heights"]
        return heights.reshape(-1, content["width"][0])

    def store(self, draft: Draft, value: Any) -> None:
        heights = to_array(value, np.float32, self.name)
        if heights.ndim != 2:
            raise InvalidError(f"'heights' needs the shape (rows, columns), and has {heights.shape}")
        draft.numbers(self.name, heights.ravel())
        Heightfield.height.write(draft, heights.shape[0])
        Heightfield.width.write(draft, heights.shape[1])


class Heightfield(Content, type_name="heightfield"):
    """Row 0 is north. Columns run along +X, and rows along +Z."""

    width = whole()
    height = whole()
    #: In metres, of shape (height, width). NaN is no-data.
    heights = _Heights()
    #: Metres between columns, and between rows. By default 1.
    cell_size = vector(2)
    #: The X and Z of the first sample.
    origin = vector(2)
    sea_level = optional_number()

    def _complete(self, draft: Draft) -> None:
        Heightfield.cell_size.fill_in(draft, (1, 1))
        Heightfield.origin.fill_in(draft, (0, 0))

    def ground_at(self, places: ArrayLike) -> GroundPoints:
        """The point on the drawn triangles at one pair of x and z, or at each of a list."""
        rows = to_rows(places, np.float64, 2, "places")
        found: GroundPoints = take(_ground_at(self, rows.ctypes.data, len(rows)))
        return found

    def cast_ray(self, origins: ArrayLike, directions: ArrayLike, reach: float = np.inf) -> GroundPoints:
        """Where each ray first meets the ground, within `reach` metres."""
        rays = to_rays(origins, directions, reach)
        found: GroundPoints = take(_cast_ray(self, rays.ctypes.data, len(rays)))
        return found

    def _summary(self) -> str:
        return f"{self.width} x {self.height}, cells of {self.cell_size[0]:g} x {self.cell_size[1]:g} m"
