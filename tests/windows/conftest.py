"""The tests use the portable .zip, unpacked where a user might put it. tests/windows/run prepares the rest."""

import os
import subprocess
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
UNDER_WINE = ROOT / "tests/windows/under-wine"


class Program:
    """Runs in a test's own folder, which also holds the user's settings."""

    def __init__(self, command, folder):
        self.command, self.folder = command, folder
        self.variables = {"XDG_CONFIG_HOME": str(folder / "settings"), "XDG_DATA_HOME": str(folder / "settings")}

    def start(self, *words, **options):
        return subprocess.Popen(
            [*self.command, *map(str, words)], cwd=self.folder, env=os.environ | self.variables, **options
        )

    def __call__(self, *words, status=0):
        with self.start(*words, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as process:
            try:
                said = process.communicate(timeout=600)[0].decode()
            finally:
                process.kill()
        assert process.returncode == status, said
        return said


def windows_path(path):
    """Wine shows the whole of Linux as the drive Z."""
    return "Z:" + str(path).replace("/", "\\")


@pytest.fixture(scope="session")
def portable(tmp_path_factory):
    archive = max((ROOT / "build/windows").glob("wayside-*.zip"), key=os.path.getmtime)
    folder = tmp_path_factory.mktemp("unpacked") / "Мои игры (64-bit) 路線"
    with zipfile.ZipFile(archive) as opened:
        opened.extractall(folder)
    return folder / archive.stem


@pytest.fixture(scope="session")
def samples(portable):
    return portable / "share/wayside/samples"


@pytest.fixture
def wine(tmp_path):
    return Program([UNDER_WINE], tmp_path)


@pytest.fixture
def windows(portable, tmp_path):
    return Program([UNDER_WINE, portable / "bin/wayside.exe"], tmp_path)


@pytest.fixture
def linux(tmp_path):
    return Program([ROOT / "build/bin/wayside"], tmp_path)
