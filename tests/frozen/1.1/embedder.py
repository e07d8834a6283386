"""A Python program of release 1.1: embedder.py PLUGIN_FOLDER FILES_FOLDER"""

import sys
from pathlib import Path

import pytest

import wayside

FILES = Path(sys.argv[2])


class Flat(wayside.Plugin):
    manifest = 'format = 1\nid = "flat"\nversion = "1.0.0"\ngenerator = [{ name = "flat" }]'

    def generate(self, host, request):
        return wayside.Heightfield(heights=[[2, 2], [2, 2]], cell_size=(10, 10))


def check_plugins(host):
    gate = host.generate("gate")
    assert (gate["hinge"].tolist(), gate["hinge"].dtype, gate["name"]) == ([[1, 2, 3]], "float32", "North gate")
    assert [(each.severity, each.line, each.plugin) for each in gate.diagnostics] == [("warning", 3, "frozen-py")]
    assert host.encode(gate, "a.gate") == b"NORTH GATE"
    with pytest.raises(wayside.Error) as refused:
        host.encode(host.generate("fence"), "a.gate")
    assert refused.value.reason.line == 7
    flat = host.generate("flat", wayside.Heightfield)
    assert flat.ground_at((5, 5)).positions.tolist() == [[5, 2, 5]]
    assert flat.cast_ray((5, 9, 5), (0, -1, 0), reach=8).normals.tolist() == [[0, 1, 0]]


def check_line(host):
    world = host.load(FILES / "Railway/Route/line.csv", wayside.World, glow=0.5)
    (pole,) = host.traverse(world).objects
    assert (pole.mesh.positions[:, 1].max(), pole.materials[0].emissive[0]) == (5, 0.5)
    with wayside.Stream(host, world, viewing_distance=100) as stream:
        assert sum(len(mesh.triangles) for changes in stream.complete((0, 0, 0)) for mesh in changes.meshes) == 12
    with wayside.Follower(world.layer(wayside.Railway), track_position=40) as front:
        assert wayside.TrackEvent(position=50, kind="speed_limit", index=0, value=10) in front.move(20).events
        assert front.place(host.load(FILES / "train"), facing="backwards").track_positions[0] == 68


with wayside.Host(
    plugin_folders=[sys.argv[1], FILES.parent / "python-plugin"],
    linked_plugins=[Flat],
    user_plugins=False,
    configuration=FILES / "config.toml",
) as made:
    assert made.problems == []
    check_plugins(made)
    check_line(made)
