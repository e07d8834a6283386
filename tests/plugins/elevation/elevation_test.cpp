#include <bit>
#include <thread>

#include <gmock/gmock.h>
#include <sys/inotify.h>
#include <unistd.h>

#include <wayside/sdk/georeference.hpp>
#include <wayside/testing.hpp>

#include "support/binary.hpp"
#include "support/corpus.hpp"

namespace wayside::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsNan;

// Published lengths of a degree at latitude 60 on WGS 84, in metres.
constexpr double degree_east = 55800;
constexpr double degree_north = 111412;

constexpr std::string_view wgs84 =
    R"(GEOGCS["GCS_WGS_1984",DATUM["D_WGS_1984",SPHEROID["WGS_1984",6378137,298.257223563]],PRIMEM["Greenwich",0],)"
    R"(UNIT["Degree",0.017453292519943295]])";

struct Field {
  int type;  // 2 for text, 3 for 16 bits, 12 for doubles.
  std::string data;
};

Field shorts(std::initializer_list<std::int64_t> values) { return {3, little(2, values)}; }
Field doubles(std::initializer_list<double> values) {
  Field field{12, {}};
  for (const double value : values) field.data += little(8, {std::bit_cast<std::int64_t>(value)});
  return field;
}

/// A TIFF of 2 x 2 signed 16-bit samples: 1, 2, 3 and `last`.
std::string tiff(std::map<int, Field> fields = {}, int last = 4) {
  fields.insert({{256, shorts({2})},
                 {257, shorts({2})},
                 {258, shorts({16})},
                 {262, shorts({1})},
                 {273, shorts({8})},
                 {278, shorts({2})},
                 {279, shorts({8})},
                 {339, shorts({2})}});
  std::string directory = little(2, {std::ssize(fields)});
  std::string heap = little(2, {1, 2, 3, last});
  for (const auto& [tag, field] : fields) {
    const int size = field.type == 12 ? 8 : field.type - 1;
    directory += little(2, {tag, field.type}) + little(4, {std::ssize(field.data) / size});
    directory +=
        field.data.size() <= 4 ? (field.data + little(4, {0})).substr(0, 4) : little(4, {8 + std::ssize(heap)});
    if (field.data.size() > 4) heap += field.data;
  }
  return "II" + little(2, {42}) + little(4, {8 + std::ssize(heap)}) + heap + directory + little(4, {0});
}

/// The fields that put the north-west corner at `north`, in a coordinate system of the EPSG's.
std::map<int, Field> located(int system, double north, double cell) {
  const bool degrees = system == 4326;
  return {{33550, doubles({cell, cell, 0})},
          {33922, doubles({0, 0, 0, 10, north, 0})},
          {34735, shorts({1, 1, 0, 2, 1024, 0, 1, degrees ? 2 : 1, degrees ? 2048 : 3072, 0, 1, system})}};
}

/// A USGS DEM in UTM, of two profiles of two samples 30 m apart, with heights in feet.
std::string usgs_dem() {
  const auto field = [](std::size_t width, std::initializer_list<std::string_view> values) {
    std::string text;
    for (const std::string_view value : values) text.append(width - value.size(), ' ').append(value);
    return text;
  };
  std::string file = std::string(144, ' ') + field(6, {"1", "1", "1", "10"});
  for (int i = 0; i < 15; ++i) file += field(24, {"0.0"});
  file += field(6, {"2", "1", "4"});
  file += field(24, {"600.0", "900.0", "600.0", "930.0", "630.0", "930.0", "630.0", "900.0", "10.0", "40.0", "0.0"});
  file += field(6, {"0"}) + field(12, {"30.0", "30.0", "1.0"}) + field(6, {"1", "2"});
  file.resize(1024, ' ');
  file +=
      field(6, {"1", "1", "2", "1"}) + field(24, {"600.0", "900.0", "0.0", "10.0", "20.0"}) + field(6, {"10", "20"});
  file.resize(2048, ' ');
  file += field(6, {"1", "2", "2", "1"}) + field(24, {"630.0", "900.0", "0.0", "30.0", "30.0"}) +
          field(6, {"30", "-32767"});
  file.resize(3072, ' ');
  return file;
}

class Elevation : public ::testing::Test {
 protected:
  Outcome<Heightfield> load(const char* name, std::string_view file, Parameters parameters = {}) {
    host.write(name, file);
    return host.load<Heightfield>({.source = name, .parameters = std::move(parameters)});
  }
  TestHost host;
  std::string header = "ncols 3\nnrows 2\nxllcorner 100\nyllcorner 200\ncellsize 10\n";
};

TEST_F(Elevation, AnAsciiGridHasItsCellSizeAndNoData) {
  const Heightfield ground = *load("a.asc", header + "NODATA_value -1\n1 2.5 -1\n4 5 6e1\n");
  EXPECT_EQ(ground.grid(), (HeightGrid{3, 2, 10, 10}));
  EXPECT_THAT(ground.heights(), ElementsAre(1, 2.5F, IsNan(), 4, 5, 60));
  EXPECT_THAT(load("a.asc", header + "nan -9999 1,5 4 5 6")->heights(), ElementsAre(IsNan(), IsNan(), 1.5F, 4, 5, 6));
  EXPECT_EQ(load("a.asc", "ncols 1\nnrows 1\ndx 2\ndy 3\n7")->grid(), (HeightGrid{1, 1, 2, 3}));
}

TEST_F(Elevation, AnAsciiGridReadsAlikeHoweverItWasSaved) {
  const std::string clean = digest(*load("a.asc", header + "1 2 3\n4 5 6\n"));
  const std::string loose = "\xEF\xBB\xBF\r  NROWS\t2\rNCOLS 3\r\rCellSize 10\r";
  EXPECT_EQ(digest(*load("A.ASC", loose + "YLLCORNER 200\rxllcorner 100\r1 2\r3 4 5 6")), clean);
  EXPECT_THAT(load("A.ASC", loose + "1 2\r3 4 5 6")->heights(), ElementsAre(1, 2, 3, 4, 5, 6));
  std::string wide = "\xFF\xFE";
  for (const char c : header + "1 2 3\r\n4 5 6\r\n") wide += little(2, {c});
  EXPECT_EQ(digest(*load("a.asc", wide)), clean);
}

TEST_F(Elevation, AFaultInAnAsciiGridIsAnErrorAtItsLine) {
  EXPECT_THAT(messages(load("a.asc", header + "1 2 3\n4 five 6\n")),
              HasSubstr("a.asc:7: error: 'five' is not a number"));
  EXPECT_THAT(messages(load("a.asc", header + "1 2 3\n4\n")),
              HasSubstr(":7: error: the file ends after 4 of its 3 x 2"));
  EXPECT_THAT(messages(load("a.asc", header + "1 2 3\n4 5 6\n7\n")), HasSubstr(":8: error: there are more heights"));
  EXPECT_THAT(messages(load("a.asc", "ncols 1\nnrows -1\ncellsize 1\n1")), HasSubstr(":2: error: 'nrows' must be"));
  EXPECT_THAT(messages(load("a.asc", "ncols 1\nnrows 1\n1")), HasSubstr("neither 'cellsize' nor"));
  EXPECT_THAT(messages(load("a.asc", "ncols 1\nnrows 1\ncellsize -1\n1")), HasSubstr(":3: error: 'cellsize' must be"));
}

TEST_F(Elevation, DegreesBecomeOblongMetresByTheProjectionBesideTheFile) {
  const std::string grid = "ncols 1\nnrows 2\nxllcorner 10\nyllcorner 59.999\ncellsize 0.001\n1\n2\n";
  const auto guessed = load("a.asc", grid);
  EXPECT_THAT(messages(guessed), HasSubstr("look like degrees"));
  host.write("A.PRJ", "\xEF\xBB\xBF" + std::string(wgs84));
  const auto told = load("a.asc", grid);
  EXPECT_EQ(messages(told), "");
  for (const HeightGrid& cells : {guessed->grid(), told->grid()}) {
    EXPECT_NEAR(cells.cell_x, degree_east / 1000, 0.001);
    EXPECT_NEAR(cells.cell_z, degree_north / 1000, 0.001);
  }
}

TEST_F(Elevation, AGeoTiffsUnitsBecomeMetres) {
  EXPECT_EQ(load("a.tif", tiff())->grid(), (HeightGrid{2, 2, 1, 1}));
  EXPECT_EQ(load("a.tif", tiff(located(32632, 5e6, 25)))->grid(), (HeightGrid{2, 2, 25, 25}));
  EXPECT_NEAR(load("a.tif", tiff(located(4326, 61, 1)))->grid().cell_x, degree_east, 1);
  EXPECT_NEAR(load("feet.tif", tiff(located(2227, 2e6, 3937)))->grid().cell_x, 1200, 1e-6);
  EXPECT_NEAR(load("web.tif", tiff(located(3857, 8399738, 10)))->grid().cell_x, 5, 0.001);
}

TEST_F(Elevation, ACropKeepsItsPlaceOnTheEarthWhateverItsCellSize) {
  host.write("a.prj", wgs84);
  const std::string grid = "ncols 3\nnrows 2\nxllcorner 10\nyllcorner 50\ncellsize 0.5\n1 2 3\n4 5 6\n";
  const auto ground = load("a.asc", grid, {{"crop", Numbers{{1, 1, 2, 1}}}, {"cell_size", Numbers{{7, 9}}}});
  const sdk::Georeference place = sdk::georeference_of(*ground).value();
  EXPECT_LT(length(*to_degrees(place, {7, 0}) - Vec2d{11.25, 50.25}), 1e-12);
  EXPECT_THAT(place.system, HasSubstr("6378137"));
}

TEST_F(Elevation, AProjectedRasterKnowsItsLongitudeAndLatitude) {
  // In UTM zone 32 the meridian of 9 degrees has the easting 500 km. From the equator to 45 degrees a meridian is
  // 4,984,944.378 m long, and UTM scales that by 0.9996.
  auto fields = located(32632, 0, 1000);
  fields[33922] = doubles({0, 0, 0, 500e3 - 1500, 4984944.378 * 0.9996 + 500, 0});
  const sdk::Georeference place = sdk::georeference_of(*load("a.tif", tiff(fields))).value();
  EXPECT_LT(length(*from_degrees(place, {9, 45}) - Vec2d{1000, 0}), 0.01);
  EXPECT_THAT(place.system, HasSubstr("UTM zone 32N"));
}

TEST_F(Elevation, AFileWithNoCoordinateSystemKeepsItsCoordinatesAlone) {
  EXPECT_FALSE(sdk::georeference_of(*load("a.tif", tiff())));
  // Stored from the south: the row at 2007 is the northern one.
  host.write("a.tfw", "5\n0\n0\n7\n1000\n2000\n");
  const sdk::Georeference place = sdk::georeference_of(*load("a.tif", tiff())).value();
  EXPECT_LT(length(to_coordinates(place, {5, 0}) - Vec2d{1005, 2007}), 1e-9);
  EXPECT_LT(length(to_coordinates(place, {0, 7}) - Vec2d{1000, 2000}), 1e-9);
  EXPECT_TRUE(place.degrees.empty());
}

TEST_F(Elevation, AGeoTiffsNoDataIsNoHeight) {
  EXPECT_THAT(load("a.tif", tiff({{42113, {2, std::string("2\0", 2)}}}))->heights(), ElementsAre(1, IsNan(), 3, 4));
  EXPECT_THAT(load("a.tif", tiff({}, -32768))->heights(), ElementsAre(1, 2, 3, IsNan()));
}

TEST_F(Elevation, SidecarsPlaceAndScaleATiffAndRowZeroIsNorth) {
  host.write("a.tfw", "5\r0\r0\r7\r1000\r2000\r");
  host.write("a.tif.aux.xml", R"(<PAMDataset><PAMRasterBand band="1"><UnitType>cm</UnitType><Scale>100</Scale>
                                 <Offset>1000</Offset></PAMRasterBand></PAMDataset>)");
  const Heightfield ground = *load("a.tif", tiff());
  EXPECT_EQ(ground.grid(), (HeightGrid{2, 2, 5, 7}));
  EXPECT_THAT(ground.heights(), ElementsAre(13, 14, 11, 12));
  EXPECT_THAT(load("a.tif", tiff(), {{"crop", Numbers{{1, 0, 1, 1}}}})->heights(), ElementsAre(14));
}

TEST_F(Elevation, SignedBytesGoBelowZero) {
  EXPECT_THAT(load("a.tif", tiff({{258, shorts({8})}, {273, shorts({12})}, {279, shorts({4})}}, -2))->heights(),
              ElementsAre(3, 0, -2, -1));
}

TEST_F(Elevation, ASidecarThatMakesNoSenseIsAnError) {
  host.write("a.tfw", "5\n0\n0\n");
  host.write("a.prj", "PROJCS[");
  host.write("a.tif.aux.xml", "<PAMDataset><PAMRasterBand");
  EXPECT_THAT(messages(load("a.tif", tiff())), ::testing::AllOf(HasSubstr("a.tfw: error: a world file has six lines"),
                                                                HasSubstr("the .prj file beside it"),
                                                                HasSubstr("a.tif.aux.xml: error: the XML is damaged")));
}

std::string in_feet(const std::string& proj_string) {
  return R"(PROJCS["p",)" + std::string(wgs84) +
         R"(,PROJECTION["Mercator_1SP"],UNIT["Foot",0.3048],EXTENSION["PROJ4",")" + proj_string + "\"]]";
}

TEST_F(Elevation, ACoordinateSystemWithAProjStringKeepsItsUnit) {
  const std::string system = in_feet("+proj=merc +ellps=WGS84 +units=ft +nadgrids=@null");
  host.write("a.prj", system);
  host.write("b.tif.aux.xml", "<?xml version=\"1.0\"?><PAMDataset><SRS>" + system +
                                  "</SRS><GeoTransform>0, 10, 0, 0, 0, -10</GeoTransform></PAMDataset>");
  for (const auto& ground : {load("a.asc", header + "1 2 3 4 5 6"), load("b.tif", tiff())}) {
    EXPECT_EQ(messages(ground), "");
    EXPECT_DOUBLE_EQ(ground->grid().cell_x, 3.048);
  }
}

TEST_F(Elevation, NoTextInAFileMakesTheLibrariesOpenAnother) {
  const ScratchFolder folder;
  const std::string outside = folder / "outside";
  std::ofstream(outside) << tiff();
  const int watch = inotify_init1(IN_NONBLOCK);
  ASSERT_GE(inotify_add_watch(watch, outside.c_str(), IN_OPEN), 0);
  const auto was_opened = [&] {
    std::array<char, 4096> events{};
    return read(watch, events.data(), events.size()) > 0;
  };
  const auto expect_closed = [&](const char* sidecar, const std::string& text, const std::map<int, Field>& fields) {
    TestHost fresh;
    fresh.write(sidecar, text);
    fresh.write("a.tif", tiff(fields));
    EXPECT_TRUE(fresh.load<Heightfield>("a.tif")) << text;
    EXPECT_FALSE(was_opened()) << sidecar << ": " << text;
  };

  const std::string wrapped = in_feet("+proj=ob_tran +o_proj=longlat +o_lat_p=10 +ellps=WGS84 +nadgrids=" + outside);
  for (const std::string& system : {outside, "/vsisubfile/0," + outside, "+init=" + outside + ":1",
                                    "+proj=tinshift +file&#61;" + outside, wrapped}) {
    expect_closed("a.tif.aux.xml", "<PAMDataset><SRS>" + system + "</SRS></PAMDataset>", {});
    expect_closed("a.tif.aux.xml", "<PAMDataset><GCPList Projection='" + system + "'/></PAMDataset>", {});
  }
  expect_closed("a.tif.aux.xml",
                R"(<PAMDataset><Metadata domain="OVERVIEWS"><MDI key="OVERVIEW_FILE">)" + outside +
                    "</MDI></Metadata></PAMDataset>",
                {});
  expect_closed("a.prj", wrapped, {});
  const std::string shifted = R"(GEOGCS["a",DATUM["b",SPHEROID["c",6378206.4,294.98],EXTENSION["PROJ4_GRIDS",")" +
                              outside + R"("]],PRIMEM["Greenwich",0],UNIT["degree",0.0174532925199433]])";
  const std::string crs = R"(GEOGCRS["a",DATUM["b",ELLIPSOID["c",6378206.4,294.98]],CS[ellipsoidal,2],)"
                          R"(AXIS["lat",north],AXIS["lon",east],ANGLEUNIT["degree",0.0174532925199433]])";
  const std::string bound = "BOUNDCRS[SOURCECRS[" + crs + "],TARGETCRS[" + crs +
                            R"(],ABRIDGEDTRANSFORMATION["d",METHOD["NTv2",ID["EPSG",9615]],)" +
                            R"(ParameterFile["Latitude and longitude difference file",")" + outside + "\"]]]";
  expect_closed("a.tif.aux.xml", "<PAMDataset><SRS>" + shifted + "</SRS></PAMDataset>", located(4326, 61, 1));
  for (const std::string& system : {wrapped, shifted, bound}) {
    expect_closed("a.prj", system, {{33550, doubles({1, 1, 0})}, {33922, doubles({0, 0, 0, 10, 20, 0})}});
  }
  for (const std::string& citation : {"ESRI PE String = " + wrapped + "|", "ESRI PE String = " + shifted + "|",
                                      std::string(17, ' ') + wrapped + "ESRI PE String = |"}) {
    expect_closed("unused", citation,
                  {{34735, shorts({1, 1, 0, 2, 1024, 0, 1, 32767, 3073, 34737, std::ssize(citation), 0})},
                   {34737, {2, citation + '\0'}}});
  }
  EXPECT_TRUE(std::ifstream(outside).is_open() && was_opened());
  close(watch);
}

TEST_F(Elevation, AHugeClaimIsRefusedBeforeItIsUnpacked) {
  const Field side = shorts({60000});
  EXPECT_THAT(messages(load("a.tif", tiff({{256, side}, {257, side}, {278, side}}))), HasSubstr("limits.samples"));
  EXPECT_THAT(messages(load("a.xyz", "0 0 1\n1 0 1\n15000 0 1\n0 1 1\n0 15000 2\n")),
              HasSubstr("fill almost none of the 15001 x 15001 grid"));
}

TEST_F(Elevation, ATitleAboveTheColumnsOfAnXyzFileIsNamedAsTheCause) {
  EXPECT_THAT(messages(load("a.xyz", "Survey\n\nx,y,z\n0,0,1\n1,0,2\n0,1,3\n1,1,4\n")),
              HasSubstr("a.xyz:3: error: only one line, of column names, may come before the points"));
}

TEST_F(Elevation, AnSrtmTileIsPlacedByItsName) {
  const std::string tile = std::string(std::size_t{2} * 1201 * 1200, '\0') + big(2, {-32768, 300, -5}) +
                           std::string(std::size_t{2} * 1198, '\0');
  const Parameters south_west{{"crop", Numbers{{0, 1200, 3, 1}}}};
  const auto ground = load("alps_N60E010.SRTMGL3.hgt", tile, south_west);
  EXPECT_EQ(messages(ground), "");
  EXPECT_THAT(ground->heights(), ElementsAre(IsNan(), 300, -5));
  EXPECT_NEAR(ground->grid().cell_x, degree_east / 1200, 0.001);
  EXPECT_NEAR(ground->grid().cell_z, degree_north / 1200, 0.001);
  EXPECT_LT(length(*to_degrees(sdk::georeference_of(*ground).value(), {0, 0}) - Vec2d{10, 60}), 1e-9);
  EXPECT_FALSE(sdk::georeference_of(*load("alps.hgt", tile, south_west)));
  EXPECT_THAT(messages(load("alps.hgt", tile, south_west)), HasSubstr("does not say where the tile lies"));
  EXPECT_EQ(messages(load("alps.hgt", tile, Parameters(south_west).set("cell_size", Numbers{{68, 92}}))), "");
  EXPECT_THAT(messages(load("N60E010.hgt", tile.substr(2))), HasSubstr("cut short"));
}

TEST_F(Elevation, AUsgsDemsProfilesRunNorthAndItsFeetBecomeMetres) {
  const Heightfield ground = *load("quad.dem", usgs_dem());
  EXPECT_EQ(ground.grid(), (HeightGrid{2, 2, 30, 30}));
  using ::testing::FloatEq;
  EXPECT_THAT(ground.heights(), ElementsAre(FloatEq(6.096F), IsNan(), FloatEq(3.048F), FloatEq(9.144F)));
}

TEST_F(Elevation, AVirtualRasterIsRefusedUnderAnyName) {
  for (const char* name : {"a.tif", "a.dem", "a.asc", "a.vrt"}) {
    EXPECT_FALSE(load(name, R"(<VRTDataset rasterXSize="2" rasterYSize="2"><VRTRasterBand dataType="Int16" band="1"/>
                               </VRTDataset>)"))
        << name;
  }
}

TEST_F(Elevation, DamageGivesAResultOrAnErrorAndNothingOnStandardError) {
  TestHost limited({.configuration = Configuration{.limits = {.samples = 10000}}});
  int failures = 0;
  ::testing::internal::CaptureStderr();
  for (const std::string& file : with_each_byte_damaged(tiff())) {
    limited.write("a.tif", file);
    const auto ground = limited.load<Heightfield>("a.tif");
    failures += ground ? 0 : 1;
    EXPECT_THAT(messages(ground), ::testing::Not(::testing::AnyOf(HasSubstr("vsimem"), HasSubstr("source.tif"))));
  }
  EXPECT_EQ(::testing::internal::GetCapturedStderr(), "");
  EXPECT_GT(failures, 50);
}

TEST_F(Elevation, ThreadsLoadDifferentFilesAtOnce) {
  for (int i = 0; i < 4; ++i) host.write(std::to_string(i) + ".tif", tiff({}, i));
  std::vector<std::jthread> threads;
  threads.reserve(4);
  for (int i = 0; i < 4; ++i) {
    threads.emplace_back([&, i] {
      for (int round = 0; round < 10; ++round) {
        EXPECT_EQ(host.load<Heightfield>({.source = std::to_string(i) + ".tif"}, {.cache = false})->sample(1, 1), i);
      }
    });
  }
}

TEST_F(Elevation, AThousandsSeparatorIsNotTakenForADecimalMark) {
  for (const char* heights : {"998.5 1,234 3 4 5 6", "998 1,234 997 996 995 994", "998,5 1.234 3 4 5 6"}) {
    EXPECT_THAT(messages(load("a.asc", header + heights)), HasSubstr("234' seems to have a thousands separator"));
  }
  const auto commas = load("a.asc", header + "1,125 2,5 3 4 5 6");
  EXPECT_EQ(messages(commas), "");
  EXPECT_EQ(commas->sample(0, 0), 1.125F);
  EXPECT_THAT(messages(load("a.asc", header + "1,125 1,250 1,375 1,500 1,625 1,750")), HasSubstr("warning: the comma"));
}

TEST_F(Elevation, TheProjectionBesideTheFileGivesTheUnitOfHeights) {
  const auto height_under = [&](const std::string& projection) {
    host.write("a.prj", projection);
    return load("a.asc", "ncols 1\nnrows 1\nxllcorner 1\nyllcorner 1\ncellsize 1\n100")->sample(0, 0);
  };
  const std::string utm = "Projection UTM\nZone 10\nDatum NAD83\nUnits METERS\nZunits ";
  EXPECT_FLOAT_EQ(height_under(utm + "FEET\nParameters"), 30.48F);
  EXPECT_FLOAT_EQ(height_under(utm + "NO\nParameters"), 100);
  EXPECT_FLOAT_EQ(height_under(utm + "100.0\nParameters"), 1);
  EXPECT_FLOAT_EQ(
      height_under(std::string(wgs84) + R"(,VERTCS["NAVD_1988",VDATUM["North_American_Vertical_Datum_1988"],)"
                                        R"(PARAMETER["Direction",1.0],UNIT["Foot",0.3048]])"),
      30.48F);
}

TEST_F(Elevation, WithNoKindNamedATiffIsHeightsUnlessItHasColours) {
  host.write("heights.tif", tiff());
  EXPECT_EQ(host.load("heights.tif")->type(), "heightfield");
  host.write("colours.tif", tiff({{256, shorts({1})},
                                  {258, shorts({8})},
                                  {262, shorts({2})},
                                  {277, shorts({3})},
                                  {279, shorts({6})},
                                  {339, shorts({1})}}));
  EXPECT_EQ(host.load("colours.tif")->type(), "texture");
  EXPECT_EQ(host.load({.source = "colours.tif", .parameters = {{"band", 1}}})->type(), "heightfield");
}

class ElevationCorpus : public CorpusTest {};

TEST_F(ElevationCorpus, RealFilesHaveTheExpectedSamplesAndCells) {
  TestHost host({.files = native_file_system()});
  for (Row row : table("generators/terrain/expected.tsv")) {
    SCOPED_TRACE(row["file"]);
    const auto ground = host.load<Heightfield>(corpus("generators/terrain/" + row["file"]));
    ASSERT_EQ(messages(ground), "");
    const auto whole = [&](const char* key) { return static_cast<std::uint32_t>(std::stoul(row[key])); };
    EXPECT_NEAR(ground->sample(whole("probe_col"), whole("probe_row")), std::stod(row["probe_value"]), 1e-3);
    EXPECT_EQ(ground->statistics().no_data, whole("nodata_count"));
    const double cell = row["cell_unit"] == "-" ? 1 : row["cell_unit"] == "degree" ? 68.3 : std::stod(row["cell_x"]);
    EXPECT_NEAR(ground->grid().cell_x, cell, cell * 0.005);
  }
}

}  // namespace
}  // namespace wayside::testing
