// The sections of train.dat beyond the cars, and the content that holds them.
#include <wayside/driving.hpp>

#include "support/bve_objects.hpp"

namespace wayside::testing {
namespace {

using Seconds = std::vector<double>;

class BveControls : public ::testing::Test {
 protected:
  /// The sections start at line 2.
  TrainControls load(const std::string& sections, const std::string& signature = "BVE2000000") {
    host.write("/t/train.dat", signature + "\n" + sections + "\n#CAR\n40\n1");
    const auto loaded = host.load<Consist>({.source = "/t", .parameters = parameters});
    said = messages(loaded);
    problems = problem_lines(loaded);
    consist = *loaded;
    return *driving_of(consist).controls;
  }
  /// In the file's own units.
  static double kmh_a_second(const TrainControls& controls, std::uint32_t notch, double kmh) {
    return acceleration_at(controls, notch, kmh / 3.6) * 3.6;
  }

  TestHost host;
  Parameters parameters;
  Consist consist;
  std::string said;
  std::string problems;
};

TEST_F(BveControls, ACurveIsALineThenConstantPowerThenItsExponent) {
  const TrainControls controls = load("#HANDLE\n0\n1\n#ACCELERATION\n3, 2, 20, 40, 3");
  EXPECT_EQ(said, "");
  EXPECT_NEAR(kmh_a_second(controls, 1, 0), 3, 1e-9);
  EXPECT_NEAR(kmh_a_second(controls, 1, 10), 2.5, 1e-9);
  EXPECT_NEAR(kmh_a_second(controls, 1, -32), 2.0 * 20 / 32, 1e-9);
  EXPECT_NEAR(kmh_a_second(controls, 1, 80), 1.0 / 8, 1e-9);
  EXPECT_EQ(kmh_a_second(controls, 0, 10), 0);
  EXPECT_EQ(kmh_a_second(controls, 2, 10), 0);
}

TEST_F(BveControls, Bve1ExponentsAreConvertedAndKeptWithinBounds) {
  // The exponent is 1 - v2 * ln(e) / ln(9 / 4), so at v2 = 2 km/h an e of 2/3 gives 2.
  const std::string sections = "#HANDLE\n0\n3\n#ACCELERATION\n1,1,2,2,0.6666666667\n1,1,50,50,0.5\n1,1,50,50,2";
  const auto old = load(sections, "BVE1220000").acceleration;
  EXPECT_NEAR(old.at(0).exponent, 2, 1e-6);
  EXPECT_EQ(std::pair(old.at(1).exponent, old.at(2).exponent), std::pair(4.0, 1.0));
  EXPECT_EQ(load(sections, "BVE2000000").acceleration.at(1).exponent, 0.5);
  EXPECT_EQ(load(sections, "").acceleration.at(1).exponent, 0.5);
}

TEST_F(BveControls, BlankLinesAndRowsBeyondTheNotchesAreNoCurves) {
  const TrainControls controls =
      load("#ACCELERATION\n1,1,9,9,1\n\n\"2\",\"2\",\"9\",\"9\",\"1\"\n0,0,0,0,1\n#HANDLE\n0\n2");
  EXPECT_EQ(said, "");
  EXPECT_EQ(controls.acceleration.size(), 2U);
  EXPECT_NEAR(kmh_a_second(controls, 2, 0), 2, 1e-9);
}

TEST_F(BveControls, AFaultyCurveIsReportedAndMendedAsOpenBveDoes) {
  const auto curves =
      load("#ACCELERATION\n0,1,36,72,1\n1,1,72,36,1\n1,1,18\n1,5,1,5,9,9,1\n#HANDLE\n0\n5").acceleration;
  EXPECT_EQ(problems, "E3 E4 E5 W6 W2 ");
  EXPECT_TRUE(mentions(said, "has 7 values, and only 5 are read. Decimals need a point"));
  EXPECT_TRUE(mentions(said, "curves for 4 of the 5 power notches"));
  EXPECT_EQ(curves.at(0).at_rest, 1);
  EXPECT_DOUBLE_EQ(curves.at(1).fall_off_speed, 20);
  EXPECT_DOUBLE_EQ(curves.at(2).base_speed, (5 + 1) / 2.0);
}

TEST_F(BveControls, MissingSectionsGiveOpenBvesDefaultsInSilence) {
  const TrainControls c = load("");
  EXPECT_EQ(said, "");
  EXPECT_EQ(std::tuple(c.power_notches, c.brake_notches, c.brake_type), std::tuple(8U, 8U, BrakeType::electromagnetic));
  EXPECT_EQ(std::tuple(c.service_pressure, c.reservoir_min_pressure, c.reservoir_max_pressure, c.brake_pipe_pressure),
            std::tuple(440e3, 690e3, 780e3, 490e3));
  EXPECT_EQ(std::tuple(c.static_friction, c.rolling_resistance, c.aerodynamic_drag), std::tuple(0.35, 0.0025, 1.1));
  EXPECT_EQ(std::tuple(c.power_jerk_up, c.emergency_rate, c.release_rate, c.door_width),
            std::tuple(10, 300e3, 200e3, 1));
  EXPECT_DOUBLE_EQ(c.deceleration, 1 / 3.6);
  EXPECT_EQ(c.readhesion, Readhesion::cut_off);
  EXPECT_TRUE(c.safety_devices.empty() && c.acceleration.empty() && driving_of(consist).motor_tables.empty());
}

TEST_F(BveControls, EveryLineHasItsPlaceAndItsUnit) {
  const TrainControls c = load(
      "#DECELERATION\n3.6\n0.3\n0\n0.004\n0.9\n#MOVE\n50\n60\n70\n80\n100\n150\n#BRAKE\n1\n2\n18\n1\n"
      "#PRESSURE\n300\n350\n600\n700\n500\n#HANDLE\n2\n1\n7\n1\n2\n3\n2\n1\n5\n#ACCELERATION\n0.9,0.5,9,9,1\n"
      "#DEVICE\n1\n2\n1\n1\n1\n3\n0\n2\n1\n2\n1300\n40",
      "OPENBVE15311");
  EXPECT_EQ(said, "");
  EXPECT_EQ(std::tuple(c.static_friction, c.rolling_resistance, c.aerodynamic_drag), std::tuple(0.3, 0.004, 0.9));
  EXPECT_EQ(std::tuple(c.power_jerk_up, c.power_jerk_down, c.brake_jerk_up, c.brake_jerk_down),
            std::tuple(0.5, 0.6, 0.7, 0.8));
  EXPECT_EQ(std::tuple(c.service_rate, c.emergency_rate, c.release_rate), std::tuple(30e3, 100e3, 150e3));
  EXPECT_EQ(std::tuple(c.brake_type, c.blending, c.loco_brake, c.loco_brake_mode, c.loco_brake_notches),
            std::tuple(BrakeType::electric_command, BrakeBlending::motors_first, LocoBrake::notched,
                       LocoBrakeMode::blocking, 3U));
  EXPECT_DOUBLE_EQ(c.blending_speed, 5);
  EXPECT_DOUBLE_EQ(c.electric_deceleration, 0.5);  // The root of 0.25 m/s² times 1 m/s².
  EXPECT_EQ(std::tuple(c.service_pressure, c.emergency_pressure, c.reservoir_min_pressure, c.reservoir_max_pressure,
                       c.brake_pipe_pressure),
            std::tuple(300e3, 350e3, 600e3, 700e3, 500e3));
  EXPECT_EQ(std::tuple(c.single_handle, c.interlock, c.hold_brake, c.brake_notches, c.driver_brake_notches),
            std::tuple(false, Interlock::power, true, 6U, 5U));
  EXPECT_EQ(std::tuple(c.power_reduce_steps, c.emergency_resets_power, c.emergency_resets_reverser),
            std::tuple(1U, false, true));
  EXPECT_EQ(c.safety_devices, (Texts{"ats-sn", "ats-p", "atc", "atc-automatic", "eb"}));
  EXPECT_EQ(std::tuple(c.constant_speed, c.readhesion, c.pass_alarm, c.door_opening, c.door_closing),
            std::tuple(true, Readhesion::fast, PassAlarm::loop, DoorControl::automatic, DoorControl::manual));
  EXPECT_EQ(std::pair(c.door_width, c.door_tolerance), std::pair(1.3, 0.04));
}

TEST_F(BveControls, AnAutomaticAirBrakeHasTwoHandlesAndNoHoldBrake) {
  const TrainControls c =
      load("#HANDLE\n1\n4\n0\n#BRAKE\n2\n0\n30\n#DEVICE\n-1\n0\n0\n0\n1\n-1\n#PRESSURE\n400\n400\n800");
  EXPECT_EQ(said, "");
  EXPECT_EQ(std::tuple(c.single_handle, c.hold_brake, c.blending_speed, c.readhesion),
            std::tuple(false, false, 0, Readhesion::none));
  EXPECT_EQ(c.brake_pipe_pressure, 700e3);  // Three quarters of the way from the emergency pressure to the reservoir's.
  EXPECT_EQ(c.service_rate, c.emergency_rate);
}

TEST_F(BveControls, TheVersionDecidesWhatTheDelaysAre) {
  const TrainControls old = load("#DELAY\n0.1\n0.2\n0.3\n99\n0.5\n0.6");
  EXPECT_EQ(std::tuple(old.power_delays.down, old.brake_delays.down, old.electric_brake_delays.up),
            std::tuple(Seconds{0.2}, Seconds{0}, Seconds{0.5}));
  const std::string lists = "#DELAY\n0.1, 0.2, 0.4\n\n\n\n0.5\n0.6";
  EXPECT_EQ(load(lists, "OPENBVE1534").power_delays.up, (Seconds{0.1, 0.2, 0.4}));
  EXPECT_EQ(load(lists, "OPENBVE1534").loco_brake_delays.down, Seconds{0.6});
  const TrainControls recent = load(lists + "\n0.7", "OPENBVE1830");
  EXPECT_EQ(std::pair(recent.electric_brake_delays.down, recent.loco_brake_delays.up),
            std::pair(Seconds{0.6}, Seconds{0.7}));
  EXPECT_EQ(load(lists, "OPENBVE").power_delays.up, Seconds{0.1});
}

TEST_F(BveControls, OnlyCompatibilityDropsUnlikelyFrictionAndDelays) {
  const std::string sections = "#PERFORMANCE\n3\n0\n#DELAY\n99";
  EXPECT_EQ(load(sections).static_friction, 0.35);
  parameters.set("compatibility", false);
  EXPECT_EQ(std::pair(load(sections).static_friction, load(sections).power_delays.up), std::pair(0.0, Seconds{99}));
}

TEST_F(BveControls, AWrongValueIsReportedAtItsLineAndTakesTheDefault) {
  const TrainControls c = load("#BRAKE\n7\n#PRESSURE\n-1\n#HANDLE\n0\n0\n5000");
  EXPECT_EQ(problems, "E3 E5 E8 E9 ");
  EXPECT_TRUE(mentions(said, "train.dat:3: error: the type of brake: '7' is not a number from 0 to 2"));
  EXPECT_EQ(std::tuple(c.service_pressure, c.power_notches, c.brake_notches), std::tuple(440e3, 8U, 8U));
}

TEST_F(BveControls, AMotorTableHasARowForEachFifthOfAKilometreAnHour) {
  load("#MOTOR_P1\n9\n9\n9\n9\n9\n#MOTOR_P2\n#MOTOR_B2\n1\n#MOTOR_P1\n-1,100,128\n2,50,8\n\n3,-5\n\n");
  EXPECT_EQ(said, "");
  const std::vector<MotorTable> tables = driving_of(consist).motor_tables;
  ASSERT_EQ(tables.size(), 2U);
  EXPECT_EQ(std::pair(tables[0].braking, tables[1].braking), std::pair(false, true));
  const auto tone = [&](double kmh) {
    const MotorTone found = tone_at(tables[0], kmh / 3.6);
    return std::tuple(found.sound, found.pitch, found.volume);
  };
  EXPECT_EQ(tone(0.05), std::tuple(-1, 1, 1));
  EXPECT_EQ(tone(-0.19), std::tuple(2, 0.5, 0.5));  // The fourth root of 8 / 128.
  EXPECT_EQ(tone(0.4), std::tuple(-1, 1, 1));
  EXPECT_EQ(tone(300), std::tuple(3, 0, 1));
}

TEST_F(BveControls, DescribingGivesTheNotesAndThePicture) {
  load("");
  EXPECT_EQ(host.describe({.source = "/t"})->text("picture", "absent"), "");
  host.write("/t/Readme.txt", "not this");
  host.write("/t/Train.TXT", "\r\nCaf\xE9 car\r\nTwo lines\r\n");
  host.write("/t/train.bmp", "BM");
  const Parameters facts = *host.describe({.source = "/t", .parameters = {{"encoding", "cp1252"}}});
  EXPECT_EQ(facts.text("description"), "Café car\nTwo lines");
  EXPECT_EQ(std::tuple(facts.text("title"), facts.text("picture"), facts.integer("cars")),
            std::tuple("t", "/t/train.bmp", 1));
}

TEST_F(BveControls, JsonListsEachNotchsCurveAndKeepsOneDelayAList) {
  load("#HANDLE\n1\n2\n#ACCELERATION\n3.6,3.6,200,200,1\n#DELAY\n0.5\n#BRAKE\n1");
  const std::string json(host.encode({.source = "train.json", .input = consist})->chars());
  for (const auto* part :
       {R"("brake_type":"electric_command")", R"("single_handle":true)", R"("power_delays.up":[0.5])",
        R"("acceleration":[[1.0,1.0,)", "1.0],[0.0,0.0,", R"("sounds":[])"}) {
    EXPECT_TRUE(mentions(json, part));
  }
}

TEST_F(BveControls, AnotherLoaderCanFillThemButNotBreakTheirRules) {
  load("");
  const Consist bare = *make_consist(host, {consist.cars()});
  EXPECT_FALSE(driving_of(bare).controls);
  const Consist own = *with_driving(host, bare, {TrainControls{.power_notches = 1, .acceleration = {{.at_rest = 2}}}});
  EXPECT_EQ(acceleration_at(*driving_of(own).controls, 1, 0), 2);

  const auto refusal = [&](const Driving& driving) { return with_driving(host, bare, driving).error().message; };
  EXPECT_TRUE(mentions(refusal({TrainControls{.deceleration = -1}}), "'deceleration' cannot be negative"));
  EXPECT_TRUE(mentions(refusal({TrainControls{.acceleration = {{.base_speed = 0}}}}), "a base speed above 0"));
  EXPECT_TRUE(mentions(refusal({.motor_tables = {{.speed_step = 0}}}), "'speed_step' must be above 0"));
  Builder record(host, TrainControls::type_name);
  EXPECT_TRUE(mentions(record.text("brake_type", "vacuum").seal().error().message, "must be one of electromagnetic,"));
  EXPECT_TRUE(mentions(record.remove("brake_type").value("power_notches", 4.0).seal().error().message, "wrong scalar"));
  EXPECT_TRUE(mentions(
      Builder(host, MotorTable::type_name).value("speed_step", 1.0).value("sound", 0).seal().error().message, "pitch"));
}

}  // namespace
}  // namespace wayside::testing
