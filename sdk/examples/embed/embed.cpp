// The smallest embedder: example-embed FILE
#include <iostream>

#include <wayside/host.hpp>
#include <wayside/object.hpp>

int main(int argc, char** argv) try {
  const char* path = argc > 1 ? argv[1] : "hut.b3d";
  wayside::Host host;
  const auto hut = host.load<wayside::Object>(path);
  for (const auto& problem : hut.diagnostics()) std::cerr << to_string(problem) << '\n';
  std::cout << hut->mesh().triangles().size() << " triangles, by " << hut.plugin() << '\n';
} catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}
