#include <cstdlib>

#include <wayside/heightfield.hpp>

#include "support/stream_client.hpp"

namespace {

std::size_t& allocations() {
  thread_local std::size_t count = 0;
  return count;
}

}  // namespace

void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  ++allocations();
  return std::malloc(std::max<std::size_t>(size, 1));
}
void* operator new(std::size_t size) {
  if (void* memory = operator new(size, std::nothrow)) return memory;
  throw std::bad_alloc();
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }

namespace wayside::testing {
namespace {

TEST(StreamFrames, ACameraThatMovesAmongBlocksWhichHaveComeAllocatesNothing) {
  TestHost host;
  const HeightGrid grid{1100, 1100};
  WorldData world{.layers = {*make_heightfield(host, grid, std::vector<float>(grid.size()))}};
  for (int i = 0; i < 30; ++i) world.placements.push_back(board_at(host, {100.0 * i, 0, 0}));
  StreamClient client(host, *make_world(host, world), {.terrain_detail = 0.05});
  const std::size_t at_first = allocations();
  for (const double x : {460.0, 440.0, 420.0, 400.0, 380.0, 380.0}) client.settle({x, 300, 0});
  EXPECT_GT(allocations(), at_first);

  const std::size_t before = allocations();
  std::size_t entered = 0;
  for (int frame = 0; frame < 100; ++frame)
    entered += client.stream.update({380.0 + frame % 30, 300, 0}).entered.size();
  EXPECT_EQ(allocations(), before);
  EXPECT_GT(entered, 0U);
}

}  // namespace
}  // namespace wayside::testing
