#include "physics/bullet/bullet_engine.h"

#include "core/robots/balancer/loop.h"
#include "core/robots/diff_drive/loop.h"
#include "core/robots/models.h"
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
    switch (family_of(*study.model)) {
      case Family::balancer:
        return simulate<balancer::Loop<double, BalancerMechanics>>(study, scenario, configuration);
      case Family::diff_drive:
        return simulate<diff_drive::Loop<double, DiffDriveMechanics>>(study, scenario,
                                                                      configuration);
      case Family::wheeled:
        return simulate<wheeled::Loop<double, BaseMechanics>>(study, scenario, configuration);
      case Family::spring:
      case Family::pendulum:
        break;  // they have no floor
    }
    return nullptr;
  }
};

}  // namespace

const Engine& engine() {
  static const BulletEngine instance;
  return instance;
}

}  // namespace trundle::bullet
