"""Objects, with their meshes and materials."""

from typing import Any, Literal

import numpy as np

from ._draft import Draft
from ._fields import Array, Children, Choice, Field, Text, Value, Vector
from .content import Content, count_of
from .world import Link, Placed

Wrap = Literal["repeat", "clamp", "mirror"]
Blend = Literal["normal", "additive", "opaque"]


class Mesh(Content, type_name="mesh"):
    """Vertices, and triangles over them. Y is up, and a front is the side from which corners run anticlockwise."""

    positions = Array(np.float32, 3)
    normals = Array(np.float32, 3)
    uvs = Array(np.float32, 2)
    light_uvs = Array(np.float32, 2)
    colors = Array(np.float32, 4)
    triangles = Array(np.uint32, 3)
    #: Runs of triangles: first, count, material, and 1 for flat shading. By default all are one run of material 0.
    surfaces = Array(np.uint32, 4)

    def _complete(self, draft: Draft) -> None:
        Mesh.positions.fill_in(draft, [])
        Mesh.triangles.fill_in(draft, [])
        count = draft.arrays["triangles"].count
        Mesh.surfaces.fill_in(draft, [(0, count, 0, 0)] if count else [])

    def _summary(self) -> str:
        return f"{count_of(self.positions, 'vertex', 'vertices')}, {count_of(self.triangles, 'triangle')}"


class _Color(Value[Vector]):
    """Red, green, blue and alpha from 0 to 1, as sRGB. Alpha may be left out."""

    def store(self, draft: Draft, value: Any) -> None:
        super().store(draft, (*value, 1) if len(value) == 3 else value)


class Material(Content, type_name="material"):
    """How a surface looks. Its textures are references; a new material takes a Texture too."""

    name = Text()
    color = _Color(np.float32, (1.0, 1.0, 1.0, 1.0), 4)
    emissive = _Color(np.float32, (0.0, 0.0, 0.0, 1.0), 4)
    #: The distance at which it has half faded in, and the exponent.
    glow: Value[Vector] = Value(np.float32, (0.0, 0.0), 2)
    texture = Link()
    night_texture = Link()
    light_map = Link()
    wrap_u = Choice[Wrap](("repeat", "clamp", "mirror"), "modes", 0, 6)
    wrap_v = Choice[Wrap](("repeat", "clamp", "mirror"), "modes", 1, 6)
    blend = Choice[Blend](("normal", "additive", "opaque"), "modes", 2, 6)
    two_sided = Choice((False, True), "modes", 3, 6)
    cross_fade = Choice((False, True), "modes", 4, 6)
    draw_order = Choice[int]((), "modes", 5, 6)

    def _summary(self) -> str:
        color = "#" + "".join(f"{round(255 * channel):02x}" for channel in self.color)
        return " ".join(part for part in (self.name, color, self.texture.source if self.texture else "") if part)


class _ObjectMesh(Field[Mesh]):
    def read(self, content: Content) -> Mesh:
        return content.child("mesh") or Mesh()

    def store(self, draft: Draft, value: Any) -> None:
        Children[Mesh]("mesh").store(draft, [value])


class Object(Content, type_name="object"):
    """A mesh and its materials. An animated object has its rest pose here, and an `Animator` plays it."""

    #: Empty for an object with no faces.
    mesh = _ObjectMesh()
    #: By default one, plain and white.
    materials = Children[Material]("material")
    placements = Placed()

    def _complete(self, draft: Draft) -> None:
        if "mesh" in draft.children and "material" not in draft.children:
            draft.children["material"] = [Material()]

    def _summary(self) -> str:
        return f"{count_of(self.mesh.triangles, 'triangle')}, {count_of(self.materials, 'material')}"
