import wayside


class NightWindows(wayside.Plugin):
    def load(self, host: wayside.PluginHost, request: wayside.Request) -> wayside.Object:
        loaded: wayside.Object = host.load_next(request)
        return loaded.replace(materials=[each.replace(emissive=(1, 0.9, 0.6)) for each in loaded.materials])
