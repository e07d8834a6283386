import gc
import pickle

import numpy as np
import pytest

import wayside

TRIANGLE = {"positions": [(0, 0, 0), (1, 0, 0), (0, 1, 0)], "triangles": [(0, 1, 2)]}


def test_an_object_reads_as_arrays_and_values(host, box):
    cube = host.load(box)
    assert (cube.mesh.triangles.shape, cube.mesh.triangles.dtype) == ((12, 3), np.uint32)
    assert np.abs(cube.mesh.positions).tolist() == [[1, 1, 1]] * 8
    assert cube.mesh.colors.shape == (0, 4)
    assert cube.materials[0].color == (1, 0, 0, 1)
    assert (cube.materials[0].blend, cube.materials[0].texture) == ("normal", None)
    assert repr(cube) == "<Object: 12 triangles, 1 material>"


def test_arrays_are_read_only_views_of_the_same_memory(host, box):
    cube = host.load(box)
    positions = cube.mesh.positions
    assert np.shares_memory(positions, host.load(box).mesh.positions)
    with pytest.raises(ValueError, match="read-only"):
        positions[0] = 0
    with pytest.raises(ValueError, match="WRITEABLE"):
        positions.setflags(write=True)
    with pytest.raises(AttributeError, match="replace"):
        cube.materials = []


def test_an_array_outlives_its_content_and_its_host(box):
    column = wayside.Host().load(box).mesh.positions[:, 1]
    gc.collect()
    others = [wayside.Host().load(box).mesh.replace(positions=np.full((8, 3), 9)) for _ in range(3)]
    assert sorted(column) == [-1] * 4 + [1] * 4
    assert others[0].positions.sum() == 9 * 24


def test_replace_shares_what_it_leaves(host, box):
    cube = host.load(box)
    lit = cube.replace(materials=[cube.materials[0].replace(emissive=(0, 1, 0), two_sided=True, wrap_v="clamp")])
    material = lit.materials[0]
    assert (material.emissive, material.color) == ((0, 1, 0, 1), (1, 0, 0, 1))
    assert (material.two_sided, material.wrap_v, material.cross_fade) == (True, "clamp", False)
    assert np.shares_memory(lit.mesh.positions, cube.mesh.positions)
    assert np.shares_memory(cube.mesh.replace(uvs=np.zeros((8, 2))).positions, cube.mesh.positions)
    assert lit != cube


@pytest.mark.parametrize(
    ("parts", "words"),
    [
        ({"triangles": [(0, 1, 3)]}, "vertex|index"),
        ({"triangles": [(0, 1, -2)]}, "uint32 cannot hold"),
        ({"triangles": [(0, 1, 1.5)]}, "uint32 cannot hold"),
        ({"positions": [(0, 0), (1, 0), (0, 1)]}, "rows of 3"),
        ({"positions": "abc"}, "must be numbers"),
        ({"positions": [(0, 0, np.nan)] * 3}, "not finite"),
    ],
)
def test_a_wrong_mesh_is_refused_with_the_cause(parts, words):
    with pytest.raises(wayside.InvalidError, match=words):
        wayside.Mesh(**{**TRIANGLE, **parts})


def test_a_misspelt_part_is_refused():
    with pytest.raises(TypeError, match="no part 'colour'"):
        wayside.Material(colour=(1, 0, 0))
    with pytest.raises(wayside.InvalidError, match="none of"):
        wayside.Material(blend="soft")


def test_an_array_in_any_order_or_type_is_stored_as_its_values():
    positions = np.asfortranarray(np.arange(18, dtype=">i8").reshape(6, 3))[::2]
    assert wayside.Mesh(positions=positions, triangles=[(0, 1, 2)]).positions.tolist() == positions.tolist()


def test_a_texture_made_here_goes_through_a_png(host):
    pixels = np.arange(2 * 3 * 4, dtype=np.uint8).reshape(2, 3, 4)
    back = host.load("a.png", data=host.encode(wayside.Texture(pixels=pixels), "a.png"))
    assert (back.width, back.height) == (3, 2)
    assert np.array_equal(back.pixels, pixels)


def test_an_animated_texture_has_frames(host, samples):
    lamps = host.load(samples / "crossing/lamps.gif")
    assert len(lamps.frames) == len(lamps.durations) > 1
    assert len(lamps.replace(pixels=lamps.frames[1]).frames) == 1


def test_a_sound_made_here_goes_through_a_wav(host):
    sound = wayside.Sound(samples=[(0.5, -0.5), (0.25, 0)], rate=8000)
    back = host.load("a.wav", data=host.encode(sound, "a.wav"))
    assert (back.channels, back.rate) == (2, 8000)
    assert np.allclose(back.samples, [(0.5, -0.5), (0.25, 0)], atol=1e-4)


def test_a_world_made_here_is_traversed(host, box):
    triangle = wayside.Object(mesh=wayside.Mesh(**TRIANGLE))
    turned = wayside.Placement(triangle, origin=(5, 0, 0), axes=[(0, 0, -1), (0, 1, 0), (1, 0, 0)])
    world = wayside.World(
        placements=[turned, wayside.Placement(host.register_content(box)), wayside.Placement(triangle)]
    )
    instances = host.traverse(world)
    placed = instances.placements
    assert [len(instances.objects[i].mesh.triangles) for i in placed.reference_indices] == [1, 12, 1]
    assert (triangle.mesh.positions[1] @ placed.transforms[0, :3] + placed.transforms[0, 3]).tolist() == [5, 0, -1]
    assert [each.role for each in placed] == ["scenery"] * 3


def test_a_railway_has_its_stations(host, samples):
    railway = host.load(samples / "railway/Route/valley.csv").layer(wayside.Railway)
    first, last = railway.stations[:2]
    assert (first.name, first.track_position, first.doors) == ("Alderford", 25, "left")
    assert (first.arrival, first.departure) == (None, 9 * 3600)
    assert (last.arrival, last.onward) == (9 * 3600 + 150, "terminate")
    assert [each.track_position for each in railway.signals] == [150, 700, 1075]
    assert (railway.gauge, railway.ambience.gravity) == (1.435, 9.80665)


def test_a_train_has_its_cars(host, samples):
    train = host.load(samples / "railcar", wayside.Consist)
    assert len(train.couplers) == len(train.cars) - 1
    assert train.placements[0].origin[2] == train.cars[0].length / 2
    assert len(host.resolve(train.cars[0].exterior).mesh.triangles) > 0


def test_content_of_any_type_holds_any_part():
    inner = wayside.Content("note", text="é\udcff")
    made = wayside.Content("mine", points=[(1.0, 2.0)], names=["a", ""], flag=True, data=b"xy", inner=[inner, inner])
    assert made["points"].tolist() == [[1, 2]]
    assert (made["names"], made["flag"][0], bytes(made["data"])) == (["a", ""], True, b"xy")
    assert made.child("inner", 1)["text"] == "é\udcff"
    assert made.replace(points=[(3, 4)])["points"].dtype == np.float64
    assert "names" not in made.replace(names=None)
    with pytest.raises(KeyError, match="no array 'point'"):
        made["point"]


def test_content_is_pickled_and_compared_by_value(host, box):
    cube = host.load(box)
    assert pickle.loads(pickle.dumps(cube)) == cube
    assert len({cube, host.load(box, cache=False)}) == 1
