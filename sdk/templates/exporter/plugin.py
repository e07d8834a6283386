"""An exporter: it turns content into the bytes of a file. The host does the writing."""

import numpy as np

import wayside


class MyPlugin(wayside.Plugin):
    def encode(self, host: wayside.PluginHost, request: wayside.Request) -> bytes:
        texture: wayside.Texture = request.input
        header = (
            f"P7\nWIDTH {texture.width}\nHEIGHT {texture.height}\nDEPTH 4\nMAXVAL 255\nTUPLTYPE RGB_ALPHA\nENDHDR\n"
        )

        # Channels are bytes, 16-bit numbers, or floats from 0 to 1.
        full = 1 if texture.pixels.dtype.kind == "f" else np.iinfo(texture.pixels.dtype).max
        pixels = np.rint(np.clip(texture.pixels / full, 0, 1) * 255).astype(np.uint8)
        return header.encode() + bytes(pixels)
