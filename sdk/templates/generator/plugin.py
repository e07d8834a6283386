"""A generator: it makes content from its parameters alone."""

import wayside


class MyPlugin(wayside.Plugin):
    def generate(self, host: wayside.PluginHost, request: wayside.Request) -> wayside.Object:
        # The host has checked the parameter against the manifest, or filled in its default.
        height = request.parameters["height"]

        # Y is up, and a triangle's front is the side from which its corners run anticlockwise.
        mesh = wayside.Mesh(
            positions=[(-1, 0, -1), (-1, 0, 1), (1, 0, 1), (1, 0, -1), (0, height, 0)],
            triangles=[(0, 1, 4), (1, 2, 4), (2, 3, 4), (3, 0, 4), (0, 2, 1), (0, 3, 2)],
        )
        return wayside.Object(mesh=mesh, materials=[wayside.Material(color=(0.9, 0.8, 0.5))])
