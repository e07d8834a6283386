import numpy as np
import pytest

import wayside


def railway_of(host, track):
    text = "With Route\n.Gauge 1435\nWith Track\n" + track
    return host.load("line.csv", wayside.World, data=text.encode()).layer(wayside.Railway)


@pytest.fixture
def row(host, box):
    """Cubes at x = 0, 1000 and 2000."""
    cube = host.load(box)
    return wayside.World(placements=[wayside.Placement(cube, (x, 0, 0)) for x in (0, 1000, 2000)])


def test_track_points_lie_on_the_curve(host):
    along = np.linspace(0, 900, 50)
    points = railway_of(host, "0, .Curve 400\n1000, .Curve 0\n").points(along)
    assert np.allclose(points.positions[:, 0], 400 - 400 * np.cos(along / 400))
    assert np.allclose(points.positions[:, 2], -400 * np.sin(along / 400))
    assert points.runs.all()


def test_limits_and_aspects(host):
    railway = railway_of(host, "100, .Limit 36, .Section 0; 2; 4\n200, .Section 0; 2; 4\n300,\n")
    assert railway.conditions([50, 150]).speed_limit.tolist() == [np.inf, 10]
    assert railway.aspects([2]).aspects[1:].tolist() == [2, 0]
    with pytest.raises(wayside.NotFoundError, match="no rail 3"):
        railway.points(0, rail=3)


@pytest.mark.parametrize("number", [-1, 2**64])
def test_a_number_that_c_cannot_take_does_not_wrap_round(host, number):
    railway = railway_of(host, "0,\n100,\n")
    for name, call in [
        ("rail", lambda: railway.points(0, rail=number)),
        ("rail", lambda: wayside.Follower(railway, 0, number)),
        ("rail", lambda: wayside.Follower(railway, 0).set_rail(number)),
        ("cars", lambda: wayside.Signalling(railway, number)),
        ("copies", lambda: wayside.Animator(host, wayside.Object(), number)),
        ("pinned", lambda: wayside.Stream(host, wayside.World()).unpin(number)),
        ("offset", lambda: host.read("README.md", number)),
    ]:
        with pytest.raises(wayside.InvalidError, match=f"'{name}' must be a whole number from 0"):
            call()


def test_what_a_record_leaves_out_has_the_default_that_it_has_in_cpp():
    station, service = wayside.Station(name="Quay"), wayside.Service()
    assert (station.doors, station.load, station.dwell, service.start_state) == ("both", 1, 15, "emergency_brake")


def test_a_railway_lists_what_stands_beside_it(host):
    track = "0, .Curve 0\n50, .Beacon 44; -1; 0; 7, .PointOfInterest 0; 2; 3; 0; 0; 0; Bridge\n75, .Limit 36\n100,\n"
    railway = railway_of(host, track)
    assert [(each.beacon_type, each.data) for each in railway.beacons] == [(44, 7)]
    assert (railway.points_of_interest[0].text, railway.points_of_interest[0].view[3].tolist()) == (
        "Bridge",
        [2, 3, -50],
    )
    assert wayside.TrackEvent(position=75, kind="speed_limit", index=0, value=10) in railway.events


def test_ground_is_the_plane_and_nan_off_it():
    slope = wayside.Heightfield(heights=[(0, 5), (0, 5)], cell_size=(10, 10))
    heights = slope.ground_at([(4, 7), (11, 0)]).positions[:, 1]
    assert heights[0] == 2
    assert np.isnan(heights[1])
    assert np.allclose(slope.cast_ray([(0, 3, 5), (0, 1, 5)], (1, 0, 0)).positions[:, 0], [6, 2])


def test_a_scene_culls_picks_and_changes(host, row):
    with wayside.Scene(host.traverse(row), viewing_distance=600) as scene:
        assert sorted(scene.visible_objects((500, 0, 0))) == [0, 1]
        assert scene.visible_objects((500, 0, 0), frustum=[(1, 0, 0, -500)]).tolist() == [1]
        hits = scene.cast_ray([(1000, 9, 0), (500, 9, 0)], (0, -1, 0))
        assert (hits.objects.tolist(), hits.distances[0]) == ([1, wayside.NONE], 8)
        added = scene.add((10, 0, 0), (11, 1, 1))
        scene.move(added, (50, 0, 0), (51, 1, 1))
        assert scene.objects_in((49, 0, 0), (52, 1, 1)).tolist() == [3]
        scene.remove(added)
        scene.set_viewing_distance(60)
        assert scene.visible_objects((50, 0, 0)).tolist() == [0]


def test_a_stream_outlives_its_host_and_follows_the_camera(row):
    stream = wayside.Stream(wayside.Host(), row, viewing_distance=100)
    *_, arrived = stream.complete((1000, 0, 0))
    (mesh,), (block,) = arrived.meshes, arrived.entered
    transform = block.parts[0].transform
    assert np.allclose((mesh.positions @ transform[:3] + transform[3]).mean(axis=0), (1000, 0, 0))
    assert (mesh.batches[0].material.color, mesh.batches[0].texture) == ((1, 0, 0, 1), wayside.NONE)
    assert stream.update((5000, 0, 0)).left.tolist() == [block.id]
    with pytest.raises(wayside.InvalidError, match="'budget_bytes'"):
        wayside.Stream(wayside.Host(), row, budget_byte=1)


def test_what_is_no_content_is_refused(host):
    for use in (
        wayside.Scene,
        host.traverse,
        lambda each: wayside.Animator(host, each),
        lambda each: host.save(each, "a.glb"),
    ):
        with pytest.raises(TypeError, match="content is needed, not int"):
            use(5)


def test_a_pinned_texture_comes_with_its_mipmaps(host):
    stream = wayside.Stream(host, wayside.World())
    pinned = stream.pin(wayside.Reference.to(wayside.Texture(pixels=np.full((4, 4, 4), 255))))
    (texture,) = [each for changes in stream.complete((0, 0, 0)) for each in changes.textures]
    assert (texture.id, texture.format, texture.coverage) == (pinned, "rgba8", "solid")
    assert texture.levels[:, 2].tolist() == [4, 2, 1]
    stream.unpin(pinned)
    assert stream.update((0, 0, 0)).freed.tolist() == [pinned]


def test_an_animator_plays_each_copy(host, box):
    path = box.with_name("a.animated")
    path.write_text("[Object]\nStates = box.csv\nTranslateXFunction = time\nTranslateYFunction = speed[2]\n")
    animated = host.load(path)
    animator = wayside.Animator(host, animated, copies=2)
    poses = animator.update(0.1, {"time": [3, 5]}, element=lambda copy, name, index: 10 * copy + len(name) + index)
    assert poses.transforms[:, 3].tolist() == [[3, 7, 0], [5, 17, 0]]
    with pytest.raises(KeyError):
        animator.update(0.1, {}, element=lambda *_: {}["nothing"])

    stream = wayside.Stream(host, animated)
    (part,) = [each for changes in stream.complete((0, 0, 0)) for block in changes.entered for each in block.parts]
    assert stream.animate(part).update(0, {"time": 4, "speed": 1}).transforms[0, 3].tolist() == [4, 1, 0]
