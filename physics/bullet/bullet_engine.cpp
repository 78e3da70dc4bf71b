#include "physics/bullet/bullet_engine.h"

#include "core/robots/balancer/loop.h"
#include "physics/bullet/balancer_mechanics.h"

namespace trundle::bullet {
namespace {

class BulletEngine final : public Engine {
 public:
  std::string_view name() const override { return "bullet"; }
  bool supports(const Model& model) const override { return &model == &balancer::model(); }

  std::unique_ptr<Simulation> start(const Study& study, const Scenario& scenario,
                                    const Configuration& configuration) const override {
    using Loop = balancer::Loop<double, BalancerMechanics>;
    return std::make_unique<LoopSimulation<Loop>>(study, scenario, configuration);
  }
};

}  // namespace

const Engine& engine() {
  static const BulletEngine instance;
  return instance;
}

}  // namespace trundle::bullet
