import math
import re
from pathlib import Path

import pytest

import wayside
from wayside.trackside import _KINDS


@pytest.fixture
def railway(host, tmp_path):
    path = tmp_path / "line.csv"
    path.write_text(
        "With Track\n0, .Curve 100, .RailStart 1; -4\n20, .Limit 36\n50, .Sta Halt;; 9.00;;; 1\n90, .Stop 0\n"
        "100, .Section 0; 2; 4\n150, .Section 0; 4\n200, .Sta End, .Stop 0\n"
    )
    return host.load(path).layer(wayside.Railway)


def test_a_follower_reports_what_it_passes_in_either_direction(railway):
    with wayside.Follower(railway, 10) as follower:
        step = follower.move(45)
        assert step.events == [wayside.TrackEvent(20, "speed_limit", 0, 10), wayside.TrackEvent(50, "station", 0, 0)]
        assert step.point.positions[0] == pytest.approx([100 - 100 * math.cos(0.55), 0, -100 * math.sin(0.55)])
        assert [event.kind for event in follower.move_to(0).events] == ["station", "speed_limit"]
        follower.set_rail(1)
        step = follower.move_to(55)
        assert (step.rail, step.track_position, [event.kind for event in step.events]) == (1, 55, ["station"])
        assert follower.move(0).events == []


def test_cars_are_chords_of_the_curve(host, samples, railway):
    train = host.load(samples / "railcar")
    car = train.cars[0]
    follower = wayside.Follower(railway, 100)
    poses = follower.place(train)
    x, _, z = poses.bodies[0, 3]
    rear, front = car.axles
    to_the_chord = 100 * math.cos((front - rear) / 2 / 100)
    assert math.hypot(x - 100, z) == pytest.approx(math.hypot(to_the_chord, (front + rear) / 2))
    assert poses.track_positions[0] == 100 - car.length / 2
    assert follower.place(train, "backwards").track_positions[0] == 100 + car.length / 2
    assert poses.front_bogies.shape == poses.rear_bogies.shape == poses.couplers.shape == (2, 4, 3)


def test_a_station_holds_its_signal(railway):
    signalling = wayside.Signalling(railway, 2)
    assert signalling.aspects(90, 60, 9 * 3600 - 16).aspects.tolist() == [0, 0, 4]
    assert signalling.aspects(90, 60, 9 * 3600).aspects.tolist() == [0, 4, 4]
    assert signalling.aspects(90, 60, 9 * 3600, blocked=[2]).aspects.tolist() == [0, 2, 0]


def test_wrong_arguments_raise(railway):
    with pytest.raises(wayside.NotFoundError, match="no rail 7"):
        wayside.Follower(railway, 0, rail=7)
    with pytest.raises(wayside.InvalidError, match="finite"):
        wayside.Follower(railway, 0).move(math.nan)


def test_the_kinds_of_event_are_those_of_the_c_header():
    header = Path("host/include/wayside/c/embed/line.h").read_text()
    defined = {int(number): name.lower() for name, number in re.findall(r"define WAYSIDE_EVENT_(\w+) (\d+)u", header)}
    assert defined == dict(enumerate(_KINDS))
