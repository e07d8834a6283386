"""Windows gives what Linux gives."""

import json
import math
import struct
import wave
import zipfile

import pytest
from PIL import Image, ImageChops, ImageStat


def differences(got, wanted, where=""):
    """Whole numbers and texts must be equal. The two C libraries may round a sine differently in its last bit."""
    if isinstance(wanted, dict) and isinstance(got, dict) and got.keys() == wanted.keys():
        for key in wanted:
            yield from differences(got[key], wanted[key], f"{where}.{key}")
    elif isinstance(wanted, list) and isinstance(got, list) and len(got) == len(wanted):
        for index, pair in enumerate(zip(got, wanted, strict=True)):
            yield from differences(*pair, f"{where}[{index}]")
    elif isinstance(wanted, float) or isinstance(got, float):
        if not math.isclose(got, wanted, rel_tol=1e-9, abs_tol=1e-9):
            yield f"{where} is {got}, not {wanted}"
    elif (got.replace("Z:/", "/") if isinstance(got, str) else got) != wanted:
        yield f"{where} is {str(got)[:80]}, not {str(wanted)[:80]}"


@pytest.fixture
def both(windows, linux, tmp_path):
    def export(*words):
        windows(*words, "-o", "windows.json")
        linux(*words, "-o", "linux.json")
        got, wanted = (json.loads((tmp_path / name).read_bytes()) for name in ("windows.json", "linux.json"))
        assert list(differences(got, wanted))[:10] == []
        return got

    return export


@pytest.mark.parametrize("recipe", ["roadside.toml", "archipelago/archipelago.toml"])
def test_a_recipe_gives_the_same_placements_and_graphs(both, samples, recipe):
    world = both("convert", samples / recipe)
    assert world["placements"]
    assert world["road_edges"]


@pytest.mark.parametrize(
    "name", ["railway/Route/valley.csv", "railcar", "crossing/crossing.animated", "sage/valley.map"]
)
def test_a_sample_loads_alike(both, samples, name):
    both("convert", samples / name)


@pytest.mark.parametrize(("name", "options"), [("a.jpg", {}), ("a.tif", {"compression": "tiff_lzw"}), ("a.gif", {})])
def test_a_picture_decodes_alike(windows, linux, tmp_path, name, options):
    Image.merge("RGB", [Image.radial_gradient("L"), *[Image.linear_gradient("L")] * 2]).save(tmp_path / name, **options)
    windows("convert", name, "-o", "windows.png")
    linux("convert", name, "-o", "linux.png")
    assert (tmp_path / "windows.png").read_bytes() == (tmp_path / "linux.png").read_bytes()


def test_a_sound_comes_back_as_it_was(windows, tmp_path):
    frames = struct.pack("<500h", *range(-25000, 25000, 100))
    with wave.open(str(tmp_path / "a.wav"), "wb") as file:
        file.setparams((1, 2, 22050, 0, "NONE", ""))
        file.writeframes(frames)
    windows("convert", "a.wav", "-o", "b.wav")
    with wave.open(str(tmp_path / "b.wav")) as file:
        assert file.readframes(1000) == frames


@pytest.mark.parametrize("method", [zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA])
@pytest.mark.parametrize("marked", [True, False])
def test_names_in_an_archive_keep_their_script(windows, samples, tmp_path, method, marked):
    name = "ひがし駅/こやの表.b3d"
    # An archive from Japanese Windows has names in its code page, with no mark.
    stored = name if marked else "x" * len(name.encode("cp932"))
    with zipfile.ZipFile(tmp_path / "a.zip", "w", method) as archive:
        archive.write(samples / "hut/hut.b3d", stored)
    if not marked:
        packed = (tmp_path / "a.zip").read_bytes()
        (tmp_path / "a.zip").write_bytes(packed.replace(stored.encode(), name.encode("cp932")))
    assert json.loads(windows("inspect", "--json", "a.zip/" + name))["summary"]["triangles"] > 0


def test_a_tile_and_a_grid_load_without_gdal(both, tmp_path):
    (tmp_path / "N42E001.hgt").write_bytes(struct.pack(">1201h", *range(1201)) * 1201)
    (tmp_path / "a.asc").write_text("ncols 2\nnrows 2\nxllcorner 5\nyllcorner 6\ncellsize 10\n1 2\n3 -9999\n")
    both("convert", "N42E001.hgt", "-p", "crop=[5,5,40,40]")
    both("convert", "a.asc")


def test_the_sample_railway_is_drawn_alike(windows, linux, samples, tmp_path):
    words = ("render", samples / "railway/Route/valley.csv", "--station", "Fernhill", "--size", "640x360", "-o")
    windows(*words, "windows.png")
    linux(*words, "linux.png")
    got, wanted = (Image.open(tmp_path / name).convert("RGB") for name in ("windows.png", "linux.png"))
    assert got.size == (640, 360)
    assert max(ImageStat.Stat(ImageChops.difference(got, wanted)).mean) < 0.5

    def mean(*box):
        return ImageStat.Stat(got.crop(box)).mean

    red, green, blue = mean(280, 0, 360, 30)
    assert blue > green > red, "the sky is blue"
    ballast = mean(300, 330, 340, 360)
    assert max(ballast) - min(ballast) < 40, "the track is grey and brown"
    assert sum(green > red + 15 and green > blue + 15 for red, green, blue in got.getdata()) > 5000, "grass and trees"
