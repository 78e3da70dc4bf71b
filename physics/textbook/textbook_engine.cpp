#include "physics/textbook/textbook_engine.h"

#include <memory>
#include <string_view>

#include "core/robots/balancer/loop.h"
#include "core/robots/balancer/lumped.h"
#include "core/robots/diff_drive/loop.h"
#include "core/robots/diff_drive/lumped.h"
#include "core/robots/oscillator/loop.h"
#include "core/robots/wheeled/loop.h"
#include "core/robots/wheeled/lumped.h"

namespace trundle::textbook {
namespace {

class TextbookEngine final : public Engine {
 public:
  std::string_view name() const override { return "textbook"; }
  bool supports(const Model& /*model*/) const override { return true; }

  std::unique_ptr<Simulation> start(const Study& study, const Scenario& scenario,
                                    const Configuration& configuration) const override {
    const Model* model = study.model;
    auto* own = simulate<diff_drive::Loop<double, diff_drive::Lumped<double>>>;
    if (model == &balancer::model())
      own = simulate<balancer::Loop<double, balancer::Lumped<double>>>;
    if (model == &oscillator::spring_model()) own = simulate<oscillator::Loop<double, false>>;
    if (model == &oscillator::pendulum_model()) own = simulate<oscillator::Loop<double, true>>;
    if (model->layout != nullptr) own = simulate<wheeled::Loop<double, wheeled::Lumped<double>>>;
    return own(study, scenario, configuration);
  }
};

}  // namespace

const Engine& engine() {
  static const TextbookEngine instance;
  return instance;
}

}  // namespace trundle::textbook
