"""Builds the wheel: the package, with an installation of Wayside inside it. It needs nothing but CMake's build."""

import base64
import hashlib
import os
import re
import shlex
import shutil
import subprocess
import sysconfig
import tempfile
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
VERSION = re.findall(r"project\(Wayside VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[0]
TAG = "py3-none-" + re.sub(r"[-.]", "_", sysconfig.get_platform())
INFO = f"wayside-{VERSION}.dist-info"
METADATA = {
    "METADATA": f"Metadata-Version: 2.1\nName: wayside\nVersion: {VERSION}\nSummary: A content host for simulators\n"
    "License: MIT\nRequires-Python: >=3.10\nRequires-Dist: numpy>=1.21\n",
    "WHEEL": f"Wheel-Version: 1.0\nGenerator: wayside\nRoot-Is-Purelib: false\nTag: {TAG}\n",
    "entry_points.txt": "[console_scripts]\nwayside = wayside.__main__:main\n",
    "LICENSE": (ROOT / "LICENSE").read_text(),
}


def _lay_out(top: Path) -> None:
    if shutil.which("cmake") is None:
        raise SystemExit(
            "Building Wayside needs CMake and a C++ compiler; on Debian, run `sdk/install-packages build`."
        )
    installation = top / "wayside" / "installation"
    for words in (
        ["--preset", "user", *shlex.split(os.environ.get("CMAKE_ARGS", ""))],
        ["--build", "build"],
        ["--install", "build", "--strip", "--prefix", str(installation)],
    ):
        subprocess.run(["cmake", *words], cwd=ROOT, check=True)
    shutil.copytree(installation / "lib/wayside/python/wayside", top / "wayside", dirs_exist_ok=True)

    # What only C and C++ programmers need stays out.
    for name in ("include", "lib/cmake", "lib/pkgconfig", "share/doc"):
        shutil.rmtree(installation / name)
    for file in (*installation.glob("lib/*.a"), installation / "lib/libwayside.so"):
        file.unlink()
    (top / INFO).mkdir()
    for name, text in METADATA.items():
        (top / INFO / name).write_text(text)


def build_wheel(wheel_directory: str, config_settings: object = None, metadata_directory: object = None) -> str:
    name = f"wayside-{VERSION}-{TAG}.whl"
    with tempfile.TemporaryDirectory() as scratch:
        top = Path(scratch)
        _lay_out(top)
        with zipfile.ZipFile(Path(wheel_directory) / name, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as wheel:
            record = ""
            for file in sorted(each for each in top.rglob("*") if each.is_file()):
                path, data = file.relative_to(top).as_posix(), file.read_bytes()
                digest = base64.urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=").decode()
                record += f"{path},sha256={digest},{len(data)}\n"
                wheel.write(file, path)
            wheel.writestr(f"{INFO}/RECORD", f"{record}{INFO}/RECORD,,\n")
    return name
