#include "core/analysis/linear/injection.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cmath>
#include <cstdlib>

#include "core/analysis/linear/linear.h"
#include "core/run/outside_wrapper.h"
#include "core/run/plugin/plugin.h"
#include "core/study/format/study_reader.h"
#include "tests/support/support.h"

namespace trundle::test {
namespace {

using testing::HasSubstr;

class Injecting : public testing::Test {
 protected:
  std::string built(const std::string& source) const {
    const auto command = fmt::format("cc -std=c99 -shared -fPIC -I'{}' '{}' -o '{}' -lm",
                                     source_path("resources/plugin").string(),
                                     folder.write("own.c", source), folder / "own.so");
    EXPECT_EQ(std::system(command.c_str()), 0) << command;
    return folder / "own.so";
  }

  /// A force on the spring, from its position x, its velocity v and the time t.
  std::string spring_law(std::string_view force) const {
    return built(fmt::format(R"(#include <math.h>
      #include "trundle_controller.h"
      static double x, v, t, force;
      int trundle_controller_version(void) {{ return 2; }}
      void trundle_controller_declare(const trundle_port *port) {{
        port->input("position", &x);
        port->input("velocity", &v);
        port->input("time", &t);
        port->output("force", &force);
      }}
      void trundle_controller_update(void) {{ force = {}; }})",
                             force));
  }

  std::vector<Record> margins_of(Words words) const {
    words.insert(words.begin(), "linear");
    words.insert(words.end(), {"--configuration", "nominal", "--out", folder / "out"});
    const Reply reply = trundle_cli(words);
    EXPECT_EQ(reply.status, 0) << reply.errors;
    return records_of(folder / "out/linear.csv", "loop");
  }

  Folder folder;
};

TEST_F(Injecting, AgreesWithLinearAnalysisOfTheSameController) {
  for (const Words& study :
       {Words{"warehouse", "--set", "robot.drive=torque", "--set", "robot.drive_lag=30ms"},
        Words{"hobby-balancer", "--set", "robot.duty_deadband=0", "--set",
              "controller.pwm_offset=0"}}) {
    Words exporting{"export", "--format", "c"};
    exporting.insert(exporting.end(), study.begin(), study.end());
    Words plugged = study;
    plugged.insert(plugged.end(), {"--plugin", built(trundle_cli(exporting).out)});
    const auto truth = margins_of(study);
    const auto measured = margins_of(plugged);
    ASSERT_EQ(measured.size(), truth.size());
    for (std::size_t i = 0; i < truth.size(); ++i) {
      ASSERT_EQ(measured[i].at("doubt"), "");
      for (const std::string column :
           {"gain_margin_db", "lower_gain_margin_db", "phase_margin_deg", "delay_margin_ms"}) {
        if (truth[i].at(column).empty()) continue;
        const double expected = std::abs(std::stod(truth[i].at(column)));
        EXPECT_NEAR(std::abs(std::stod(measured[i].at(column))), expected, 0.04 * expected)
            << study[0] << ' ' << i << ' ' << column;
        EXPECT_LE(std::abs(std::stod(measured[i].at("assured_" + column))), expected);
      }
    }
  }
}

TEST_F(Injecting, TheLoopBreaksWhereItsMarginsSay) {
  const auto with = [&](double gain, double delay) {
    return margins_of({"mass-spring-damper", "--set", fmt::format("robot.sensor_delay={}", delay),
                       "--set", "robot.max_force=1e5", "--plugin",
                       spring_law(fmt::format("{} * (-200 * x - 20 * v)", gain))})
        .at(0);
  };
  const Record found = with(1, 0.03);
  const double gain = std::pow(10, std::stod(found.at("gain_margin_db")) / 20);
  const double delay = std::stod(found.at("delay_margin_ms")) / 1000;
  EXPECT_EQ(with(0.95 * gain, 0.03).at("doubt"), "");
  EXPECT_NE(with(1.03 * gain, 0.03).at("doubt"), "");
  EXPECT_EQ(with(1, 0.03 + 0.9 * delay).at("doubt"), "");
  EXPECT_NE(with(1, 0.03 + 1.05 * delay).at("doubt"), "");
}

TEST_F(Injecting, AGateNeverPassesOnWhatCannotBeTrusted) {
  const auto failed_gates = [&](std::string_view law) {
    trundle_cli({"run", "mass-spring-damper", "--scenario", "push", "--set",
                 "gates.gain_margin=0.01dB", "--set", "gates.phase_margin=0.1deg", "--set",
                 "gates.delay_margin=0.01ms", "--plugin", spring_law(law), "--out",
                 folder / "gated"});
    return records_of(folder / "gated/runs.csv", "passed").at(0).at("failed_gates");
  };
  EXPECT_THAT(failed_gates("-200 * x - 20 * v"), testing::Not(HasSubstr("margin")));
  for (const auto* law : {
           "0",                                               // no feedback
           "v > 0 ? -5 : 5",                                  // a relay
           "fmax(-2, fmin(2, -200 * x - 4000 * v))",          // unstable, within a limit of its own
           "1e6",                                             // saturated
           "-200 * x - 20 * v + (t > 30 ? 0 / (t - t) : 0)",  // fails after the scenario is over
           "-200 * x - 20 * v + 0.01 * exp(t / 20)",          // creeps away
       }) {
    EXPECT_THAT(failed_gates(law), HasSubstr("gain_margin phase_margin delay_margin")) << law;
  }
}

TEST_F(Injecting, AFallIsNamed) {
  const std::string library = built(text_of(source_path("resources/plugin/example.c")));
  EXPECT_THAT(
      trundle_cli({"linear", "balancer", "--plugin", library, "--set", "plugin.set.k_pitch=0"}).out,
      HasSubstr("The robot falls"));
}

/// Gives another controller's efforts at the physics rate, as a firmware's pins do.
class Rewired final : public OutsideController {
 public:
  explicit Rewired(std::unique_ptr<OutsideController> code) : code_(std::move(code)) {}

  void request(std::span<const NamedSignal> signals, std::span<double> /*efforts*/) override {
    code_->request(signals, efforts_);
  }
  std::string_view failure() const override { return code_->failure(); }
  bool is_wired() const override { return true; }
  std::array<DriverInput, 2> run_step() override { return {{{efforts_[0]}, {efforts_[1]}}}; }

 private:
  std::unique_ptr<OutsideController> code_;
  std::array<double, 2> efforts_{};
};

TEST_F(Injecting, AWiredControllerHasTheMarginsOfItsSampledLoop) {
  const std::string library = built(text_of(source_path("resources/plugin/example.c")));
  Study study =
      study_from(fmt::format("robot = {{ control_rate = 200, sensor_delay = 0 }}\n"
                             "controller = {{ type = 'plugin' }}\nhardware = {{ plugin = '{}' }}",
                             library));
  trust_plugin(study.source, library);
  study = read_study(study.source);
  const OperatingPoint point = operating_points(study).front();
  const Injection plain = inject(study, point, study.nominal());
  study.tables.put(OutsideWrapper{[](std::unique_ptr<OutsideController> code, const OutsideStart&) {
    return std::make_unique<Rewired>(std::move(code));
  }});
  const Injection wired = inject(study, point, study.nominal());
  ASSERT_EQ(wired.doubt(*study.model->dynamics), "");
  for (std::size_t i = 0; i < plain.loops.size(); ++i) {
    const Margins& expected = plain.loops[i].estimate;
    EXPECT_NEAR(wired.loops[i].estimate.gain.value_or(0) / expected.gain.value_or(0), 1, 0.02);
    EXPECT_NEAR(wired.loops[i].estimate.phase.value_or(0), expected.phase.value_or(1), degree);
  }
}

}  // namespace

}  // namespace trundle::test
