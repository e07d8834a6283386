import numpy as np
import pytest

import wayside

# A street from west to east, and a one-way street that leaves it southwards. Lanes are 3.5 m wide.
STREETS = b"""{"type": "FeatureCollection", "features": [
  {"type": "Feature", "geometry": {"type": "LineString", "coordinates": [[0, 0], [200, 0], [400, 0]]}},
  {"type": "Feature", "properties": {"oneway": "yes"},
   "geometry": {"type": "LineString", "coordinates": [[200, 0], [200, 300]]}}]}"""


@pytest.fixture
def lane_map(host):
    roads = host.load("streets.geojson", data=STREETS, coordinates="xz")
    with wayside.LaneMap(host.generate("lanes", roads=roads)) as made:
        yield made


def test_the_nearest_lane_goes_by_place_and_heading(lane_map):
    found = lane_map.nearest([(50, 0, 1), (60, np.nan, -3)])
    assert np.allclose(found.positions, [(50, 0, 1.75), (60, 0, -1.75)])
    assert np.allclose(found.directions, [(1, 0, 0), (-1, 0, 0)])
    assert np.allclose(found.distances, [0.75, 1.25])
    assert np.allclose(lane_map.lanes.line(found.lanes[0])[0] + (found.along[0], 0, 0), (50, 0, 1.75))
    assert np.allclose(lane_map.nearest((50, 0, 1), headings=(-1, 0, 0)).positions, (50, 0, -1.75))
    assert lane_map.lanes.widths[found.lanes[0]] == 3.5


def test_a_route_turns_into_a_one_way_street_and_cannot_come_back(lane_map):
    ends = lane_map.nearest([(50, 0, 2), (200, 0, 100)])
    route = lane_map.route(ends.at(0), ends.at(1))
    assert len(route.lanes) == 3
    assert np.allclose(route.points[[0, -1]], ends.positions)
    assert route.length == pytest.approx(150 + 98.25, abs=2)
    assert lane_map.route(ends.at(1), ends.at(0)) is None


def test_wrong_questions_are_errors(lane_map):
    with pytest.raises(wayside.InvalidError, match="has no lanes"):
        wayside.LaneMap(wayside.World())
    for lane in (999, -1, 2**32):
        with pytest.raises(wayside.InvalidError, match=f"no lane {lane}"):
            lane_map.route((0, 0), (lane, 0))
    with pytest.raises(wayside.InvalidError, match="3 points and 2 headings"):
        lane_map.nearest(np.zeros((3, 3)), np.ones((2, 3)))
