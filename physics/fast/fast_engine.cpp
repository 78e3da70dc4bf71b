#include "physics/fast/fast_engine.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <span>
#include <string_view>

#include "core/run/derived_meter.h"
#include "core/study/input_error.h"
#include "core/study/names.h"
#include "physics/bullet/bullet_engine.h"
#include "physics/fast/kernel.h"
#include "physics/fast/loops.h"
#include "physics/fast/processor.h"

namespace trundle::fast {

Group::Group() = default;
Group::~Group() = default;

namespace {

std::unique_ptr<Group> start_filled(const Kernel& kernel, const Study& study,
                                    const Scenario& scenario,
                                    std::span<const Configuration> configurations) {
  Crew crew(study, scenario, configurations);
  crew.robots.resize(kernel.lanes, Values(crew.robots.back()));
  crew.seeds.resize(kernel.lanes, std::uint64_t{crew.seeds.back()});
  return kernel.start(study, scenario, crew);
}

std::vector<Recording> run_lanes(const Kernel& kernel, const Study& study, const Scenario& scenario,
                                 std::span<const Configuration> configurations,
                                 const RunOptions& options) {
  const FlushDenormals flushing;
  const auto group = start_filled(kernel, study, scenario, configurations);
  const Script& script = group->script();
  const auto stride = trace_stride(script.time_step());
  std::vector<double> row(study.model->channels.size());
  std::vector<Recording> recordings(configurations.size(), {{}, Trace(row.size())});
  std::uint64_t running = ~std::uint64_t{0} >> (64 - configurations.size());
  const auto each_of = [](std::uint64_t lanes, auto visit) {
    for (; lanes != 0; lanes &= lanes - 1) visit(static_cast<std::size_t>(std::countr_zero(lanes)));
  };

  DerivedMeter derived(study, scenario, configurations);
  const bool needs_rows = options.trace || derived.needs_rows();
  const int strides = needs_rows || options.sketch ? 1 : 200;

  for (std::int64_t steps = 0; running != 0; steps = stride) {
    if (options.stop.stop_requested()) return {};
    const std::uint64_t beyond = group->advance(steps, strides);
    if (needs_rows || options.sketch) group->sample(options.sketch);
    each_of(needs_rows ? running : 0, [&](std::size_t lane) {
      group->row(lane, row);
      derived.see(lane, row);
      if (options.trace) recordings[lane].trace.append(row);
    });
    const std::uint64_t ended = script.is_over() ? running : running & beyond;
    each_of(ended, [&](std::size_t lane) {
      const std::string_view reason = group->beyond(lane);
      const Configuration& robot = configurations[lane];
      Outcome outcome{reason.empty() ? Ending::completed : Ending::beyond_model,
                      script.time(),
                      group->readings(lane),
                      {},
                      reason};
      recordings[lane].run =
          judged(study, scenario, robot, derived.completed(lane, robot, std::move(outcome)));
      recordings[lane].sketch = group->sketch(lane);
    });
    running &= ~ended;
  }
  return recordings;
}

class FastEngine final : public Engine {
 public:
  /// With no kernel, it runs one robot at a time.
  explicit FastEngine(const Kernel* kernel) : kernel_(kernel) {}

  std::string_view name() const override { return "fast"; }
  std::string_view instruction_set() const override {
    return kernel_ ? kernel_->instruction_set : "scalar";
  }
  std::size_t lanes() const override { return kernel_ ? kernel_->lanes : 1; }
  bool supports(const Model& model) const override { return Loops<double>::serves(model); }

  std::unique_ptr<Simulation> start(const Study& study, const Scenario& scenario,
                                    const Configuration& configuration) const override {
    return Loops<double>::simulate(study, scenario, configuration);
  }

  std::vector<Recording> run_together(const Study& study, const Scenario& scenario,
                                      std::span<const Configuration> configurations,
                                      const RunOptions& options) const override {
    const bool takes_lanes = kernel_ != nullptr && !study.runs_own_code();
    auto recordings = takes_lanes ? run_lanes(*kernel_, study, scenario, configurations, options)
                                  : one_by_one(study, scenario, configurations, options);
    for (std::size_t i = 0; i < recordings.size() && options.hand_over; ++i) {
      const std::string_view reason = recordings[i].run.outcome.beyond;
      if (reason.empty()) continue;
      auto again = bullet::engine().run(study, scenario, configurations[i], options);
      if (!again) return {};
      recordings[i] = std::move(*again);
      recordings[i].run.outcome.beyond = reason;
    }
    return recordings;
  }

 private:
  std::vector<Recording> one_by_one(const Study& study, const Scenario& scenario,
                                    std::span<const Configuration> configurations,
                                    const RunOptions& options) const {
    std::vector<Recording> all;
    for (const Configuration& each : configurations) {
      auto own = Engine::run_together(study, scenario, {&each, 1}, options);
      if (own.empty()) return {};
      all.push_back(std::move(own[0]));
    }
    return all;
  }

  const Kernel* kernel_;
};

}  // namespace

const std::vector<const Engine*>& variants() {
  static const std::vector<FastEngine> engines = [] {
    const std::vector<const Kernel*> kernels = usable_kernels();
    std::vector<FastEngine> all(kernels.begin(), kernels.end());
    all.emplace_back(nullptr);
    return all;
  }();
  static const std::vector<const Engine*> listed = [] {
    std::vector<const Engine*> all(engines.size());
    std::ranges::transform(engines, all.begin(), [](const Engine& each) { return &each; });
    return all;
  }();
  return listed;
}

const Engine& engine() {
  const char* wanted = std::getenv("TRUNDLE_INSTRUCTION_SET");
  std::vector<std::string_view> known;
  for (const Engine* each : variants()) {
    if (wanted == nullptr || *wanted == '\0' || each->instruction_set() == lower_case(wanted))
      return *each;
    known.push_back(each->instruction_set());
  }
  throw InputError(unknown_name("instruction set on this processor", wanted, known),
                   "TRUNDLE_INSTRUCTION_SET");
}

}  // namespace trundle::fast
