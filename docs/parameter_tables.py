#!/usr/bin/env python3
"""Writes the manual's tables of parameters from the plugins' manifests.

In docs/plugins/ID.md, a table stands between the lines `<!-- parameters -->` and `<!-- end -->`. To split a long one,
name some parameters in a marker, as in `<!-- parameters: seed width -->`. The marker with no names gets the others.
"""

import argparse
import json
import re
import sys
from pathlib import Path
from typing import Any

import tomllib

Parameter = dict[str, Any]

CHECKOUT = Path(__file__).resolve().parent.parent
TABLE = re.compile(r"^(<!-- parameters(?::([^>]*))? -->)\n(?:(?!<!--).*\n)*<!-- end -->$", re.MULTILINE)
# In `help`, code is anything in backticks, or one word in quotes.
CODE = re.compile(r"`([^`]+)`|(?<!\w)['\"]([^\s'\"]+)['\"](?!\w)")
TYPES = {"boolean": "`true` or `false`", "texts": "List of texts", "color": "Colour"}


class PageError(Exception):
    """A page and its manifest do not fit together."""


def code(value: object) -> str:
    return f"`{value if isinstance(value, str) else json.dumps(value)}`"


def as_markdown(text: str) -> str:
    parts = []
    for index, part in enumerate(CODE.split(" ".join(text.split()))):
        if part:
            parts.append(code(part) if index % 3 else re.sub(r"[\\*<$]", r"\\\g<0>", part))
    return "".join(parts)


def bounds(parameter: Parameter) -> str:
    low, high = (f"{parameter[key]:,.15g}" if key in parameter else "" for key in ("min", "max"))
    if low and high:
        return f"{low} to {high}"
    return f"at least {low}" if low else f"at most {high}" if high else ""


def takes(parameter: Parameter) -> str:
    """Such as "Number, 0 to 100 m"."""
    kind = parameter["type"]
    what = TYPES.get(kind, kind.capitalize())
    if "choices" in parameter:
        *others, last = map(code, parameter["choices"])
        choices = f"{', '.join(others)} or {last}" if others else last
        what = f"List of {choices}" if kind == "texts" else choices
    elif "kind" in parameter:
        what = f"Content: {code(parameter['kind'])}"
    elif "columns" in parameter:
        what = f"Rows of {parameter['columns']} numbers"
    elif "length" in parameter:
        what = f"{parameter['length']} numbers"
    unit = parameter.get("unit", "")
    measure = f"{bounds(parameter)} {unit}".strip() if bounds(parameter) else unit and f"in {unit}"
    return f"{what}, {measure}" if measure else what


def default(parameter: Parameter) -> str:
    if parameter.get("required"):
        return "Required"
    return code(parameter["default"]) if parameter.get("default", "") != "" else ""


def meaning(parameter: Parameter) -> str:
    sentences = [as_markdown(parameter["help"]).removesuffix(".")]
    if "for" in parameter:
        sentences.append(f"Only for the {' or '.join(parameter['for'])}")
    if parameter.get("inherit"):
        sentences.append("[Inherited](../configuration.md#inherited-parameters)")
    return ". ".join(sentences)


def table(parameters: dict[str, Parameter]) -> str:
    rows = ["| Parameter | Takes | Default | Meaning |", "|---|---|---|---|"]
    for name, parameter in parameters.items():
        if not parameter.get("help"):
            raise PageError(f"the manifest gives '{name}' no help")
        cells = [code(name), takes(parameter), default(parameter), meaning(parameter)]
        rows.append("| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |")
    return "\n".join(rows)


def with_tables(page: str, parameters: dict[str, Parameter]) -> str:
    """The page, with each of its tables written afresh."""
    groups = [(match[2] or "").split() for match in TABLE.finditer(page)]
    if len(groups) != page.count("<!-- parameters"):
        raise PageError("a '<!-- parameters -->' has no '<!-- end -->' after it")
    named = [name for group in groups for name in group]
    if unknown := [name for name in named if name not in parameters]:
        raise PageError(f"the manifest has no parameter '{unknown[0]}'")
    others = [name for name in parameters if name not in named]
    if others and all(groups):
        raise PageError(f"no table lists '{others[0]}'; add the lines '<!-- parameters -->' and '<!-- end -->'")

    def write(match: re.Match[str]) -> str:
        names = (match[2] or "").split() or others
        return f"{match[1]}\n\n{table({name: parameters[name] for name in names})}\n\n<!-- end -->"

    return TABLE.sub(write, page)


def parameters_of(manifest: Path) -> dict[str, Parameter]:
    """Those of the manifest, and those that the build adds to it for a loader of heightfields."""
    text = manifest.read_text(encoding="utf-8")
    build = manifest.with_name("CMakeLists.txt")
    if build.exists() and "wayside_height_manifest" in build.read_text(encoding="utf-8"):
        text += (CHECKOUT / "sdk/heights/parameters.toml").read_text(encoding="utf-8")
    return dict(tomllib.loads(text).get("parameters", {}))


def update(page: Path, manifest: Path, check: bool) -> None:
    old = page.read_text(encoding="utf-8")
    new = with_tables(old, parameters_of(manifest))
    if new == old:
        return
    if check:
        raise PageError("its parameters differ from the manifest's; edit that, and run docs/parameter_tables.py")
    page.write_text(new, encoding="utf-8")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing, and fail if a table is out of date")
    parser.add_argument("--root", type=Path, default=CHECKOUT, help="the checkout")
    options = parser.parse_args()
    status = 0
    for manifest in sorted(options.root.glob("plugins/*/plugin.toml")):
        page = Path(f"docs/plugins/{manifest.parent.name}.md")
        try:
            update(options.root / page, manifest, options.check)
        except (PageError, OSError, tomllib.TOMLDecodeError) as error:
            print(f"{page}: error: {error}", file=sys.stderr)
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
