"""The portable package and its programs, as a user of Windows meets them."""

import contextlib
import json
import os
import pty
import re
import shutil
import subprocess
import time
from pathlib import Path

import pytest
from conftest import ROOT, windows_path

SYSTEM_DLLS = {"advapi32", "gdi32", "kernel32", "msvcrt", "psapi", "shell32", "shlwapi", "user32"}


def triangles(report):
    return json.loads(report)["summary"]["triangles"]


def wait_for(condition):
    for _ in range(1200):
        if found := condition():
            return found
        time.sleep(0.1)
    pytest.fail("it never happened")


@pytest.fixture
def drive_c(wine):
    return Path(wine("winepath", "-u", "C:\\").strip())


def test_the_package_holds_every_dll_that_it_needs(portable):
    own = {file.stem for file in (portable / "bin").glob("*.dll")}
    for file in (*portable.rglob("*.dll"), *portable.rglob("*.exe")):
        headers = subprocess.check_output(["x86_64-w64-mingw32-objdump", "-p", file], text=True)
        needed = set(re.findall(r"dll name: (\S+)\.dll", headers.lower()))
        assert "kernel32" in needed
        assert needed <= own | SYSTEM_DLLS, file


def test_each_library_has_its_licence_and_version(portable):
    versions = dict(re.findall(r"^(\S+): \S+ (\d\S*)", (portable / "licences/VERSIONS.txt").read_text(), re.M))
    named = re.findall(r"^(?:library|packaged) (\S+)", (ROOT / "sdk/windows/build-libraries").read_text(), re.M)
    assert set(versions) == set(named)
    for name in named:
        assert "copyright" in (portable / f"licences/{name}.txt").read_text().lower()


def test_every_bundled_plugin_but_assimp_can_be_used(windows):
    plugins = [json.loads(line) for line in windows("plugins", "--json").splitlines()]
    assert {each["id"] for each in plugins} == {
        manifest.parent.name for manifest in (ROOT / "plugins").glob("*/plugin.toml")
    } - {"assimp"}
    assert "cannot be used" not in windows("plugins")


def test_what_is_left_out_says_so(windows, tmp_path):
    (tmp_path / "a.stl").write_text("solid a\nendsolid a\n")
    (tmp_path / "a.xyz").write_text("0 0 1\n")
    (tmp_path / "a.pdf").write_text("%PDF-1.4\n")
    assert "convert the model to glTF or OBJ" in windows("inspect", "a.stl", status=1)
    assert "has no GDAL" in windows("inspect", "a.xyz", status=1)
    assert "this seems to be PDF document" in windows("inspect", "a.pdf", status=1)


@pytest.mark.parametrize("options", [[], ["--isolate", "all"]])
def test_a_path_may_be_long_and_in_any_script(windows, linux, samples, tmp_path, options):
    folder = tmp_path.joinpath(*["Путь 路線 🚂 " + "x" * 80] * 3)
    shutil.copytree(samples / "hut", folder)
    assert len(str(folder)) > 260
    windows("convert", windows_path(folder / "HUT.B3D"), "-o", windows_path(folder / "小屋.glb"), *options)
    assert triangles(linux("inspect", "--json", folder / "小屋.glb")) == triangles(
        linux("inspect", "--json", samples / "hut/hut.b3d")
    )


def test_a_route_loads_from_a_share(windows, samples, drive_c, tmp_path):
    # To Wine, this link is the share. Nothing goes over a network.
    share = drive_c.parent / "unc/wayside-test/add-ons"
    share.parent.mkdir(parents=True, exist_ok=True)
    share.unlink(missing_ok=True)
    share.symlink_to(tmp_path)
    shutil.copytree(samples / "railway", tmp_path / "Railway")
    top = r"\\wayside-test\add-ons"
    assert windows("convert", top + r"\Railway\Route\valley.csv", "-o", top + r"\valley.json") == ""
    sources = {each["object"] for each in json.loads((tmp_path / "valley.json").read_bytes())["placements"]}
    assert "//wayside-test/add-ons/Railway/Object/fir.csv" in sources


def test_the_command_expands_wildcards_itself(windows, samples, tmp_path):
    for name in ("a.b3d", "駅.b3d"):
        shutil.copy(samples / "hut/hut.b3d", tmp_path / name)
    assert {json.loads(line)["file"] for line in windows("inspect", "--json", "*.b3d").splitlines()} == {
        "a.b3d",
        "駅.b3d",
    }


def test_a_console_shows_any_script(windows):
    screen, terminal = pty.openpty()
    with windows.start("inspect", "Путь.b3d", stdin=terminal, stdout=terminal, stderr=terminal) as process:
        shown = b""
        os.set_blocking(screen, False)

        def has_shown():
            nonlocal shown
            with contextlib.suppress(BlockingIOError):
                shown += os.read(screen, 4096)
            return "Путь.b3d".encode() in shown

        wait_for(has_shown)
        assert process.wait(timeout=60) == 1


def test_the_viewer_says_what_to_do(wine, portable):
    assert "drop its file on this program" in wine(portable / "bin/wayside-viewer.exe", status=2)


def test_the_viewer_opens_a_file_that_is_dropped_on_it(wine, portable, samples):
    def xdotool(*words):
        return subprocess.run(["xdotool", *words], capture_output=True, text=True, check=False).stdout.split()

    # Explorer gives the file's whole path as the only argument.
    with wine.start(portable / "bin/wayside-viewer.exe", windows_path(samples / "hut/hut.b3d")) as viewer:
        try:
            window = wait_for(lambda: xdotool("search", "--onlyvisible", "--name", "hut.b3d"))[0]
            wait_for(lambda: xdotool("windowfocus", window, "key", "Escape") or viewer.poll() is not None)
        finally:
            viewer.kill()
    assert viewer.returncode == 0


def test_the_configuration_is_in_the_users_application_data(windows, wine, samples):
    folder = Path(wine("winepath", "-u", wine("cmd", "/c", "echo %APPDATA%").strip()).strip()) / "Wayside"
    folder.mkdir(exist_ok=True)
    try:
        (folder / "config.toml").write_text("format = 1\r\n[plugins.bve-object]\r\nenabled = false\r\n")
        assert "bve-object 1" in re.search(r".*\(disabled\)", windows("plugins", "bve-object"))[0]
    finally:
        (folder / "config.toml").unlink()
