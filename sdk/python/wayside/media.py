"""Textures and sounds."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._draft import Draft, to_array
from ._fields import Array, Field, whole
from .content import Content
from .errors import InvalidError


class _Frames(Field[NDArray[Any]]):
    def read(self, content: Content) -> NDArray[Any]:
        pixels: NDArray[Any] = content["pixels"]
        return pixels.reshape(-1, content["height"][0], content["width"][0], 4)

    def store(self, draft: Draft, value: Any) -> None:
        given = np.asarray(value)
        dtype = np.float32 if given.dtype.kind == "f" else np.uint16 if given.dtype == np.uint16 else np.uint8
        if given.ndim != 4 or given.shape[3] != 4:
            raise InvalidError(f"a picture needs the shape (height, width, 4), and this one has {given.shape[1:]}")
        draft.numbers("pixels", to_array(given, dtype, self.name))
        Texture.height.write(draft, given.shape[1])
        Texture.width.write(draft, given.shape[2])


class _Pixels(_Frames):
    def read(self, content: Content) -> NDArray[Any]:
        first: NDArray[Any] = super().read(content)[0]
        return first

    def store(self, draft: Draft, value: Any) -> None:
        super().store(draft, np.asarray(value)[np.newaxis])
        draft.remove("durations")
        draft.remove("plays")


class Texture(Content, type_name="texture"):
    """Red, green, blue and alpha, as sRGB with straight alpha. Channels are uint8, uint16, or float32 from 0 to 1."""

    width = whole()
    height = whole()
    #: The first frame, of shape (height, width, 4), from the top. Giving it makes a still picture.
    pixels = _Pixels()
    #: All frames, of shape (frames, height, width, 4).
    frames = _Frames()
    #: Seconds for which each frame shows. Empty for a still picture.
    durations = Array(np.float32)
    #: How many times the frames play. 0 is for ever.
    plays = whole()

    def _summary(self) -> str:
        frames = f", {len(self.frames)} frames" if len(self.frames) > 1 else ""
        return f"{self.width} x {self.height}, {self.pixels.dtype}{frames}"


class _Samples(Field[NDArray[np.float32]]):
    def read(self, content: Content) -> NDArray[np.float32]:
        samples: NDArray[np.float32] = content["samples"]
        return samples.reshape(-1, content["channels"][0])

    def store(self, draft: Draft, value: Any) -> None:
        samples = to_array(value, np.float32, self.name)
        draft.numbers(self.name, samples.ravel())
        Sound.channels.write(draft, samples.shape[1] if samples.ndim > 1 else 1)


class Sound(Content, type_name="sound"):
    channels = whole()
    #: Frames in a second.
    rate = whole()
    #: From -1 to 1, of shape (frames, channels).
    samples = _Samples()

    def _summary(self) -> str:
        return f"{len(self.samples) / self.rate:.2f} s, {self.channels} x {self.rate} Hz"
