#include "core/run/plugin/outside.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <optional>

#include "core/run/consent.h"
#include "core/run/plugin/binding.h"
#include "core/run/plugin/plugin_process.h"
#include "core/run/plugin/raw_sensors.h"
#include "core/study/hardware.h"
#include "core/study/input_error.h"
#include "core/study/own_code.h"

namespace trundle {
namespace {

/// A C library or a Python file behind the port.
class PluginController final : public OutsideController {
 public:
  explicit PluginController(const OutsideStart& start) : process_(code_file(start.study)) {
    if (!process_.failure().empty()) return;
    find_keys(start.study);
    binding_ = bind_plugin(process_.declared(), start);
    if (binding_.reads_raw()) raw_.emplace(start);
    steering_.assign(binding_.steering.size(), std::numeric_limits<double>::quiet_NaN());
    retune(start.study.controller);
  }

  void feel(const BodyMotion& motion) override {
    if (raw_) raw_->feel(motion);
  }

  void request(std::span<const NamedSignal> signals, std::span<double> efforts) override {
    using From = PluginBinding::Source::From;
    const std::span<const double> raw = raw_ ? raw_->read() : std::span<const double>();
    std::ranges::transform(binding_.inputs, process_.inputs().begin(), [&](const auto& source) {
      if (source.from == From::port) return signals[source.index].value;
      return source.from == From::raw ? raw[source.index] : source.constant;
    });
    process_.update();
    for (std::size_t i = 0; i < binding_.efforts.size(); ++i)
      efforts[i] = process_.outputs()[binding_.efforts[i]];
    for (std::size_t i = 0; i < steering_.size(); ++i) {
      if (const auto output = binding_.steering[i]) steering_[i] = process_.outputs()[*output];
    }
  }

  std::span<const double> steering() const override { return steering_; }
  std::string_view failure() const override { return process_.failure(); }

  void sample(std::span<double> row) const override {
    const std::span<double> own = row.subspan(first_log_, log_count_);
    std::ranges::fill(own, 0);
    if (failure().empty()) std::ranges::copy(process_.logs(), own.begin());
  }

  void retune(const Values& controller) override {
    const std::span<double> own = process_.parameters();
    if (first_parameter_ + own.size() > controller.size()) return;
    std::ranges::copy(std::span(controller).subspan(first_parameter_, own.size()), own.begin());
  }

 private:
  /// The study's keys and columns are those that the code declared when it was trusted.
  void find_keys(const Study& study) {
    const PluginDeclarations& now = process_.declared();
    const auto* keys = study.model->capabilities.find<OwnCode>();
    const auto& then = trusted_code(study)->learnt.get<PluginDeclarations>();
    const OwnCode none;
    if (keys == nullptr) keys = &none;
    if (now.parameters != then.parameters || now.logs != then.logs ||
        keys->parameters.size() != now.parameters.size() || keys->shown.size() != now.logs.size()) {
      throw InputError("declares other parameters or logs than when it was loaded; load it again",
                       {}, study.table<Hardware>().plugin);
    }
    first_parameter_ = keys->first_parameter;
    first_log_ = keys->first_channel;
    log_count_ = now.logs.size();
  }

  PluginProcess process_;
  PluginBinding binding_;
  std::optional<RawSensors> raw_;
  std::vector<double> steering_;
  std::size_t first_parameter_ = 0, first_log_ = 0, log_count_ = 0;
};

}  // namespace

std::unique_ptr<OutsideController> start_plugin(const OutsideStart& start) {
  const Study& study = start.study;
  if (study.table<Hardware>().plugin.empty())
    throw InputError(
        "no library is named, nor any Python file; load one on the Export page (--plugin FILE in a "
        "terminal)",
        "controller.type", study.source.name);
  if (awaits_consent(study)) {
    throw InputError(
        fmt::format("{} is code, and runs only if you agree to it (--plugin agrees, in a terminal)",
                    study.table<Hardware>().plugin),
        "hardware.plugin", study.source.name);
  }
  return std::make_unique<PluginController>(start);
}

}  // namespace trundle
