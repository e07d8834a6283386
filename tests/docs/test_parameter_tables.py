"""The manual's tables of parameters say what the manifests say."""

import subprocess
import sys
from pathlib import Path

import pytest

SCRIPT = Path(__file__).resolve().parents[2] / "docs/parameter_tables.py"
EMPTY = "<!-- parameters -->\n<!-- end -->\n"
MANIFEST = """
[parameters]
width = { type = "number", default = 7.5, min = 0.5, max = 1e6, unit = "m", help = "Kerb to kerb." }
side = { type = "text", choices = ["left", "right"], inherit = true, help = "It's 'left' for <a> | $b" }
ground = { type = "content", kind = "heightfield", required = true, help = "The ground" }
spots = { type = "numbers", columns = 2, unit = "m", for = ["exporter"], help = "Points `[x, z]`" }
"""


def run(*arguments):
    return subprocess.run([sys.executable, SCRIPT, *arguments], capture_output=True, text=True, check=False)


@pytest.fixture
def manifest(tmp_path):
    (tmp_path / "plugins/lane").mkdir(parents=True)
    (tmp_path / "plugins/lane/plugin.toml").write_text(MANIFEST)
    return tmp_path / "plugins/lane/plugin.toml"


@pytest.fixture
def page(tmp_path, manifest):
    (tmp_path / "docs/plugins").mkdir(parents=True)
    return tmp_path / "docs/plugins/lane.md"


def test_no_table_of_the_manual_is_stale():
    result = run("--check")
    assert result.returncode == 0, result.stderr


def test_a_row_has_the_type_the_range_the_default_and_the_help(tmp_path, page):
    page.write_text(f"Before\n\n{EMPTY}\nAfter\n")
    assert run("--root", tmp_path).returncode == 0
    assert page.read_text().splitlines() == [
        "Before",
        "",
        "<!-- parameters -->",
        "",
        "| Parameter | Takes | Default | Meaning |",
        "|---|---|---|---|",
        "| `width` | Number, 0.5 to 1,000,000 m | `7.5` | Kerb to kerb |",
        r"| `side` | `left` or `right` |  | It's `left` for \<a> \| \$b. "
        "[Inherited](../configuration.md#inherited-parameters) |",
        "| `ground` | Content: `heightfield` | Required | The ground |",
        "| `spots` | Rows of 2 numbers, in m |  | Points `[x, z]`. Only for the exporter |",
        "",
        "<!-- end -->",
        "",
        "After",
    ]


def test_the_plain_marker_gets_the_parameters_that_no_other_names(tmp_path, page):
    page.write_text(EMPTY + "<!-- parameters: spots width -->\n<!-- end -->\n")
    run("--root", tmp_path)
    names = [line.split("`")[1] for line in page.read_text().splitlines() if line.startswith("| `")]
    assert names == ["side", "ground", "spots", "width"]


def test_a_loader_of_heightfields_gets_the_shared_parameters_too(tmp_path, page, manifest):
    page.write_text(EMPTY)
    manifest.with_name("CMakeLists.txt").write_text("wayside_height_manifest(manifest)")
    run("--root", tmp_path)
    assert "| `height_scale` |" in page.read_text()


def test_a_changed_default_fails_the_check_and_leaves_the_page_alone(tmp_path, page, manifest):
    page.write_text(EMPTY)
    run("--root", tmp_path)
    assert run("--root", tmp_path, "--check").returncode == 0

    manifest.write_text(MANIFEST.replace("7.5", "8"))
    result = run("--root", tmp_path, "--check")
    assert result.returncode == 1
    assert "docs/plugins/lane.md: error: its parameters differ" in result.stderr
    assert "`7.5`" in page.read_text()


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("| Parameter |\n|---|\n| `width` |\n", "no table lists 'width'"),
        ("<!-- parameters -->\n", "has no '<!-- end -->'"),
        ("<!-- parameters: width -->\n" + EMPTY, "has no '<!-- end -->'"),
        ("<!-- parameters: height -->\n<!-- end -->\n" + EMPTY, "no parameter 'height'"),
        ("<!-- parameters: width -->\n<!-- end -->\n", "no table lists 'side'"),
    ],
)
def test_wrong_markers_are_refused(tmp_path, page, text, reason):
    page.write_text(text)
    assert reason in run("--root", tmp_path).stderr
    assert page.read_text() == text


def test_a_parameter_needs_help(tmp_path, page, manifest):
    page.write_text(EMPTY)
    manifest.write_text(MANIFEST.replace(', help = "The ground"', ""))
    assert "gives 'ground' no help" in run("--root", tmp_path).stderr
