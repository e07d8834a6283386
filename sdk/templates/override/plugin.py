"""An override: it outranks the default loader, lets that do the work, and changes the result."""

import wayside


class MyPlugin(wayside.Plugin):
    def load(self, host: wayside.PluginHost, request: wayside.Request) -> wayside.Object:
        loaded: wayside.Object = host.load_next(request)
        glow = request.parameters["glow"]
        return loaded.replace(materials=[each.replace(emissive=(glow, glow, glow)) for each in loaded.materials])
