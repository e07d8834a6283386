"""A Python plugin of release 1.1. The package in ../files holds this folder."""

import wayside


class Frozen(wayside.Plugin):
    def load(self, host, request):
        loaded = host.load_next(request)
        glow = (request.parameters["glow"], 0, 0)
        return loaded.replace(materials=[each.replace(emissive=glow) for each in loaded.materials])

    def generate(self, host, request):
        host.progress(0.5, "hanging")
        host.check_limit("vertices", 1, "hinges")
        host.report("it creaks", line=3)
        return wayside.Content("gate", hinge=[(1, 2, 3)], name=host.read(request.parameters["label"]).decode())

    def encode(self, host, request):
        if request.input.type != "gate":
            raise wayside.Error("this is no gate", line=7)
        return request.input["name"].upper().encode()
