#include "core/run/plugin/outside.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "core/run/consent.h"
#include "core/run/plugin/child_process.h"
#include "core/run/plugin/plugin.h"
#include "core/study/dynamics.h"
#include "core/study/hardware.h"
#include "core/study/input_error.h"
#include "resources/plugin/trundle_controller.h"

namespace trundle {
namespace {

/// Version 1 of the C interface: the port's signals by name, and an effort for each side.
class SidedPlugin final : public OutsideController {
 public:
  SidedPlugin(const std::filesystem::path& library, std::shared_ptr<const Dynamics> dynamics)
      : host_(host_program("trundle-plugin-host"), {library.string()}),
        failure_(greeting_from(host_)),
        dynamics_(std::move(dynamics)) {}

  void request(std::span<const NamedSignal> signals, std::span<double> efforts) override {
    using In = trundle_input;
    constexpr std::array<std::pair<std::string_view, double In::*>, 14> fields{
        {{"time", &In::time},
         {"period", &In::period},
         {"command_speed", &In::command_speed},
         {"command_turn_rate", &In::command_turn_rate},
         {"speed", &In::speed},
         {"yaw_rate", &In::yaw_rate},
         {"limit", &In::limit},
         {"was_clipped", &In::was_clipped},
         {"distance", &In::distance},
         {"heading", &In::heading},
         {"pitch", &In::pitch},
         {"pitch_rate", &In::pitch_rate},
         {"accelerometer_pitch", &In::accelerometer_pitch},
         {"trim", &In::trim}}};
    In input{};
    for (const auto& [name, field] : fields) {
      const auto found = std::ranges::find(signals, name, &NamedSignal::name);
      if (found != signals.end()) input.*field = found->value;
    }
    const auto [left, right] = step(input);
    for (std::size_t i = 0; i < efforts.size(); ++i)
      efforts[i] = dynamics_->inputs[i].name.find("left") == std::string_view::npos ? right : left;
  }

  std::string_view failure() const override { return failure_; }

 private:
  trundle_output step(const trundle_input& input) {
    constexpr double longest_step = 2;  // s
    trundle_output output{};
    if (!failure_.empty()) return output;
    host_.send(&input, sizeof input);
    failure_ = host_.receive(&output, sizeof output, longest_step);
    if (failure_.empty() && !(std::isfinite(output.left) && std::isfinite(output.right)))
      failure_ = "returned NaN or infinity";
    return failure_.empty() ? output : trundle_output{};
  }

  ChildProcess host_;
  std::string failure_;
  std::shared_ptr<const Dynamics> dynamics_;
};

}  // namespace

std::unique_ptr<OutsideController> start_plugin(const OutsideStart& start) {
  const Study& study = start.study;
  if (study.table<Hardware>().plugin.empty())
    throw InputError(
        "no library is named; load one on the Export page (--plugin LIBRARY in a terminal)",
        "controller.type", study.source.name);
  if (awaits_consent(study)) {
    throw InputError(
        fmt::format("{} is code, and runs only if you agree to it (--plugin agrees, in a terminal)",
                    study.table<Hardware>().plugin),
        "hardware.plugin", study.source.name);
  }
  return std::make_unique<SidedPlugin>(code_file(study), study.model->dynamics);
}

}  // namespace trundle
