#include "physics/fast/kernel.h"

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "physics/fast/kernel/lanes.h"
#include "physics/fast/loops.h"

namespace trundle::fast {

// This file is compiled once for each instruction set. If it left a copy of some shared inline
// function behind, the linker might hand that copy to a processor that cannot run it. So every way
// in is flattened, keep_private.cmake hides what Clang still leaves, and a test checks that any
// function that can be seen from outside has its instruction set in its name.

namespace {

using Architecture = TRUNDLE_ARCHITECTURE;
using Number = Lanes<Architecture>;

template <class Loop>
class LaneGroup final : public Group {
 public:
  LaneGroup(const Study& study, const Scenario& scenario, Crew& crew)
      : loop_(study, scenario, std::move(crew)),
        sketcher_(study, scenario.options.duration),
        row_(study.model->channels.size()) {}
  [[gnu::flatten]] ~LaneGroup() override = default;

  const Script& script() const override { return loop_.script(); }

  [[gnu::flatten]] std::uint64_t advance(std::int64_t steps, int strides) override {
    const Number& codes = loop_.mechanics().beyond();
    for (; strides > 0 && !loop_.script().is_over(); --strides) {
      for (std::int64_t i = 0; i < steps && !loop_.script().is_over(); ++i) loop_.step();
      if (any(codes > known_codes_)) break;
    }
    if (!any(codes > known_codes_)) return beyond_;
    known_codes_ = codes;
    for (std::size_t i = 0; i < lanes_of<Number>; ++i)
      beyond_ |= static_cast<std::uint64_t>(lane(codes, i) > 0) << i;
    return beyond_;
  }

  [[gnu::flatten]] void sample(bool sketch) override {
    loop_.sample(row_);
    if (sketch) sketcher_.see(loop_.script().time(), row_);
  }

  [[gnu::flatten]] void row(std::size_t index, std::span<double> values) const override {
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = lane(row_[i], index);
    values[channel::time] = loop_.script().time();
  }
  [[gnu::flatten]] Sketch sketch(std::size_t index) const override {
    return sketcher_.sketch(index);
  }
  [[gnu::flatten]] std::vector<Reading> readings(std::size_t index) const override {
    return loop_.readings(index);
  }
  [[gnu::flatten]] std::string_view beyond(std::size_t index) const override {
    return beyond_reason(lane(loop_.mechanics().beyond(), index));
  }

 private:
  Loop loop_;
  Sketcher<Number> sketcher_;
  std::vector<Number> row_;
  Number known_codes_{0};  // a lane's code changes only once, from zero
  std::uint64_t beyond_ = 0;
};

[[gnu::flatten]] std::unique_ptr<Group> start_group(const Study& study, const Scenario& scenario,
                                                    Crew& crew) {
  return Loops<Number>::make_for<Group>(
      *study.model, [&]<class Loop>(std::type_identity<Loop>) -> std::unique_ptr<Group> {
        return std::make_unique<LaneGroup<Loop>>(study, scenario, crew);
      });
}

}  // namespace

constinit const Kernel TRUNDLE_KERNEL{Architecture::name(), lanes_of<Number>, start_group};

}  // namespace trundle::fast
