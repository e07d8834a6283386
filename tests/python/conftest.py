import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

import wayside
from wayside._native import PREFIX


@pytest.fixture(autouse=True)
def _none_of_the_users_settings(monkeypatch, tmp_path):
    for name in ("XDG_CONFIG_HOME", "XDG_DATA_HOME"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    for name in ("WAYSIDE_PLUGIN_PATH", "WAYSIDE_PYTHON"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def host():
    with wayside.Host() as made:
        yield made


@pytest.fixture
def samples():
    return Path("sdk/samples").resolve()


@pytest.fixture
def box(tmp_path):
    path = tmp_path / "box.csv"
    path.write_text("CreateMeshBuilder\nCube, 1\nSetColor, 255, 0, 0\n")
    return path


@pytest.fixture
def script(tmp_path):
    """Writes a plugin under tmp_path/plugins, and gives its script. The code starts at line 2."""

    def write(manifest, code, name="mine"):
        folder = tmp_path / "plugins" / name
        folder.mkdir(parents=True, exist_ok=True)
        head = f'format = 1\nid = "{name}"\nversion = "1.0.0"\nlibrary = "plugin.py"\n'
        if not (folder / "plugin.toml").exists():
            (folder / "plugin.toml").write_text(head + textwrap.dedent(manifest))
        (folder / "plugin.py").write_text("import wayside" + textwrap.dedent(code))
        return folder / "plugin.py"

    return write


@pytest.fixture
def command(tmp_path):
    """Runs `wayside` in tmp_path, and gives all that it printed."""

    def run(*words, status=0, env=None):
        done = subprocess.run([PREFIX / "bin/wayside", *words], cwd=tmp_path, capture_output=True, text=True, env=env)
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout + done.stderr

    return run


@pytest.fixture
def program():
    """Runs Python code in a process of its own, and gives what it printed."""

    def run(code):
        words = [sys.executable, "-B", "-X", "dev", "-c", textwrap.dedent(code)]
        done = subprocess.run(words, capture_output=True, text=True, timeout=120)
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout

    return run
