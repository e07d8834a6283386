// Groups and their names, terrain's texture coordinates, and instances.
#include <wayside/heightfield.hpp>
#include <wayside/railway.hpp>
#include <wayside/train.hpp>

#include "glb_test.hpp"

namespace wayside::testing {
namespace {

class GlbScene : public Glb {
 protected:
  Reference named(const std::string& name) { return *make_reference(host, *make_object(host, triangle()), "/" + name); }

  /// Such as "terrain(a b) roads(c)".
  std::string tree(const std::vector<int>& nodes) {
    std::string text;
    for (const int index : nodes) {
      const tinygltf::Node& node = at(model.nodes, index);
      text += (text.empty() ? "" : " ") + node.name + (node.children.empty() ? "" : "(" + tree(node.children) + ")");
    }
    return text;
  }
  std::string tree() { return tree(model.scenes.at(0).nodes); }

  /// In the world, for each node of that name.
  std::vector<Transform> find(const std::string& name) {
    std::vector<Transform> found;
    const auto search = [&](const auto& self, const std::vector<int>& nodes, const Transform& outer) -> void {
      for (const int index : nodes) {
        const tinygltf::Node& node = at(model.nodes, index);
        if (node.name == name) found.push_back(outer * local_transform(node));
        self(self, node.children, outer * local_transform(node));
      }
    };
    search(search, model.scenes.at(0).nodes, {});
    return found;
  }

  /// Level, so that its chunks are all one object.
  Heightfield ground(std::uint32_t width) {
    const HeightGrid grid{width, 3, 10, 20, 500'000, -4'000'000};
    return *make_heightfield(host, grid, std::vector<float>(grid.size()));
  }

  /// 20 m of straight track that runs north from the origin.
  Railway railway(const std::vector<Station>& stations) {
    return *make_railway(host, {.rails = {{0, {{.start = 0, .end = 20, .run = 20}}}}, .stations = stations});
  }

  Consist train() {
    CarData car{.length = 20, .width = 3, .height = 4, .mass = 1, .axles = {-5, 5}};
    const Car bare = *make_car(host, car);
    car.exterior = named("body");
    car.front_bogie.object = named("bogie");
    return *make_consist(host, {.cars = {*make_car(host, car), bare}, .couplers = {{1, 1, named("hose")}}});
  }

  std::vector<Vec3f> loaded_corners(const Bytes& file) {
    host.write("back.glb", file.data());
    const Mesh mesh = host.load<Object>({.source = "back.glb"})->mesh();
    std::vector<Vec3f> all;
    for (const Triangle& triangle : mesh.triangles()) {
      for (const std::uint32_t corner : triangle) all.push_back(mesh.positions()[corner]);
    }
    return all;
  }
};

TEST_F(GlbScene, EachLayerIsAGroupAndEveryNodeHasAName) {
  const auto layer = [&](const char* type, const Reference& object) {
    Builder builder(host, type);
    return *set_placements(builder, std::array{Placement{object}}).seal();
  };
  const Reference fence = *make_reference(host, *make_object(host, triangle(), std::array{Material{.name = "wire"}}));
  const Reference plain = *make_reference(host, *make_object(host, triangle()));
  write(*make_world(host, {.layers = {layer("fences", fence), *Builder(host, "notes").seal(), layer("fences", plain)},
                           .placements = {{named("hut")}, {named("leaning"), {.y = {1, 1, 0}}}}}));
  EXPECT_EQ(tree(), "objects(hut leaning(leaning)) fences(wire) fences 2(object)");
}

TEST_F(GlbScene, ACarIsANodeAtItsCentreEvenInAWorld) {
  write(train());
  EXPECT_EQ(tree(), "car 0(body bogie) car 1 hose");

  const Transform place = Transform::translation({100, 0, 0}) * Transform::rotation({0, 1, 0}, 1);
  write(*make_world(host, {.placements = {{*make_reference(host, train(), "/local"), place}, {named("hut")}}}));
  EXPECT_EQ(tree(), "local(car 0(body bogie) car 1 hose) hut");
  for (const auto& [name, behind] : {std::pair{"local", 0.0}, {"car 0", 10}, {"bogie", 5}, {"car 1", 31}}) {
    EXPECT_LT(length(find(name).at(0).point({1, 0, 0}) - place.point({1, 0, behind})), 1e-9) << name;
  }
}

TEST_F(GlbScene, AStationIsANodeOnTheTrackAndSceneryStillKeepsPlainRailsAway) {
  const Railway line = railway({{.name = "Upper \"Vale\"", .track_position = 5}, {.track_position = 15}});
  write(*make_world(host, {.layers = {line}}));
  EXPECT_EQ(tree(), "railway(sleeper rail stations(Upper \"Vale\" station))");
  EXPECT_EQ(find("Upper \"Vale\"").at(0).origin, (Vec3d{0, 0, -5}));

  write(*make_world(host, {.layers = {line}, .placements = {{named("ballast"), {}, {5, 0, 20}}}}));
  EXPECT_EQ(tree(), "objects(ballast) railway(stations(Upper \"Vale\" station))");
}

TEST_F(GlbScene, APlacedWorldIsAGroupOnlyIfItHasLayersOrVehicles) {
  const World farm = *make_world(host, {.placements = {{named("barn")}}});
  const World line = *make_world(host, {.layers = {railway({{.name = "Halt"}})}});
  write(*make_world(host, {.placements = {{*make_reference(host, farm, "/farm")},
                                          {*make_reference(host, line, "/line"), Transform::translation({7, 0, 0})}}}));
  EXPECT_EQ(tree(), "barn line(railway(sleeper rail stations(Halt)))");
  EXPECT_EQ(find("Halt").at(0).origin, (Vec3d{7, 0, 0}));
}

TEST_F(GlbScene, AWorldThatPlacesItselfIsDrawnOnce) {
  host.write("loop.toml", "format = 1\n[[step]]\nload = 'a.csv'\n[[place]]\nobject = 'loop.toml'\nat = [1, 0, 0]\n");
  host.write("a.csv", "CreateMeshBuilder\nCube, 1\n");
  EXPECT_NE(write(*host.load({.source = "loop.toml"})).find("refers to itself"), std::string::npos);
  EXPECT_EQ(tree(), "a.csv");
}

TEST_F(GlbScene, TerrainsTextureCoordinatesRunOnceAcrossIt) {
  const Transform moved = Transform::translation({-300, 5, 70}) * Transform::rotation({0, 1, 0}, 2);
  const World world = *make_world(host, {.placements = {{*make_reference(host, ground(129)), moved}}});
  for (const auto& [content, place] : {std::pair<Content, Transform>{ground(129), {}}, {world, moved}}) {
    write(content, {{"instancing", true}});
    std::vector<Transform> chunks;
    gather(model.scenes.at(0).nodes, {}, chunks);
    ASSERT_EQ(chunks.size(), 2U);
    for (std::size_t chunk = 0; chunk < chunks.size(); ++chunk) {
      const auto& attributes = model.meshes.at(chunk).primitives.at(0).attributes;
      const auto positions = values<Vec3f>(attributes.at("POSITION"));
      const auto uvs = values<Vec2f>(attributes.at("TEXCOORD_0"));
      for (std::size_t i = 0; i < positions.size(); ++i) {
        const Vec3d wanted = place.point({500'000 + 1280.0 * uvs[i].x, 0, -4'000'000 + 40.0 * uvs[i].y});
        ASSERT_LT(length(chunks[chunk].point(to_double(positions[i])) - wanted), 1e-3);
      }
    }
  }
}

TEST_F(GlbScene, TwentyThousandCopiesAreOneNodeAndLoadBack) {
  std::vector<Transform> firs;
  for (int i = 0; i < 20'000; ++i) {
    const double size = 1 + i % 7 * 0.1;
    firs.push_back(Transform::translation({i % 100 * 5.0, i % 3 * 1.0, i * 0.05}) * Transform::rotation({0, 1, 0}, i) *
                   Transform{{size, 0, 0}, {0, 2 * size, 0}, {0, 0, size}});
  }
  const World wood = world(firs);
  write(wood, {{"instancing", true}});
  EXPECT_EQ(tree(), "sail.csv");
  EXPECT_EQ(model.extensionsRequired, std::vector<std::string>{"EXT_mesh_gpu_instancing"});

  const std::vector<Vec3f> loaded = loaded_corners(*encode(wood, {{"instancing", true}}));
  ASSERT_EQ(loaded.size(), 3 * firs.size());
  const MeshData fir = triangle();
  for (std::size_t i = 0; i < loaded.size(); ++i) {
    ASSERT_LT(length(to_double(loaded[i]) - firs[i / 3].point(to_double(fir.positions[i % 3]))), 1e-3);
  }
}

TEST_F(GlbScene, MirroredShearedAndLoneCopiesStayNodes) {
  write(world({{}, {.x = {-1, 0, 0}}, {.y = {1, 1, 0}}}), {{"instancing", true}});
  EXPECT_EQ(model.nodes.size(), 4U);
  EXPECT_TRUE(model.extensionsUsed.empty());
}

TEST_F(GlbScene, FarInstancesKeepTheirMillimetres) {
  write(world({Transform::translation({500'000.001, 0, 0}), Transform::translation({500'100.003, 0, 0})}),
        {{"instancing", true}});
  ASSERT_EQ(tree(), "origin(sail.csv)");
  const tinygltf::Value& attributes = model.nodes[0].extensions.at("EXT_mesh_gpu_instancing").Get("attributes");
  EXPECT_EQ(attributes.Keys(), std::vector<std::string>{"TRANSLATION"});
  const float x = values<Vec3f>(attributes.Get("TRANSLATION").GetNumberAsInt()).at(1).x;
  EXPECT_NEAR(model.nodes[1].translation.at(0) + x, 500'100.003, 1e-4);
}

}  // namespace
}  // namespace wayside::testing
