"""Building against the portable package: plugins, embedders, and the Python package."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from conftest import ROOT, windows_path

HERE = Path(__file__).resolve().parent
MINGW = "x86_64-w64-mingw32-"


def run(*words, **options):
    done = subprocess.run(list(map(str, words)), capture_output=True, text=True, check=False, **options)
    assert done.returncode == 0, (done.stdout + done.stderr)[-4000:]


def build_for_msvc(source, output, portable, *linking):
    """No C runtime can be had for this target, so the sources use none."""
    flags = ["--target=x86_64-pc-windows-msvc", "-ffreestanding", "-std=c99", "-Wall", "-Werror", "-O1"]
    run("clang", *flags, "-I", portable / "include", "-c", HERE / "msvc" / source, "-o", f"{output}.obj")
    run("lld-link", "/nodefaultlib", f"/out:{output}", f"{output}.obj", *linking)


def test_public_headers_compile_after_windows_h(portable, tmp_path):
    headers = sorted(file.relative_to(portable / "include") for file in portable.glob("include/wayside/**/*.h*"))
    assert len(headers) > 50
    # libstdc++ takes min and max away again, so it comes first, and they are defined as Microsoft's header does it.
    lines = ["#include <bits/stdc++.h>", "#include <windows.h>", "#include <rpcndr.h>", "#undef small"]
    lines += ["#define min(a, b) (((a) < (b)) ? (a) : (b))", "#define max(a, b) (((a) > (b)) ? (a) : (b))"]
    lines += ["#define small char", *(f"#include <{each}>" for each in headers)]
    (tmp_path / "all.cpp").write_text("\n".join(lines) + "\n")
    flags = ["-std=c++20", "-pedantic-errors", "-fsyntax-only", "-DUNICODE", "-DWAYSIDE_SEPARATE_GLUE"]
    run(MINGW + "g++-posix", *flags, "-I", portable / "include", tmp_path / "all.cpp")


def test_public_headers_use_no_extension_that_msvc_lacks(portable):
    extensions = re.compile(
        r"__attribute__|__builtin_|__int128|__restrict__|__typeof__|__PRETTY|\[\[gnu::|\bssize_t\b|\bM_PI\b"
        r"|#include <(unistd\.h|sys/|bits/)"
    )
    found = {file.name for file in portable.glob("include/wayside/**/*.h*") if extensions.search(file.read_text())}
    assert found == {"export.h"}, "only that one chooses by compiler"


def test_a_plugin_for_msvc_chains_with_a_bundled_one(windows, portable, samples, tmp_path):
    (tmp_path / "counter").mkdir()
    shutil.copy(HERE / "msvc/plugin.toml", tmp_path / "counter")
    build_for_msvc("plugin.c", tmp_path / "counter/counter.dll", portable, "/dll", "/noentry")
    hut = samples / "hut/hut.b3d"
    plain = json.loads(windows("inspect", "--json", hut))
    for options in ([], ["--isolate", "counter"]):
        report = json.loads(windows("inspect", "--json", "--plugins", "counter", hut, *options))
        assert (report["plugin"], report["summary"]) == ("counter", plain["summary"])
        assert [each["message"] for each in report["diagnostics"]] == ["*****"]  # Two textures and three colours.
    assert "bve-object" in windows("explain", "--plugins", "counter", hut)


def test_a_program_for_msvc_embeds_the_host_through_the_c_api(wine, portable, samples, tmp_path):
    libraries = [portable / "lib/wayside.lib", "/usr/x86_64-w64-mingw32/lib/libkernel32.a"]
    program = portable / "bin/embedder.exe"
    build_for_msvc("embedder.c", tmp_path / program.name, portable, "/entry:start", "/subsystem:console", *libraries)
    shutil.copy(tmp_path / program.name, program)
    try:
        wine(program, status=2)
        shutil.copytree(samples / "hut", tmp_path / "hut")
        wine(program)
    finally:
        program.unlink()


def test_one_package_holds_a_plugins_builds_for_both_systems(windows, linux, portable, samples, tmp_path):
    windows("new", "glow", "--template", "override", "--lang", "c")
    project = tmp_path / "glow"
    with (project / "CMakeLists.txt").open("a") as file:
        file.write("target_link_libraries(glow PRIVATE Wayside::text)\n")
    toolchain = ["--toolchain", ROOT / "sdk/windows/toolchain.cmake", f"-DWAYSIDE_LIBRARIES={portable}"]
    run("cmake", "-G", "Ninja", "-B", "build", *toolchain, cwd=project)
    run("cmake", "--build", "build", "--target", "glow", cwd=project)
    built = project / "build/plugins/glow"
    assert "glow: bad input: passed" in windows("validate", built)
    run("cc", "-shared", "-fPIC", "-I", portable / "include", project / "plugin.c", "-o", built / "glow.so")
    (built / "説明.txt").write_text("")

    windows("pack", built, "-o", "glow.zip")
    for system in (windows, linux):
        try:
            assert "Installed glow 0.1.0" in system("install", "glow.zip")
            assert "in place of 0.1.0" in system("install", "glow.zip")
            assert json.loads(system("inspect", "--json", samples / "hut/hut.b3d"))["plugin"] == "glow"
        finally:
            system("remove", "glow")
    assert (tmp_path / "glow.zip").read_bytes().count("glow/説明.txt".encode()) == 2


@pytest.fixture
def python():
    folder = Path(os.environ.get("WAYSIDE_WINDOWS_PYTHON", "none"))
    if not (folder / "python.exe").is_file():
        pytest.skip("there is no Python for Windows; install micromamba")
    return folder


def with_python(program, python):
    """As conda's activation does it."""
    program.variables["WINEPATH"] = f"{windows_path(python)};{windows_path(python / 'Library/bin')}"
    return program


def test_the_python_package_finds_the_dll(wine, linux, python, portable, samples):
    hut = samples / "hut/hut.b3d"
    wine.variables["PYTHONPATH"] = windows_path(portable / "lib/wayside/python")
    script = "import sys, wayside; print(wayside.Host().load(sys.argv[1]).mesh.triangles.shape)"
    said = with_python(wine, python)(python / "python.exe", "-c", script, windows_path(hut))
    assert said.strip() == str((json.loads(linux("inspect", "--json", hut))["summary"]["triangles"], 3))


def test_a_python_plugin_runs_in_a_worker(windows, linux, python, tmp_path):
    windows("new", "shape", "--template", "generator", "--lang", "python")
    for name, system in (("windows", with_python(windows, python)), ("linux", linux)):
        system("generate", "shape", "--plugins", "shape", "-o", f"{name}.glb")
    assert (tmp_path / "windows.glb").read_bytes() == (tmp_path / "linux.glb").read_bytes()
