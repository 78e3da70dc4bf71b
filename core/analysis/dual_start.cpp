#include "core/analysis/dual_start.h"

#include <algorithm>

#include "core/run/crew.h"
#include "core/study/input_error.h"

namespace trundle {

std::string lacks_derivatives(const Study& study) {
  if (!study.runs_own_code()) return {};
  return "your own code has no derivatives; choose a built-in controller.type";
}

std::unique_ptr<DualLoop> start_dual_loop(const Study& study, const Scenario& scenario,
                                          const Configuration& robot, Dynamics::Steps steps,
                                          const Dynamics::Overrides& overrides,
                                          std::optional<std::size_t> direction) {
  const Model& model = *study.model;
  if (scenario.route)
    throw InputError("a route's follower has no derivatives; choose a scenario with commands", {},
                     "scenario " + scenario.name);
  Crew crew(study, scenario, {&robot, 1});
  Values along = robot.robot;
  if (direction) along[*direction] += 1;
  crew.robots.push_back(with_settings(std::move(along), scenario.robot));
  for (const auto* list : {&model.dynamics->bypassed, &overrides}) {
    for (const auto& [key, value] : *list) {
      const std::size_t index = model.robot.index(key);
      crew.robots[0][index] = crew.robots[1][index] = value;
    }
  }
  return model.dynamics->start(study, scenario, std::move(crew), steps);
}

std::vector<double> slopes_of(const std::vector<Dual*>& numbers) {
  std::vector<double> slopes(numbers.size());
  std::ranges::transform(numbers, slopes.begin(), &Dual::slope);
  return slopes;
}

}  // namespace trundle
