// Pins the C ABI on 64-bit targets. Released plugins have these numbers compiled in: never change one.
#include <cstddef>

#include <gmock/gmock.h>

#include <wayside/wayside.h>

namespace {

using ::testing::ElementsAre;
using Layout = std::vector<std::size_t>;

#define AT(field) offsetof(Struct, field)

TEST(Abi, StringKeepsItsLayout) {
  using Struct = wayside_string;
  EXPECT_EQ(sizeof(Struct), 16);
  EXPECT_EQ((Layout{AT(data), AT(size)}), (Layout{0, 8}));
}

TEST(Abi, ResultKeepsItsLayout) {
  using Struct = wayside_result;
  EXPECT_EQ(sizeof(Struct), 16);
  EXPECT_EQ((Layout{AT(status), AT(padding), AT(content)}), (Layout{0, 4, 8}));
}

TEST(Abi, DiagnosticKeepsItsLayout) {
  using Struct = wayside_diagnostic;
  EXPECT_EQ(sizeof(Struct), 72);
  EXPECT_EQ((Layout{AT(size), AT(severity), AT(message), AT(file), AT(offset), AT(line), AT(flags), AT(plugin)}),
            (Layout{0, 4, 8, 24, 40, 48, 52, 56}));
}

TEST(Abi, ArrayKeepsItsLayout) {
  using Struct = wayside_array;
  EXPECT_EQ(sizeof(Struct), 48);
  EXPECT_EQ((Layout{AT(name), AT(data), AT(count), AT(scalar), AT(components), AT(owner)}),
            (Layout{0, 16, 24, 32, 36, 40}));
}

TEST(Abi, ChildKeepsItsLayout) {
  using Struct = wayside_child;
  EXPECT_EQ(sizeof(Struct), 24);
  EXPECT_EQ((Layout{AT(name), AT(content)}), (Layout{0, 16}));
}

TEST(Abi, ContentKeepsItsLayout) {
  using Struct = wayside_content;
  EXPECT_EQ(sizeof(Struct), 72);
  EXPECT_EQ((Layout{AT(size), AT(padding), AT(type), AT(arrays), AT(array_count), AT(children), AT(child_count),
                    AT(retain), AT(release)}),
            (Layout{0, 4, 8, 24, 32, 40, 48, 56, 64}));
}

TEST(Abi, DraftKeepsItsLayout) {
  using Struct = wayside_draft;
  EXPECT_EQ(sizeof(Struct), 56);
  EXPECT_EQ((Layout{AT(size), AT(padding), AT(type), AT(arrays), AT(array_count), AT(children), AT(child_count)}),
            (Layout{0, 4, 8, 24, 32, 40, 48}));
}

TEST(Abi, PlacementKeepsItsLayout) {
  using Struct = wayside_placement;
  EXPECT_EQ(sizeof(Struct), 136);
  EXPECT_EQ((Layout{AT(reference), AT(axes), AT(origin), AT(track_position), AT(track_start), AT(track_end), AT(role),
                    AT(tag)}),
            (Layout{0, 8, 80, 104, 112, 120, 128, 132}));
}

TEST(Abi, CallKeepsItsLayout) {
  using Struct = wayside_call;
  EXPECT_EQ(sizeof(Struct), 16);
  EXPECT_EQ((Layout{AT(size), AT(depth), AT(get_interface)}), (Layout{0, 4, 8}));
}

TEST(Abi, RequestKeepsItsLayout) {
  using Struct = wayside_request;
  EXPECT_EQ(sizeof(Struct), 72);
  EXPECT_EQ((Layout{AT(size), AT(flags), AT(kind), AT(source), AT(plugin), AT(input), AT(parameters)}),
            (Layout{0, 4, 8, 24, 40, 56, 64}));
}

TEST(Abi, HostV1KeepsItsLayout) {
  using Struct = wayside_host_v1;
  EXPECT_EQ(sizeof(Struct), 168);
  EXPECT_EQ((Layout{AT(allocate),
                    AT(seal),
                    AT(fail),
                    AT(probe),
                    AT(load),
                    AT(generate),
                    AT(encode),
                    AT(open_session),
                    AT(query_session),
                    AT(close_session),
                    AT(register_content),
                    AT(resolve),
                    AT(place),
                    AT(traverse),
                    AT(find),
                    AT(read),
                    AT(list),
                    AT(report),
                    AT(provenance),
                    AT(progress),
                    AT(limit)}),
            (Layout{0, 8, 16, 24, 32, 40, 48, 56, 64, 72, 80, 88, 96, 104, 112, 120, 128, 136, 144, 152, 160}));
}

TEST(Abi, HostV2KeepsItsLayout) {
  using Struct = wayside_host_v2;
  EXPECT_EQ(sizeof(Struct), 176);
  EXPECT_EQ((Layout{AT(v1), AT(describe)}), (Layout{0, 168}));
}

TEST(Abi, InstanceV1KeepsItsLayout) {
  using Struct = wayside_instance_v1;
  EXPECT_EQ(sizeof(Struct), 16);
  EXPECT_EQ((Layout{AT(create), AT(destroy)}), (Layout{0, 8}));
}

TEST(Abi, LoaderV1KeepsItsLayout) {
  using Struct = wayside_loader_v1;
  EXPECT_EQ(sizeof(Struct), 16);
  EXPECT_EQ((Layout{AT(probe), AT(load)}), (Layout{0, 8}));
}

TEST(Abi, LoaderV2KeepsItsLayout) {
  using Struct = wayside_loader_v2;
  EXPECT_EQ(sizeof(Struct), 24);
  EXPECT_EQ((Layout{AT(v1), AT(describe)}), (Layout{0, 16}));
}

TEST(Abi, GeneratorV1KeepsItsLayout) {
  using Struct = wayside_generator_v1;
  EXPECT_EQ(sizeof(Struct), 8);
  EXPECT_EQ((Layout{AT(generate)}), (Layout{0}));
}

TEST(Abi, SessionV1KeepsItsLayout) {
  using Struct = wayside_session_v1;
  EXPECT_EQ(sizeof(Struct), 24);
  EXPECT_EQ((Layout{AT(open), AT(query), AT(close)}), (Layout{0, 8, 16}));
}

TEST(Abi, ExporterV1KeepsItsLayout) {
  using Struct = wayside_exporter_v1;
  EXPECT_EQ(sizeof(Struct), 8);
  EXPECT_EQ((Layout{AT(encode)}), (Layout{0}));
}

TEST(Abi, ArchiveV1KeepsItsLayout) {
  using Struct = wayside_archive_v1;
  EXPECT_EQ(sizeof(Struct), 16);
  EXPECT_EQ((Layout{AT(list), AT(read)}), (Layout{0, 8}));
}

TEST(Abi, ConstantsKeepTheirValues) {
  EXPECT_EQ((Layout{WAYSIDE_OK, WAYSIDE_FAILED, WAYSIDE_DECLINED, WAYSIDE_UNSUPPORTED, WAYSIDE_NOT_FOUND,
                    WAYSIDE_INVALID, WAYSIDE_CYCLE, WAYSIDE_OVER_LIMIT, WAYSIDE_CANCELLED}),
            (Layout{0, 1, 2, 3, 4, 5, 6, 7, 8}));
  EXPECT_EQ((Layout{WAYSIDE_SEVERITY_ERROR, WAYSIDE_SEVERITY_WARNING, WAYSIDE_SEVERITY_NOTE}), (Layout{0, 1, 2}));
  EXPECT_EQ((Layout{WAYSIDE_SCALAR_U8, WAYSIDE_SCALAR_U16, WAYSIDE_SCALAR_U32, WAYSIDE_SCALAR_U64, WAYSIDE_SCALAR_I16,
                    WAYSIDE_SCALAR_I32, WAYSIDE_SCALAR_I64, WAYSIDE_SCALAR_F32, WAYSIDE_SCALAR_F64, WAYSIDE_SCALAR_BOOL,
                    WAYSIDE_SCALAR_TEXT, WAYSIDE_SCALAR_TEXTS}),
            (Layout{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11}));
  EXPECT_EQ((Layout{WAYSIDE_ROLE_SCENERY, WAYSIDE_ROLE_SIGNAL, WAYSIDE_ROLE_STOCK}), (Layout{0, 1, 2}));
  EXPECT_EQ((Layout{WAYSIDE_LIMIT_FILE_BYTES, WAYSIDE_LIMIT_SAMPLES, WAYSIDE_LIMIT_VERTICES, WAYSIDE_LIMIT_PLACEMENTS,
                    WAYSIDE_LIMIT_DEPTH, WAYSIDE_LIMIT_FORMULA_NESTING, WAYSIDE_LIMIT_CALLS, WAYSIDE_LIMIT_THREADS}),
            (Layout{0, 1, 2, 3, 4, 5, 6, 7}));
  EXPECT_EQ(
      (Layout{WAYSIDE_REQUEST_NEXT, WAYSIDE_REQUEST_GUESSING, WAYSIDE_REQUEST_HINTS, WAYSIDE_DIAGNOSTIC_HAS_OFFSET}),
      (Layout{1, 2, 4, 1}));
  EXPECT_EQ(WAYSIDE_DIAGNOSTIC_THROWN, 2U);
  const std::vector<std::string> names{
      WAYSIDE_ENTRY_SYMBOL, WAYSIDE_HOST_V1,      WAYSIDE_HOST_V2,    WAYSIDE_INSTANCE_V1, WAYSIDE_LOADER_V1,
      WAYSIDE_LOADER_V2,    WAYSIDE_GENERATOR_V1, WAYSIDE_SESSION_V1, WAYSIDE_EXPORTER_V1, WAYSIDE_ARCHIVE_V1};
  EXPECT_THAT(names, ElementsAre("wayside_get_interface", "wayside.host/1", "wayside.host/2", "wayside.instance/1",
                                 "wayside.loader/1", "wayside.loader/2", "wayside.generator/1", "wayside.session/1",
                                 "wayside.exporter/1", "wayside.archive/1"));
}

}  // namespace
