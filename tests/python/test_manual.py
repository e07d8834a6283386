"""The code that the manual shows."""

import shutil
from pathlib import Path

import numpy as np
import pytest

import wayside


@pytest.fixture(autouse=True)
def _in_a_copy_of_the_samples(samples, tmp_path, monkeypatch):
    shutil.copytree(samples, tmp_path / "sdk/samples")
    monkeypatch.chdir(tmp_path)


def test_loading(capsys):
    with wayside.Host() as host:
        hut = host.load("sdk/samples/hut/hut.b3d")
        print(hut, hut.mesh.triangles.shape, hut.report.plugin)
        for problem in hut.diagnostics:
            print(problem)
        host.save(hut, "hut.glb")

    assert capsys.readouterr().out.startswith("<Object: ")
    assert Path("hut.glb").read_bytes()[:4] == b"glTF"


def test_parameters_and_errors(host, capsys):
    hills = host.generate("terrain", wayside.Heightfield, seed=7, width=129, height=129)
    heights = hills.ground_at([(10, 20), (30, 40)]).positions[:, 1]
    try:
        host.load("no-such-file.csv")
    except wayside.NotFoundError as error:
        print(error.reason.message)

    assert np.isfinite(heights).all()
    assert capsys.readouterr().out


def test_on_the_line(host):
    railway = host.load("sdk/samples/railway/Route/valley.csv").layer(wayside.Railway)
    train = host.load(railway.service.train)

    front = wayside.Follower(railway, 110)
    signalling = wayside.Signalling(railway, len(train.cars))
    step = front.move(80)
    limits = [event.value for event in step.events if event.kind == "speed_limit"]
    bodies = front.place(train).bodies
    aspects = signalling.aspects(step.track_position, step.track_position - 33, time=9 * 3600).aspects

    assert limits == [pytest.approx(70 / 3.6)]
    assert bodies.shape == (2, 4, 3)
    assert aspects.tolist() == [4, 0, 4, 2]


def test_making(host):
    mesh = wayside.Mesh(positions=[(0, 0, 0), (1, 0, 0), (0, 1, 0)], triangles=[(0, 1, 2)])
    sail = wayside.Object(mesh=mesh, materials=[wayside.Material(color=(1, 0, 0), two_sided=True)])
    taller = sail.replace(mesh=mesh.replace(positions=mesh.positions * (1, 3, 1)))
    fleet = wayside.World(placements=[wayside.Placement(taller, origin=(x, 0, 0)) for x in range(0, 50, 10)])

    assert len(host.traverse(fleet).placements) == 5
    assert taller.mesh.positions.max() == 3


def test_a_class_in_process():
    class Flat(wayside.Plugin):
        manifest = """
            format = 1
            id = "flat"
            version = "1.0.0"
            generator = [{ name = "flat", kind = "heightfield" }]
        """

        def generate(self, host, request):
            return wayside.Heightfield(heights=np.zeros((64, 64)), cell_size=(10, 10))

    ground = wayside.Host(linked_plugins=[Flat]).generate("flat")

    assert ground.width == 64
