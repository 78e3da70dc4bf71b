#include "core/catalogue/catalogue.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <array>
#include <cmath>
#include <set>

#include "core/catalogue/picking.h"
#include "core/files/built_in_studies.h"
#include "core/study/format/study_reader.h"
#include "core/study/format/toml_tree.h"
#include "core/study/guesses.h"
#include "core/study/reach.h"
#include "tests/support/environment.h"
#include "tests/support/support.h"

namespace trundle::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

constexpr std::string_view shed_motor = R"([sources]
bench = "my own bench test"

[[parts]]
name = "shed-motor"
kind = "motor"
description = "From the shed"
[parts.figures]
rated_voltage = { value = "9 V", source = "bench" }
free_speed = { value = "200 rpm", range = "±5 %", source = "bench" }
stall_torque = { value = 0.9, source = "bench" }
stall_current = { value = "3 A", recalled = "the shop's page" }
free_current = { value = "90 mA", assumed = "like the others" }
gear_ratio = { value = 40, source = "bench" }
)";

/// Away from the files of whoever runs the tests.
class Catalogue : public testing::Test {
 protected:
  static Study with(const std::string& study, const Words& parts, const Words& settings = {}) {
    return read_with_parts(find_source(study), parts, settings);
  }
  static std::size_t key(const Study& study, std::string_view name) {
    return study.model->robot.index(name);
  }
  static double value(const Study& study, std::string_view name) {
    return study.robot[key(study, name)];
  }
  static double figure(std::string_view part, std::string_view name) {
    return find_part(built_in_parts(), part).find(name)->value;
  }
  /// What reading `shed_motor` says, after one change to it.
  std::string fault_of(std::string_view from, std::string_view to) const {
    std::string text(shed_motor);
    text.replace(text.find(from), from.size(), to);
    const Variable listed("TRUNDLE_CATALOGUE", folder.write("mine.toml", text));
    return error_of([] { load_catalogue(); });
  }

 public:
  Folder folder;
  Variable home{"XDG_DATA_HOME", folder / "data"};
  Variable none_listed{"TRUNDLE_CATALOGUE", ""};
};

TEST_F(Catalogue, EveryFigureSaysWhereItComesFromAndEverySourceIsUsed) {
  std::set<std::string> names;
  for (const auto& [file, text] : built_in_catalogue()) {
    const TomlNode root = parse_toml(std::string(text));
    std::set<std::string> listed;
    std::set<std::string> used;
    for (const TomlNode& source : root["sources"].children) listed.insert(source.key);
    for (const TomlNode& part : root["parts"].children) {
      EXPECT_TRUE(names.insert(part.key).second) << part.key;
      for (const TomlNode& each : part["figures"].children) {
        const std::array marks{each["source"].text, each["recalled"].text, each["assumed"].text};
        EXPECT_EQ(std::ranges::count(marks, ""), 2) << each.path;
        if (!marks[0].empty()) used.insert(marks[0]);
      }
    }
    EXPECT_EQ(used, listed) << file;
  }
  EXPECT_EQ(names.size(), built_in_parts().size());
}

// A slip of a unit or a digit would make more power than it takes, or next to none.
TEST_F(Catalogue, NoMotorBeatsItsOwnElectricity) {
  for (const Part& part : built_in_parts()) {
    if (part.kind->name != "motor") continue;
    const auto of = [&](std::string_view name) { return part.find(name)->value; };
    const auto most = [&](std::string_view name) { return part.find(name)->range.value().high; };
    const double share = most("stall_torque") * most("free_speed") /
                         (of("rated_voltage") * of("stall_current") *
                          std::pow(1 - of("free_current") / of("stall_current"), 2));
    EXPECT_THAT(share, AllOf(testing::Gt(0.25), testing::Lt(1))) << part.name;
  }
}

TEST_F(Catalogue, AnImusCountsSpanItsRangeInSixteenBits) {
  for (const Part& part : built_in_parts()) {
    if (part.kind->name != "imu") continue;
    for (const std::string sensor : {"gyro", "accelerometer"}) {
      const double counts =
          part.find(sensor + "_range")->value / part.find(sensor + "_step")->value;
      EXPECT_THAT(counts, AllOf(testing::Gt(27000), testing::Lt(32800))) << part.name;
    }
  }
}

TEST_F(Catalogue, FiguresAreTheMakersInSi) {
  EXPECT_NEAR(figure("pololu-4752", "stall_torque"), 1.372931, 1e-6);
  EXPECT_NEAR(figure("pololu-4753", "stall_current"), 5.5, 1e-12);
  EXPECT_NEAR(figure("17hs4401", "rotor_inertia"), 5.4e-6, 1e-15);
  EXPECT_NEAR(figure("mpu-6050", "accelerometer_density"), 400e-6 * 9.80665, 1e-5);
  const std::array delays{1.9, 2.8, 4.8, 8.3, 13.4, 18.6};
  for (std::size_t i = 0; i < delays.size(); ++i)
    EXPECT_NEAR(figure(fmt::format("mpu-6050-filter-{}", i + 1), "gyro_delay"), delays[i] / 1000,
                1e-12);
}

class EveryPartOn : public Catalogue, public testing::WithParamInterface<const char*> {
 protected:
  static void expect_figure(const Study& study, const Figure& given) {
    const auto index = study.model->robot.find(given.parameter.key);
    if (!index || !why_ignored(study, {}, *index).empty()) return;
    SCOPED_TRACE(std::string(given.parameter.key));
    EXPECT_EQ(study.robot[*index], given.value);
    EXPECT_EQ(is_guessed(study, *index), given.basis != Figure::Basis::source);
    const Range* range = study.range_of(*index);
    ASSERT_EQ(range != nullptr, given.range.has_value());
    if (range == nullptr) return;
    EXPECT_EQ(range->span.low, given.range->low);
    EXPECT_EQ(range->span.high, given.range->high);
  }
};

TEST_P(EveryPartOn, ReadsBackAndLeavesNoCaveatButItsGuesses) {
  for (const Part& part : built_in_parts()) {
    SCOPED_TRACE(part.name);
    const Study study = with(GetParam(), {part.name});
    const Parameter& choice = study.model->robot[key(study, part.kind->switched_on.key)];
    EXPECT_EQ(choice.choices[static_cast<std::size_t>(value(study, choice.key))],
              part.kind->switched_on.choice);
    for (const std::string_view name : part.kind->required)
      EXPECT_EQ(why_ignored(study, {}, key(study, name)), "") << name;
    for (const Figure& given : part.figures) expect_figure(study, given);
    // The one other caveat that a part may bring is for a motor and a battery that do not match.
    std::vector<std::string> warnings = study.warnings;
    const auto value = [&](const char* key) { return study.robot[study.model->robot.index(key)]; };
    if (value("battery_voltage") > 2 * value("rated_voltage"))
      std::erase_if(warnings, [](const std::string& each) {
        return each.find("more than twice") != std::string::npos;
      });
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("guessed")));
  }
}

INSTANTIATE_TEST_SUITE_P(Catalogue, EveryPartOn,
                         testing::Values("balancer", "diff-drive", "mecanum"));

TEST_F(Catalogue, EveryBuiltInStudyTakesEachKindOrSaysWhyNot) {
  for (const auto list : {built_in_studies(), built_in_presets()}) {
    for (const BuiltInStudy& each : list) {
      const std::string name(each.name);
      const bool has_wheels = load_study(name).model->has_floor();
      for (const char* part : {"pololu-4752", "17hs4401", "lsm6dso", "lead-acid-24v"}) {
        const std::string error = error_of([&] { with(name, {part}); });
        EXPECT_THAT(error, HasSubstr(has_wheels ? "no error" : "and not for a")) << name << part;
      }
    }
  }
}

TEST_F(Catalogue, APartLeavesNothingOfTheOneBefore) {
  const Study changed = with("diff-drive", {"17hs4401", "hoverboard-6.5", "pololu-4752"});
  EXPECT_THAT(changed.source.text, Not(HasSubstr("holding_torque")));
  EXPECT_THAT(changed.warnings, ElementsAre(HasSubstr("guessed")));
  EXPECT_FALSE(is_guessed(changed, key(changed, "gear_ratio")));
  const Study bare = with("balancer", {"18650-3s", "lipo-2s-1500"});
  EXPECT_THAT(bare.source.text, Not(HasSubstr("trip_current")));
}

TEST_F(Catalogue, WhatAPartLacksStaysAsAGuess) {
  const Study study = with("balancer", {"pololu-4753", "tt-48"});
  EXPECT_EQ(value(study, "encoder_counts"), 3200);
  EXPECT_TRUE(is_guessed(study, key(study, "encoder_counts")));
}

TEST_F(Catalogue, CornersAndEventsFollowANewPack) {
  const Study study = with("balancer", {"lipo-4s-5000"});
  const std::size_t volts = key(study, "battery_voltage");
  EXPECT_NEAR(study.configuration("weak-motors").robot[volts], 4 * 3.55, 1e-9);
  const std::string file = folder.write("sag.toml", R"(model = "diff-drive"
[robot]
battery_voltage = 24
[[scenarios]]
name = "sag"
events = [{ at = 1, set = { battery_voltage = 21.6 } }]
)");
  const Study sagging = with(file, {"lead-acid-12v"}, {"robot.battery_voltage=12.6"});
  EXPECT_NEAR(sagging.scenarios[0].events[0].settings[0].value, 10.8, 1e-9);
}

TEST_F(Catalogue, AScenarioThatLosesItsPointIsNotSilenced) {
  const std::string file = folder.write("weak.toml", R"(model = "diff-drive"
[[scenarios]]
name = "weak"
robot = { max_torque = 0.1 }
)");
  EXPECT_THAT(with(file, {"pololu-4752"}).warnings,
              testing::Contains(HasSubstr("max_torque in scenario weak has no effect")));
}

TEST_F(Catalogue, SettingsSwitchFiguresOnAndOverruleThem) {
  EXPECT_THAT(with("balancer", {"maxon-re25-33"}).source.text, Not(HasSubstr("backlash")));
  const Study study =
      with("balancer", {"maxon-re25-33"}, {"robot.gearbox=flexible", "robot.current_limit=2"});
  EXPECT_NEAR(value(study, "backlash"), 0.8 * degree, 1e-12);
  EXPECT_EQ(value(study, "current_limit"), 2);
  EXPECT_FALSE(is_guessed(study, key(study, "current_limit")));
  // Under the study's own free current, and so valid only with the part.
  EXPECT_EQ(value(with("balancer", {"n20-6v-100"}, {"robot.current_limit=0.15"}), "current_limit"),
            0.15);
}

TEST_F(Catalogue, TheCommandsListShowRunAndSave) {
  EXPECT_THAT(trundle_cli({"parts"}).out, testing::ContainsRegex("\n17hs4401 +stepper +NEMA 17"));
  EXPECT_THAT(trundle_cli({"parts", "LSM6DS33"}).out,
              AllOf(HasSubstr("Source: ST's"), HasSubstr("Recalled, and not checked: ST's"),
                    HasSubstr("Assumed: "), HasSubstr("1660 Hz")));
  EXPECT_THAT(trundle_cli({"parts", "mpu6050"}).errors, HasSubstr("did you mean \"mpu-6050\""));

  const std::string saved = folder / "mine.toml";
  ASSERT_EQ(
      trundle_cli({"new", "balancer", saved, "--part", "pololu-4752", "--part", "lipo-3s-2200"})
          .status,
      0);
  EXPECT_EQ(load_study(saved).robot, with("balancer", {"pololu-4752", "lipo-3s-2200"}).robot);
  const Reply run = trundle_cli({"run", "balancer", "--part", "pololu-4752", "--engine", "fast"});
  EXPECT_EQ(run.status, 0) << run.out;
  EXPECT_THAT(run.errors, HasSubstr("rotor_inertia"));
  const Reply refused = trundle_cli({"run", "pendulum", "--part", "tt-48"});
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.errors, HasSubstr("pendulum with --part tt-48: DC motors are for a"));
}

TEST_F(Catalogue, AUsersFolderAddsParts) {
  std::filesystem::create_directories(folder / "data/Trundle/Trundle/catalogue");
  const std::string file = folder.write("data/Trundle/Trundle/catalogue/shed.toml", shed_motor);
  folder.write("data/Trundle/Trundle/catalogue/.#shed.toml", "an editor's");
  const Variable again("TRUNDLE_CATALOGUE", file);
  const Study study = with("diff-drive", {"shed-motor"});
  EXPECT_EQ(value(study, "stall_torque"), 0.9);
  EXPECT_FALSE(is_guessed(study, key(study, "stall_torque")));
  EXPECT_TRUE(is_guessed(study, key(study, "stall_current")));
  EXPECT_THAT(trundle_cli({"parts", "shed-motor"}).out,
              AllOf(HasSubstr("Source: my own bench test."), HasSubstr(file)));
}

TEST_F(Catalogue, AUsersPartReplacesABuiltInOneButNotAnotherOfTheirs) {
  constexpr std::string_view measured = R"(sources = { bench = "a spin-down test" }
[[parts]]
name = "pololu-4752"
like = "pololu-4752"
description = "Mine"
figures = { rotor_inertia = { value = "41 g·cm²", source = "bench" } }
)";
  std::filesystem::create_directories(folder / "lab");
  const std::string first = folder.write("lab/a.toml", measured);
  const Variable listed("TRUNDLE_CATALOGUE",
                        folder / "lab" + ':' + folder.write("shed.toml", shed_motor));
  const Study study = with("balancer", {"pololu-4752"});
  EXPECT_NEAR(value(study, "rotor_inertia"), 41e-7, 1e-15);
  EXPECT_EQ(value(study, "gear_ratio"), 30);
  EXPECT_EQ(load_catalogue().size(), built_in_parts().size() + 1);
  folder.write("lab/b.toml", measured);
  EXPECT_THAT(error_of([] { load_catalogue(); }),
              AllOf(HasSubstr("b.toml, line 3"), HasSubstr("already taken in " + first)));
}

TEST_F(Catalogue, ABadFileIsRefusedByFileLineAndCause) {
  struct Fault {
    std::string_view from, to;
    int line;
    std::string cause;
  };
  const std::vector<Fault> faults{
      {"\"motor\"", "\"moter\"", 6, "did you mean \"motor\""},
      {"kind = \"motor\"", "like = \"tt48\"", 6, "did you mean \"tt-48\""},
      {"kind =", "like = \"lsm6dso\"\nkind =", 7, "differs from that of lsm6dso"},
      {"\"shed-motor\"", "\"shed motor\"", 5, "letters, digits"},
      {"\"From the shed\"", "\"\"", 7, "cannot be empty"},
      {R"("9 V", source = "bench")", "\"9 V\"", 9, "exactly one of source, recalled and assumed"},
      {"\"9 V\",", R"("9 V", assumed = "so",)", 9, "exactly one of"},
      {R"("9 V", source = "bench")", R"("9 V", source = "shop")", 9, "has no \"shop\""},
      {R"({ value = "9 V", source = "bench" })", "9", 9, "must say where it comes from"},
      {"9 V", "9 kg", 9, "wrong unit"},
      {"9 V", "-9 V", 9, "rated_voltage"},
      {"\"±5 %\"", "[1, 2]", 10, "must hold the value"},
      {"\"±5 %\"", "\"wide\"", 10, "a range is"},
      {"stall_torque", "stall_torqe", 11, "did you mean \"stall_torque\""},
      {"gear_ratio", "inductance", 14, "inductance"},
      {"gear_ratio", "#", 8, "\"gear_ratio\" is missing"},
      {"90 mA", "90 A", 13, "free_current"},
      {"[parts.figures]", "[parts.figures", 8, ""}};
  for (const auto& [from, to, line, cause] : faults)
    EXPECT_THAT(fault_of(from, to),
                AllOf(HasSubstr(fmt::format("mine.toml, line {}", line)), HasSubstr(cause)));
}

TEST_F(Catalogue, AMissingOrHugeFileStopsOnlyWhatNeedsParts) {
  const Variable missing("TRUNDLE_CATALOGUE", folder / "nowhere");
  const Reply reply = trundle_cli({"parts"});
  EXPECT_EQ(reply.status, 2);
  EXPECT_THAT(reply.errors, HasSubstr("TRUNDLE_CATALOGUE: there is no file or folder"));
  EXPECT_EQ(trundle_cli({"keys", "balancer"}).status, 0);
  const Variable huge("TRUNDLE_CATALOGUE", folder.write("huge.toml", std::string(2'000'000, '\n')));
  EXPECT_THAT(trundle_cli({"parts"}).errors, HasSubstr("limit of 1 MB"));
}

}  // namespace
}  // namespace trundle::test
