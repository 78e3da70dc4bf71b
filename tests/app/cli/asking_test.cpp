#include <nlohmann/json.hpp>

#include "core/study/format/study_reader.h"
#include "tests/support/support.h"

namespace trundle::test {
namespace {

using testing::HasSubstr;

/// A stiff loop on a block of uncertain mass, with delay.
constexpr std::string_view delayed_block = R"toml(model = "mass-spring-damper"
[robot]
max_force = 200
sensor_delay = "20 ms"
time_step = "5 ms"
[uncertainty]
mass = [0.7, 1.3]
[controller]
type = "pid"
kp = 60
ki = 40
kd = 25
[[scenarios]]
name = "step"
duration = 6
start = { target = "100 mm" }
)toml";

nlohmann::json summary_in(const std::string& folder) {
  return nlohmann::json::parse(text_of(folder + "/summary.json"));
}

TEST(Asking, TuneMeetsAMarginGateAndAFormulaThatTheStartBreaks) {
  const Folder folder;
  const std::string study = folder.write("block.toml", std::string(delayed_block) + R"toml(
[gates]
gain_margin = "12 dB"
[[metrics]]
name = "lag"
formula = "integral(abs(position_m - 0.1))"
at_most = 0.06
)toml");
  ASSERT_THAT(trundle_cli({"qualify", study}).out, HasSubstr("gain margin was"));
  const Reply tuned =
      trundle_cli({"tune", study, "--samples", "16", "--rounds", "2", "--out", folder / "tuned"});
  EXPECT_EQ(tuned.status, 0) << tuned.out;
  EXPECT_EQ(trundle_cli({"qualify", folder / "tuned/study.toml", "--out", folder / "q"}).status, 0);
  for (Record& run : records_of(folder / "q/runs.csv", "configuration")) {
    EXPECT_GE(std::stod(run["gain_margin_db"]), 12);
    EXPECT_LE(std::stod(run["lag"]), 0.06);
  }
  EXPECT_EQ(trundle_cli({"verify", folder / "q", "--rerun"}).status, 0);
  EXPECT_THAT(text_of(folder / "q/report.html"), HasSubstr("Stability margins"));
}

TEST(Asking, SearchFindsTheLightBlockThatBreaksAMarginGate) {
  const Folder folder;
  const std::string study = folder.write("block.toml", delayed_block);
  const Words gate{"--set", "gates.gain_margin=6dB"};
  ASSERT_EQ(trundle_cli({"run", study, gate[0], gate[1]}).status, 0);
  const Reply found = trundle_cli({"search", study, gate[0], gate[1], "--gate", "gain_margin"});
  EXPECT_EQ(found.status, 1);
  EXPECT_THAT(found.out, HasSubstr("gain_margin fails with: low mass"));
}

TEST(Asking, TuneSaysWhatIsInTheWay) {
  const Folder folder;
  const auto advice_on = [&](std::string_view metrics) {
    trundle_cli(
        {"tune", folder.write("block.toml", std::string(delayed_block) + std::string(metrics)),
         "--samples", "16", "--rounds", "1", "--out", folder / std::to_string(metrics.size())});
    return summary_in(folder / std::to_string(metrics.size()))["advice"].dump();
  };
  const std::string hopeless =
      advice_on("[[metrics]]\nname = 'early'\nformula = 'final(t_s)'\nat_most = 1");
  EXPECT_THAT(hopeless, HasSubstr("Even the nominal robot fails early in step"));
  EXPECT_THAT(hopeless, testing::ContainsRegex("None of the [0-9]+ designs .* kept early"));
  EXPECT_THAT(hopeless, testing::Not(HasSubstr("No one range stands out")));

  EXPECT_THAT(
      advice_on("[[metrics]]\nname = 'brisk'\nformula = 'max(velocity_m_s)'\nat_least = 0.3\n"
                "[[metrics]]\nname = 'calm'\nformula = 'max(velocity_m_s)'\nat_most = 0.29"),
      HasSubstr("the gates pull against each other"));
}

TEST(Asking, TunePointsToTheRampWhereGainsLeaveOvershoot) {
  const Reply reply =
      trundle_cli({"tune", "hobby-balancer", "--vary", "k_heading", "--samples", "16", "--rounds",
                   "1", "--set", "gates.overshoot=1%", "--scenario", "forward-1m"});
  EXPECT_THAT(reply.out, HasSubstr("controller.acceleration was not tuned"));
}

TEST(Asking, TuningALimitOnTheCommandIsACaveat) {
  const Reply reply =
      trundle_cli({"tune", "cart-pole", "--vary", "acceleration", "--samples", "16", "--rounds",
                   "1", "--scenario", load_study("cart-pole").opening_scenario});
  EXPECT_THAT(reply.out + reply.errors, HasSubstr("a design may pass by moving less"));
}

TEST(Asking, ATableOfCommandsIsObeyedHoweverItIsSaved) {
  const Folder folder;
  for (const char* table : {"time,speed,turn_rate\n0,0,0\n1,0.25,0\n3,0.25,0.5\n4,0,0\n",
                            "Drive\r\nTime (ms);Speed (mm/s);Turn rate\r\n0;0;0\r\n1000;250;0\r\n"
                            "3000;;0,5\r\n4000;0;0\r\n"}) {
    const Reply reply = trundle_cli({"run", "hobby-rover", "--engine", "fast", "--commands",
                                     folder.write("drive.csv", table), "--out", folder / "run"});
    ASSERT_LE(reply.status, 1) << reply.errors;
    auto rows = records_of(folder / "run/trace.csv", "t_s");
    EXPECT_EQ(std::stod(rows.back()["t_s"]), 7);
    for (const auto& [row, speed, turn] :
         {std::tuple{190U, 0.0, 0.0}, {590U, 0.25, 0.0}, {790U, 0.25, 0.5}, {1300U, 0.0, 0.0}}) {
      EXPECT_NEAR(std::stod(rows.at(row)["commanded_speed_m_s"]), speed, 1e-6);
      EXPECT_NEAR(std::stod(rows.at(row)["commanded_yaw_rate_rad_s"]), turn, 1e-6);
    }
  }
}

TEST(Asking, ABadTableOfCommandsIsRefusedWithItsCause) {
  const Folder folder;
  for (const auto& [table, cause] : std::vector<std::pair<std::string, std::string>>{
           {"time,colour\n0,1\n1,2\n", "needs a header with the column time"},
           {"time,speed\n0,0\n1,0\n", "never asks the robot to move"},
           {"time,speed\n0,250\n1,0\n", "give the column its unit"},
           {"time,speed\n0,1\n4000,0\n", "if it counts milliseconds"}}) {
    const Reply reply =
        trundle_cli({"run", "diff-drive", "--commands", folder.write("drive.csv", table)});
    EXPECT_EQ(reply.status, 2);
    EXPECT_THAT(reply.errors, HasSubstr("drive.csv"));
    EXPECT_THAT(reply.errors, HasSubstr(cause));
  }
}

}  // namespace
}  // namespace trundle::test
