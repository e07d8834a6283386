import gc
import logging
import threading
import time
import weakref
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import wayside


class Endless(wayside.Plugin):
    manifest = 'format = 1\nid = "endless"\nversion = "1.0.0"\n[[generator]]\nname = "endless"'

    def generate(self, host, request):
        while True:
            host.progress(0.5, "waiting")
            time.sleep(0.005)


class Pack:
    """Files in a dict, which notes the threads that read them."""

    def __init__(self, files):
        self.files = files
        self.threads = set()

    def status(self, path):
        if path == "/":
            return wayside.FileStatus(is_folder=True)
        return wayside.FileStatus(len(self.files[path]), hash(self.files[path])) if path in self.files else None

    def list(self, folder):
        return [name[1:] for name in self.files]

    def read(self, path, offset, size):
        self.threads.add(threading.get_ident())
        if path == "/locked.csv":
            raise PermissionError("the pack is locked")
        time.sleep(0.001)
        return self.files[path][offset : offset + size]

    def write(self, path, data):
        self.files[path] = data


CUBE = b"CreateMeshBuilder\nCube, 1\n"


def test_a_result_has_its_diagnostics_and_report(host, box):
    box.write_text("CreateMeshBuilder\nCube, 1\nAddFace, 0, 1, 99\n")
    cube = host.load(box, trace=True)
    (problem,) = cube.diagnostics
    assert (problem.file, problem.line, problem.severity) == (str(box), 3, "error")
    assert str(problem).startswith(f"{box}:3: error: ")
    assert str(box) in cube.report.dependencies
    assert cube.report.trace.steps[-1].verdict == "answered"
    assert "99" in host.encode(cube, "a.json").decode()


def test_a_failure_is_an_exception_with_the_place(host, tmp_path):
    with pytest.raises(wayside.NotFoundError, match=r"gone\.csv"):
        host.load(tmp_path / "gone.csv")
    with pytest.raises(wayside.Error) as caught:
        host.load("cut.png", data=b"\x89PNG\r\n\x1a\n")
    assert caught.value.reason.plugin == "image"
    assert caught.value.diagnostics[-1].file.endswith("cut.png")
    with pytest.raises(wayside.InvalidError, match="'seed'"):
        host.generate("terrain", sed=1)


def test_keywords_become_parameters():
    class Echo(wayside.Plugin):
        manifest = """format = 1
            id = "echo"
            version = "1.0.0"
            generator = [{ name = "echo" }]
            [parameters]
            on = { type = "boolean" }
            count = { type = "integer" }
            rows = { type = "numbers", columns = 2 }
            names = { type = "texts" }
            kind = { type = "text" }
            ground = { type = "content", kind = "heightfield" }"""

        def generate(self, host, request):
            seen.update(request.parameters)
            return wayside.World()

    seen = {}
    grid = "ncols 2\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 10\n4 5\n"
    host = wayside.Host(linked_plugins=[Echo], files=Pack({"/a.asc": grid.encode()}))
    ground = {"source": "a.asc", "cell_size": [2, 3]}
    host.generate(
        "echo", on=True, count=np.int32(3), rows=[(1, 2)], names=["a"], ground=ground, parameters={"kind": "b"}
    )
    assert (seen["on"], seen["count"], seen["names"], seen["kind"]) == (True, 3, ["a"], "b")
    assert seen["rows"].tolist() == [[1, 2]]
    assert (seen["ground"].heights.tolist(), seen["ground"].cell_size) == ([[4, 5]], (2, 3))


def test_it_probes_describes_and_sees_files_as_plugins_do(host, box):
    assert host.probe(box, plugin="bve-object") == "bve-object"
    assert host.probe("a.unknown", data=b"?") is None
    assert host.describe(box)["triangles"] == 12
    assert host.find(box.with_name("BOX.csv")) == box
    assert host.read(box, 6, 4) == b"Mesh"
    (box.parent / "inner").mkdir()
    assert host.list(box.parent) == ["box.csv", "inner/"]


def test_it_reloads_what_has_changed(host, box):
    host.load(box)
    box.write_text("CreateMeshBuilder\nCube, 25\n")
    assert box in host.poll_changes()
    assert host.load(box).mesh.positions.max() == 25


def test_a_configuration_is_a_dict_or_a_file(box, tmp_path):
    host = wayside.Host(configuration={"limits": {"vertices": 4}, "plugins": {"glb": {"enabled": False}}})
    assert (host.limits["vertices"], host.plugins["glb"].enabled, host.problems) == (4, False, [])
    with pytest.raises(wayside.OverLimitError, match=r"limits\.vertices"):
        host.load(box)
    (tmp_path / "c.toml").write_text("[limits]\ndepth = 7")
    host.configure(tmp_path / "c.toml")
    assert host.limits["depth"] == 7
    assert host.plugins["terrain"].parameters["seed"]["type"] == "integer"


def test_callbacks_come_from_other_threads(caplog):
    pack = Pack({f"/{i}.csv": CUBE + b"Spin\n" for i in range(40)})
    with ThreadPoolExecutor(3) as executor, caplog.at_level(logging.INFO):
        host = wayside.Host(
            files=pack, executor=executor, log=logging.getLogger("w"), configuration={"limits": {"threads": 4}}
        )
        world = wayside.World(placements=[wayside.Placement(host.register_content(name)) for name in pack.files])
        assert len(host.traverse(world).objects) == 40
    assert len(pack.threads) > 1
    assert sum("Spin" in each.message for each in caplog.records) == 40


def test_the_embedders_files_take_exports_and_give_their_causes():
    pack = Pack({"/Cube.csv": CUBE, "/locked.csv": CUBE})
    host = wayside.Host(files=pack)
    assert host.save(host.load("cube.CSV"), "cube.glb") == []
    assert pack.files["/cube.glb"][:4] == b"glTF"
    with pytest.raises(wayside.Error, match="the pack is locked"):
        host.load("locked.csv")


def test_other_threads_run_during_a_call_and_may_cancel_it():
    cancellation = wayside.Cancellation()
    started = threading.Event()
    threading.Thread(target=lambda: started.wait() and cancellation.cancel()).start()
    with pytest.raises(wayside.CancelledError):
        wayside.Host(linked_plugins=[Endless]).generate(
            "endless", cancellation=cancellation, progress=lambda *_: started.set()
        )


def test_an_exception_in_progress_cancels_and_comes_out():
    with pytest.raises(ZeroDivisionError):
        wayside.Host(linked_plugins=[Endless]).generate("endless", progress=lambda fraction, stage: fraction / 0)


def test_ctrl_c_cancels_native_work_and_the_host_goes_on(program):
    said = program("""
        import os, signal, wayside
        seen = []
        def progress(fraction, stage):
            if not seen:
                os.kill(os.getpid(), signal.SIGINT)
            seen.append(fraction)
        host = wayside.Host()
        try:
            host.generate("terrain", width=8000, height=8000, progress=progress)
        except KeyboardInterrupt:
            print(max(seen) < 0.9, host.generate("terrain", width=8, height=8).width)
    """)
    assert said == "True 8\n"


def test_a_closed_host_says_so_and_what_it_gave_lives_on(box):
    with wayside.Host() as host:
        cube = host.load(box)
        session = host.open_session("tube", terrain=wayside.Heightfield(heights=np.zeros((8, 8))))
    with pytest.raises(ValueError, match="the Host is closed"):
        host.load(box)
    assert len(cube.mesh.triangles) == 12
    assert session.query(networks=True).pixels.shape == (8, 8, 4)


def test_closing_waits_for_no_call_and_breaks_none():
    host = wayside.Host(linked_plugins=[Endless])
    cancellation = wayside.Cancellation()

    def close_and_cancel(fraction, stage):
        host.close()
        cancellation.cancel()

    with pytest.raises(wayside.CancelledError):
        host.generate("endless", progress=close_and_cancel, cancellation=cancellation)


def test_no_record_is_left_alive(samples):
    host = wayside.Host(count_content=True, linked_plugins=[Endless])
    before = host.live_content
    gc.disable()
    try:
        world = host.load(samples / "railway/Route/valley.csv", cache=False)
        view = host.traverse(world, cache=False).objects[0].mesh.positions
        del world
        assert host.live_content > before
        del view
        assert host.live_content == before
    finally:
        gc.enable()


def test_a_host_in_a_cycle_with_its_callbacks_is_collected():
    pack = Pack({"/a.csv": CUBE})
    pack.host = wayside.Host(files=pack)
    pack.host.load("a.csv")
    alive = weakref.ref(pack)
    del pack
    gc.collect()
    assert alive() is None


def test_python_ends_cleanly_with_work_under_way(program):
    said = program("""
        import logging, wayside
        logging.basicConfig(level=logging.DEBUG, filename="/dev/null")
        host = wayside.Host(log=logging.getLogger())
        stream = wayside.Stream(host, host.load("sdk/samples/railway/Route/valley.csv"))
        print(stream.update((0, 0, 0)).pending_meshes > 0)
    """)
    assert said == "True\n"
