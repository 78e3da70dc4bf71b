#include "physics/bullet/bullet_engine.h"

#include "core/robots/balancer/loop.h"
#include "core/robots/diff_drive/loop.h"
#include "core/robots/wheeled/loop.h"
#include "physics/bullet/balancer_mechanics.h"
#include "physics/bullet/base_mechanics.h"
#include "physics/bullet/diff_drive_mechanics.h"

namespace trundle::bullet {
namespace {

class BulletEngine final : public Engine {
 public:
  std::string_view name() const override { return "bullet"; }
  bool supports(const Model& model) const override { return model.has_floor(); }

  std::unique_ptr<Simulation> start(const Study& study, const Scenario& scenario,
                                    const Configuration& configuration) const override {
    if (study.model->layout != nullptr)
      return simulate<wheeled::Loop<double, BaseMechanics>>(study, scenario, configuration);
    if (study.model == &diff_drive::model()) {
      return simulate<diff_drive::Loop<double, DiffDriveMechanics>>(study, scenario, configuration);
    }
    return simulate<balancer::Loop<double, BalancerMechanics>>(study, scenario, configuration);
  }
};

}  // namespace

const Engine& engine() {
  static const BulletEngine instance;
  return instance;
}

}  // namespace trundle::bullet
