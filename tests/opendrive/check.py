"""Compares NAME.net.xml from netconvert with Wayside's NAME.json: check.py NAME lanes | route | places PLACES"""

import itertools
import json
import math
import subprocess
import sys
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

Json = dict[str, Any]
Point = tuple[float, float]


def require(holds: bool, problem: str) -> None:
    if not holds:
        sys.exit(f"{Path(sys.argv[1]).name}: {problem}")


def in_plane(point: list[float]) -> Point:
    return point[0], -point[2]


def distance_to_line(point: Point, line: list[Point]) -> float:
    least = math.inf
    for start, end in itertools.pairwise(complex(*each) for each in line):
        share = min(max(((complex(*point) - start) / (end - start)).real, 0), 1)
        least = min(least, abs(start + (end - start) * share - complex(*point)))
    return least


def edge_of(lane: Json) -> str:
    """A way is the road with the next number. SUMO gives the right side of a road a minus sign."""
    return f"{'-' if lane['direction'] == 'forward' else ''}{lane['way'] + 1}"


def whole(edge: str) -> str:
    """SUMO splits a road that returns to its own junction."""
    return edge.split("#")[0]


def check_lanes(world: Json, net: ElementTree.Element) -> str:
    lanes = {(edge_of(lane), lane["rank"]): lane for lane in world["road_lanes"]}
    found = set()
    for edge in net.findall("edge"):
        if edge.get("function") == "internal":
            continue
        for lane in edge.findall("lane"):
            key = whole(edge.attrib["id"]), int(lane.attrib["index"])
            found.add(key)
            shape = [(float(x), float(y)) for x, y, *_ in (point.split(",") for point in lane.attrib["shape"].split())]
            line = [in_plane(point) for point in lanes[key]["points"]]
            # SUMO moves the ends of a lane to suit its own shape for the junction.
            off = max((distance_to_line(point, line) for point in shape[1 : -1 : len(shape) // 20 + 1]), default=0)
            require(off < 0.25 * lanes[key]["width"], f"lane {key} is {off:.2f} m from its place")
    require(found == set(lanes), f"SUMO lacks the lanes {set(lanes) - found}")

    keys = list(lanes)
    turns = {(keys[turn["from"]], keys[turn["to"]]) for turn in world["road_turns"]}
    connections = {
        tuple((whole(each.attrib[end]), int(each.attrib[end + "Lane"])) for end in ("from", "to"))
        for each in net.findall("connection")
    }
    # Where two lanes of one road merge into one lane, netconvert keeps only the first.
    joined = {(start[0], end) for start, end in connections & turns}
    lost = {(start, end) for start, end in turns if (start[0], end) not in joined}
    require(not lost, f"SUMO lacks the turns {lost}")
    return f"SUMO has all {len(lanes)} lanes, and {len(turns & connections)} of {len(turns)} turns"


def dead_ends(world: Json) -> list[Json]:
    """The turns that lead back at the ends of roads."""
    arms = Counter(way[end] for way in world["road_ways"] for end in ("start", "end"))
    return [turn for turn in world["road_turns"] if arms[turn["junction"]] == 1]


def check_route(name: str, world: Json) -> str:
    lanes = world["road_lanes"]
    pairs = list(itertools.permutations(dead_ends(world), 2))
    require(len(pairs) > 0, "the roads have no two ends")
    trips = ElementTree.Element("routes")
    for number, (start, end) in enumerate(pairs):
        edges = {"from": edge_of(lanes[start["to"]]), "to": edge_of(lanes[end["from"]])}
        ElementTree.SubElement(trips, "trip", edges, id=str(number), depart="0")
    ElementTree.ElementTree(trips).write(f"{name}.trips.xml")
    files = ["--net-file", f"{name}.net.xml", "--route-files", f"{name}.trips.xml", "--output-file", f"{name}.rou.xml"]
    options = ["--route-length", "--no-step-log", "--xml-validation", "never", "--xml-validation.net", "never"]
    subprocess.run(["duarouter", *files, *options], check=True, stdout=subprocess.DEVNULL)

    routes = ElementTree.parse(f"{name}.rou.xml").findall("vehicle/route")
    require(len(routes) == len(pairs), f"SUMO found {len(routes)} of {len(pairs)} routes")
    longest = max(float(route.attrib["routeLength"]) for route in routes)
    if len(world["road_ways"]) == 1:
        size = sum(math.dist(*step) for edge in world["road_edges"] for step in itertools.pairwise(edge["points"]))
        require(abs(longest - size) < 0.01 * size, f"the route is {longest:.0f} m long, and the road {size:.0f} m")
    return f"SUMO has all {len(routes)} routes from end to end, of up to {longest:.0f} m"


def check_places(world: Json, net: ElementTree.Element, places: list[Point]) -> str:
    """PROJ takes the places that were asked for into the file's plane, by the projection that SUMO read."""
    projection = net.findall("location")[0].attrib["projParameter"]
    command = ["gdaltransform", "-s_srs", "+proj=longlat +datum=WGS84", "-t_srs", projection, "-output_xy"]
    given = "".join(f"{longitude} {latitude}\n" for longitude, latitude in places)
    lines = subprocess.run(command, input=given, capture_output=True, text=True, check=True).stdout.splitlines()
    require(len(lines) == len(places), f"PROJ cannot use {projection}")
    ends = [in_plane(edge[end]) for edge in world["road_edges"] for end in ("start", "end")]
    off = max(min(math.dist(end, [float(word) for word in line.split()]) for end in ends) for line in lines)
    require(off < 0.1, f"by {projection}, a road ends {off:.2f} m from its place")
    return f"the georeference is within {off:.3f} m"


def main(name: str, check: str, places: str = "[]") -> None:
    world = json.loads(Path(f"{name}.json").read_bytes())
    net = ElementTree.parse(f"{name}.net.xml").getroot()
    checks: dict[str, Callable[[], str]] = {
        "lanes": lambda: check_lanes(world, net),
        "route": lambda: check_route(name, world),
        "places": lambda: check_places(world, net, json.loads(places)),
    }
    print(f"{Path(name).name}: {checks[check]()}")


if __name__ == "__main__":
    main(*sys.argv[1:])
