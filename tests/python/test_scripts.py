"""Plugins that are a manifest and a script."""

import json
import os
import sys

import pytest

import wayside

LOADER = '[[loader]]\nkind = "object"\nextensions = ["thing"]\n'
GENERATOR = '[[generator]]\nname = "mine"\n'
OVERRIDE = '[[loader]]\nkind = "object"\nextensions = ["csv"]\noverride = true\npriority = '
TINT = """
    class Tint(wayside.Plugin):
        def load(self, host, request):
            loaded = host.load_next(request)
            return loaded.replace(materials=[each.replace(name=each.name + "{}") for each in loaded.materials])
"""
POLES = """
    [[generator]]
    name = "mine"
    [parameters.last]
    type = "integer"
    default = 1
    [types.poles.arrays]
    feet = { scalar = "f32", width = 3, required = true, space = "point" }
    wires = { scalar = "u32", width = 2, indexes = "feet", space = "line" }
"""


@pytest.fixture
def scripted(tmp_path):
    return lambda **options: wayside.Host(plugin_folders=tmp_path / "plugins", **options)


def test_the_example_lights_the_objects_that_a_native_route_places(samples):
    host = wayside.Host(plugin_folders="sdk/examples/night-windows")
    instances = host.traverse(host.load(samples / "railway/Route/valley.csv"))
    fir = next(each.content for each in instances.placements.references if each.source.endswith("fir.csv"))
    assert fir.materials[0].emissive == pytest.approx((1, 0.9, 0.6, 1))


def test_scripts_classes_and_native_plugins_chain_by_priority(script, scripted, box):
    class Between(wayside.Plugin):
        manifest = f'format = 1\nid = "between"\nversion = "1.0.0"\n{OVERRIDE}160'

        def load(self, host, request):
            loaded = host.load_next(request)
            return loaded.replace(materials=[each.replace(name=each.name + "b") for each in loaded.materials])

    script(OVERRIDE + "150", TINT.format("a"), "low")
    script(OVERRIDE + "400", TINT.format("c"), "high")
    assert scripted(linked_plugins=[Between]).load(box).materials[0].name == "abc"
    swapped = scripted(configuration={"plugins": {"low": {"priority": 500}}})
    assert swapped.load(box).materials[0].name == "ca"


def test_a_native_plugin_loads_through_a_script(script, scripted, box):
    script(
        LOADER,
        """
        class Things(wayside.Plugin):
            def probe(self, host, request):
                return host.read(request.source, 0, 1) == b"@"
            def describe(self, host, request):
                return {"triangles": -1}
            def load(self, host, request):
                host.report("it is only a pointer", line=1)
                return host.load(host.read(request.source, 1).decode(), kind="object")
        """,
    )
    box.with_name("a.thing").write_text("@BOX.csv")
    box.with_name("b.thing").write_text("no")
    box.with_name("a.animated").write_text("[Object]\nStates = a.thing\n")
    host = scripted()
    assert len(host.load(box.with_name("a.animated")).mesh.triangles) == 12
    assert [(each.line, each.plugin) for each in host.load(box.with_name("a.thing")).diagnostics] == [(1, "mine")]
    assert host.describe(box.with_name("a.thing")) == {"triangles": -1}
    assert host.probe(box.with_name("b.thing")) is None


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("1 / 0", "ZeroDivisionError: division by zero"),
        ("import json; json.loads('{')", "JSONDecodeError"),
        ("raise SystemExit(3)", "SystemExit"),
        ("wayside.Mesh(positions=[(0, 0)])", "rows of 3"),
        ("wayside.Mesh(triangles=[(0, 1, 2)])", "invalid content"),
    ],
)
def test_an_exception_fails_one_request_with_the_scripts_line(script, scripted, line, words):
    code = f"""
        class Mine(wayside.Plugin):
            def load(self, host, request):
                if "bad" in request.source:
                    {line}
                return wayside.Object()
        """
    path = script(LOADER, code)
    host = scripted()
    with pytest.raises(wayside.Error, match=words) as caught:
        host.load("bad.thing", data=b"x")
    assert (caught.value.reason.file, caught.value.reason.line) == (str(path), 5)
    assert "bad.thing" in caught.value.reason.message
    assert caught.value.report.fault == "exception"
    assert host.load("good.thing", data=b"x").type == "object"


@pytest.mark.parametrize(
    ("code", "line", "words"),
    [
        ("\nclass Mine(wayside.Plugin)\n", 2, "SyntaxError"),
        ("\n\nimport no_such_module\n", 3, "no_such_module"),
        ("\n", 0, "one class that derives from wayside.Plugin, and it has 0"),
        ("\nclass Mine(wayside.Plugin): pass\n", 0, "Mine has no method `generate`"),
    ],
)
def test_a_script_that_cannot_be_used_says_why_everywhere(script, scripted, command, code, line, words):
    path = script(GENERATOR, code)
    with pytest.raises(wayside.Error, match=words) as caught:
        scripted().generate("mine")
    assert (caught.value.reason.file, caught.value.reason.line) == (str(path), line)
    assert caught.value.report.fault == "unusable"
    assert words in command("validate", "plugins/mine", status=1)
    assert words in command("plugins", "mine", "--plugins", "plugins")


@pytest.mark.parametrize(
    ("body", "error", "words"),
    [
        ("return None", wayside.Error, "`generate` must return content"),
        ("import os; os.abort()", wayside.Error, "crashed"),
        ("import time; time.sleep(60)", wayside.OverLimitError, "no answer in 5"),
        ("host.read('gone.txt')", wayside.NotFoundError, "gone.txt"),
        ("host.check_limit('samples', 2**40, 'pixels')", wayside.OverLimitError, "limits.samples"),
        ("raise wayside.Error('no good', file='a.txt', line=4)", wayside.Error, "a.txt:4: error: no good$"),
    ],
)
def test_other_ways_to_fail(script, scripted, body, error, words):
    script(GENERATOR, f"\nclass Mine(wayside.Plugin):\n    def generate(self, host, request):\n        {body}\n")
    with pytest.raises(error, match=words):
        scripted(configuration={"limits": {"worker_seconds": 5 if "sleep" in body else 100}}).generate("mine")


def test_a_host_that_is_kept_past_its_call_is_refused():
    class Keeper(wayside.Plugin):
        manifest = f'format = 1\nid = "keeper"\nversion = "1.0.0"\n{GENERATOR}'

        def generate(self, host, request):
            kept.append(host)
            return wayside.World()

    kept = []
    wayside.Host(linked_plugins=[Keeper]).generate("mine")
    with pytest.raises(RuntimeError, match="has returned"):
        kept[0].read("a")


def test_a_saved_script_serves_the_next_request(script, scripted, box):
    path = script(OVERRIDE + "400", TINT.format("a"))
    host = scripted()
    assert host.load(box).materials[0].name == "a"
    script("", TINT.format("b"))
    assert host.poll_changes() == [path]
    assert host.load(box).materials[0].name == "b"
    script("", "\noops(")
    host.poll_changes()
    with pytest.raises(wayside.Error, match="SyntaxError"):
        host.load(box)
    script("", TINT.format("c"))
    host.poll_changes()
    assert host.load(box).materials[0].name == "c"


def test_a_declared_type_is_converted_validated_and_exported(script, scripted):
    script(
        POLES,
        """
        class Poles(wayside.Plugin):
            def generate(self, host, request):
                layer = wayside.Content("poles", feet=[(0, 0, 0), (30, 0, 0)], wires=[(0, request.parameters["last"])])
                return wayside.World(layers=[layer])
        """,
    )
    host = scripted()
    world = host.generate("mine")
    assert world.layer("poles")["feet"].dtype == "float32"
    assert json.loads(host.encode(world, "a.json"))["summary"]["poles.feet"] == 2
    with pytest.raises(wayside.Error, match="'wires'"):
        host.generate("mine", last=2)
    with pytest.raises(wayside.InvalidError, match="'wires'"):
        host.encode(world.replace(layers=[world.layer("poles").replace(wires=[(0, 7)])]), "a.svg")


def test_what_a_script_prints_stays_out_of_the_output(script, command, box):
    script(OVERRIDE + "400", "\nprint('hello')" + TINT.replace("\n    ", "\n").format("a"))
    said = command("inspect", "box.csv", "--plugins", "plugins", "--json")
    assert json.loads(said.removesuffix("hello\n"))["plugin"] == "mine"


def test_what_a_script_writes_past_python_stays_out_of_the_output_too(script, command, box):
    script(OVERRIDE + "400", "\nimport os\nos.write(1, b'hello')" + TINT.replace("\n    ", "\n").format("a"))
    said = command("inspect", "box.csv", "--plugins", "plugins", "--json")
    assert json.loads(said.removesuffix("hello"))["plugin"] == "mine"


@pytest.mark.skipif(not hasattr(os, "fork"), reason="the system has no fork")
def test_a_script_that_forks_and_dies_is_noticed_and_leaves_no_process(script, command):
    code = """
        import os, time

        class Forks(wayside.Plugin):
            def generate(self, host, request):
                if os.fork() == 0:
                    time.sleep(20)
                    os.write(2, b"still here")
                os._exit(7)
    """
    script(GENERATOR, code)
    said = command("generate", "mine", "-o", "x.json", "--plugins", "plugins", status=1)
    assert "ended its process with exit status 7" in said
    assert "still here" not in said


def test_with_no_python_the_plugin_says_so_and_the_others_work(script, command, box, tmp_path):
    script(OVERRIDE + "400", TINT.format("a"))
    said = command("convert", "box.csv", "-o", "box.glb", "--plugins", "plugins", env={"PATH": str(tmp_path)})
    assert "'mine' is written in Python, but there is no 'python3' on the PATH" in said
    assert (tmp_path / "box.glb").read_bytes()[:4] == b"glTF"


def test_a_python_without_numpy_gives_way_to_the_next_or_says_so(script, command, box, tmp_path):
    script(OVERRIDE + "400", TINT.format("a"))
    for name, flags in (("bare", "-S"), ("full", "")):
        (tmp_path / name).mkdir()
        (tmp_path / name / "python3").write_text(f'#!/bin/sh\nexec {sys.executable} {flags} "$@"\n')
        (tmp_path / name / "python3").chmod(0o755)
    words = ("inspect", "box.csv", "--plugins", "plugins")
    assert "with NumPy" in command(*words, status=1, env={"PATH": f"{tmp_path}/bare"})
    assert "mine" in command(*words, env={"PATH": f"{tmp_path}/bare{os.pathsep}{tmp_path}/full"})


@pytest.mark.parametrize("template", ["loader", "override", "generator", "exporter"])
def test_a_new_plugin_is_validated_packed_and_installed(command, tmp_path, template):
    command("new", "fresh", "--template", template, "--lang", "python")
    assert sorted(each.name for each in (tmp_path / "fresh").iterdir()) == ["plugin.py", "plugin.toml"]
    if template == "loader":
        (tmp_path / "fresh/samples").mkdir()
        (tmp_path / "fresh/samples/a.pix").write_text("#.\n.#\n")
    assert "determinism: passed" in command("validate", "fresh")
    assert command("pack", "fresh", "-o", "fresh.zip").startswith("Packed")
    assert command("install", "fresh.zip").startswith("Installed")

    host = wayside.Host()
    if template == "loader":
        assert host.load("a.pix", data=b"\xef\xbb\xbf#.\r\n").pixels.tolist() == [[[0, 0, 0, 255], [255] * 4]]
    elif template == "override":
        assert host.load("a.csv", data=b"CreateMeshBuilder\nCube, 1", glow=0.25).materials[0].emissive[0] == 0.25
    elif template == "generator":
        assert host.generate("fresh", height=4).mesh.positions[:, 1].max() == 4
    else:
        assert host.encode(wayside.Texture(pixels=[[(1.0, 0, 0.2, 1)]]), "a.pam").endswith(b"ENDHDR\n\xff\x00\x33\xff")


def test_a_plugin_that_only_declares_types_is_packed_too(command, tmp_path):
    (tmp_path / "poles").mkdir()
    manifest = 'format = 1\nid = "poles"\nversion = "1.0.0"\n' + POLES[POLES.index("[types") :]
    (tmp_path / "poles/plugin.toml").write_text(manifest)
    command("pack", "poles", "-o", "poles.zip")
    command("install", "poles.zip")
    assert "poles" in wayside.Host().plugins
