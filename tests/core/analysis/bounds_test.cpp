#include "core/analysis/bounds/bounds.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/analysis/bounds/error_sets.h"
#include "core/analysis/dual_start.h"
#include "core/math/matrices.h"
#include "core/study/format/study_reader.h"
#include "physics/engines.h"
#include "tests/support/property.h"
#include "tests/support/support.h"

namespace trundle::test {
namespace {

using testing::HasSubstr;

const Engine& textbook_for(const Study& study) {
  return all_engines().choose(*study.model, "textbook");
}

Bounds bounds_of(const Study& study, std::size_t robots, Draws draws = Draws::random,
                 double disturbance = 0) {
  const auto shared = std::make_shared<const Study>(study);
  return find_bounds(shared, textbook_for(study),
                     {study.scenario(study.opening_scenario),
                      ConfigurationSet(shared, robots, draws), disturbance})
      .value();
}

TEST(Bounds, TheWorkedPendulumCase) {
  const Study study = load_study("pendulum");
  const Vector y = vector_of(study.model->dynamics->regressor.matrix(
      study.robot, std::array{30 * degree, 0.5}, std::array{1.0}));
  const Vector delta = Eigen::Vector3d(0.005, 0.002, 0.05);
  const Matrix shape = delta.cwiseAbs2().asDiagonal();
  EXPECT_NEAR(y.dot(Eigen::Vector3d(0.05, 0.01, 0.5)), 0.305, 1e-12);
  EXPECT_NEAR(box_bound(y, delta), 0.031, 1e-12);
  EXPECT_NEAR(ball_bound(y, delta.norm()), 0.0615913955, 1e-10);
  EXPECT_NEAR(ellipsoid_bound(y, shape), 0.0255147016, 1e-10);
  EXPECT_NEAR(ellipsoid_bound(y, shape / 3), 0.0147309199, 1e-10);
  EXPECT_NEAR(confidence_radius(Matrix::Identity(1, 1), 0.95, true), 1.959964, 1e-6);
  EXPECT_NEAR(confidence_radius(Matrix::Identity(2, 2), 0.95, false), std::sqrt(40), 1e-12);
}

TEST(Bounds, ACornerAttainsTheBoxAndAVertexThePolytope) {
  check_property([] {
    const Vector y = Eigen::Vector3d(any_between(-5, 5), any_between(-5, 5), any_between(-5, 5));
    const Vector delta =
        Eigen::Vector3d(any_between(0.1, 2), any_between(0.1, 2), any_between(0.1, 2));
    Matrix corners(8, 3);
    for (int i = 0; i < 24; ++i) corners(i) = ((i % 8) >> (i / 8)) % 2 == 0 ? 1 : -1;
    RC_ASSERT(std::abs((corners * delta.cwiseProduct(y)).maxCoeff() - box_bound(y, delta)) < 1e-12);
    // The corners' signs are the faces of an octahedron, whose vertices lie on the axes.
    Polytope octahedron(corners * delta.cwiseInverse().asDiagonal(), Vector::Ones(8));
    RC_ASSERT(std::abs(octahedron.bound(y) - y.cwiseProduct(delta).cwiseAbs().maxCoeff()) < 1e-9);
  });
}

TEST(Bounds, ARealCornerAttainsTheSpringsBoxBound) {
  const TorqueError force =
      bounds_of(load_study("mass-spring-damper"), 8, Draws::corners).torques[0];
  EXPECT_THAT(force.sampled,
              testing::Pointwise(testing::DoubleNear(1e-12), force.bounds[knowledge::box]));
}

TEST(Bounds, EachRegressorGivesTheTorqueThatWasApplied) {
  for (const auto* name :
       {"pendulum", "mass-spring-damper", "diff-drive", "balancer", "hobby-balancer"}) {
    const Study study = load_study(
        name, name == std::string("diff-drive") ? Words{"robot.rotor_inertia=0.01"} : Words{});
    const Dynamics& dynamics = *study.model->dynamics;
    check_property(
        [&] {
          const Configuration robot =
              ConfigurationSet(std::make_shared<const Study>(study), 1000)[any_index(1000)];
          const auto loop = start_dual_loop(study, dynamics.points(study)[0].scenario, robot,
                                            Dynamics::Steps::fine);
          std::vector<double> states(dynamics.states.size());
          for (std::size_t i = 0; i < states.size(); ++i)
            loop->memory()[i]->value = states[i] = any_between(-0.5, 0.5);
          std::vector<Dual> inputs(dynamics.inputs.size());
          for (Dual& input : inputs) input.value = any_between(-0.4, 0.4);
          std::vector<double> accelerations;
          for (std::size_t i = dynamics.first_speed(); i < states.size(); ++i)
            accelerations.push_back(loop->plant(inputs)[i].value);

          const auto y = dynamics.regressor.matrix(robot.robot, states, accelerations);
          const auto theta = dynamics.regressor.theta(
              std::vector<Interval>(robot.robot.begin(), robot.robot.end()));
          const double mean = (inputs.front().value + inputs.back().value) / 2;
          const auto wanted = accelerations.size() == 3
                                  ? std::vector{mean, mean, inputs[1].value - mean}
                                  : std::vector{inputs.front().value, inputs.back().value};
          for (std::size_t row = 0; row < accelerations.size(); ++row) {
            double torque = 0;
            for (std::size_t i = 0; i < theta.size(); ++i)
              torque += y[row * theta.size() + i] * theta[i].low;
            RC_ASSERT(std::abs(torque - wanted[row]) < 1e-9);
          }
        },
        20);
  }
}

TEST(Bounds, SensitivitiesMatchCentralDifferences) {
  const std::vector<std::vector<std::string>> cases{
      {"diff-drive"},
      {"pendulum"},
      {"pendulum", "opening_scenario=mass-added", "robot.sensor_delay=20ms"},
      {"pendulum", "robot.sensor_delay=23ms", "robot.drive_lag=15ms",
       "uncertainty.sensor_delay=[0.02, 0.026]"},
      {"diff-drive", "robot.sensor_delay=13ms", "uncertainty.sensor_delay=[0.01, 0.016]"},
      {"mass-spring-damper", "opening_scenario=step"},
      {"balancer", "opening_scenario=left-90", "robot.sensor_delay=3.4ms",
       "robot.torque_deadband=0", "robot.encoder_counts=1e9", "robot.pitch_noise=0",
       "robot.rate_noise=0", "robot.heading_noise=0"}};
  for (const auto& each : cases) {
    const Study study = load_study(each[0], {each.begin() + 1, each.end()});
    const Dynamics& dynamics = *study.model->dynamics;
    const Bounds bounds = bounds_of(study, 1);
    for (std::size_t range = 0; range < study.ranges.size(); ++range) {
      const auto& own = study.ranges[range];
      const std::string_view key = study.model->robot[own.index].key;
      if (key == "torque_deadband" || key == "lost_motion") continue;  // not smooth
      const double step = (each[0] == "balancer" ? 1e-3 : 1e-4) * (own.span.high - own.span.low);
      const auto moved = [&](double by) {
        Configuration robot = study.nominal();
        robot.robot[own.index] += by;
        return textbook_for(study).run(study, bounds.request.scenario, robot, {true}).value().trace;
      };
      const Trace up = moved(step);
      const Trace down = moved(-step);
      Matrix exact(std::ssize(bounds.times), std::ssize(dynamics.states));
      Matrix differences = exact.setZero();
      for (std::size_t i = 0; i < bounds.times.size() * dynamics.states.size(); ++i) {
        const std::size_t state = i / bounds.times.size();
        const std::size_t row = up.row_at(bounds.times[i % bounds.times.size()]);
        exact.data()[i] = bounds.states[state].sensitivity[range][i % bounds.times.size()];
        differences.data()[i] = (up.at(row, dynamics.states[state].channel) -
                                 down.at(row, dynamics.states[state].channel)) /
                                (2 * step);
      }
      // The balancer's finest encoder still leaves a nanoradian of noise in the differences.
      const double noise = each[0] == "balancer" ? 1e-7 / step : 1e-9;
      EXPECT_LE((exact - differences).cwiseAbs().maxCoeff(),
                1e-5 * exact.cwiseAbs().maxCoeff() + noise)
          << each[0] << ' ' << key;
    }
  }
}

// A whole number of periods is where a delay usually is on paper.
TEST(Bounds, ADelayOfWholePeriodsHasTheDerivativeOfALongerOne) {
  for (const double delay : {0.0, 0.02}) {
    const auto sensitivity = [](double at) {
      const Study study = study_from(
          fmt::format(
              "robot = {{ sensor_delay = {} }}\nuncertainty = {{ sensor_delay = [0, 0.03] }}\n"
              "scenarios = [{{ name = 'step', duration = 2, start = {{ target = 0.1 }} }}]",
              at),
          "mass-spring-damper");
      return Vector(vector_of(bounds_of(study, 1).states[0].sensitivity[0]));
    };
    const Vector longer = sensitivity(delay + 1e-6);
    EXPECT_GT(longer.norm(), 0.1);
    EXPECT_LT((sensitivity(delay) - longer).norm(), 1e-3 * longer.norm());
  }
}

void assert_within(const Series& values, const Series& bound) {
  for (std::size_t k = 0; k < bound.size(); ++k)
    RC_ASSERT(values[k] <= bound[k] * (1 + 1e-8) + 1e-12);
}

TEST(Bounds, NoSampleExceedsAGuarantee) {
  const std::map<std::string, std::string> ranges{
      {"pendulum", "mass = '±{0} %', length = '±{1} %', damping = [0, 0.05]"},
      {"mass-spring-damper", "mass = '±{0} %', stiffness = '±{1} %'"},
      {"diff-drive",
       "mass = '±{0} %', track = '±{1} %', payload_mass = [0, 3], motor_scale = [0.9, 1], "
       "radius_mismatch = [-0.01, 0]"},
      {"balancer",
       "mass = '±{0} %', com_height = '±{1} %', com_offset = '±3 mm', leg_angle = [0.5, 0.6]"}};
  for (const auto& entry : ranges) {
    check_property(
        [&] {
          const std::string own =
              fmt::format(fmt::runtime(entry.second), any_between(0.1, 20), any_between(0.1, 15));
          Study study = study_from(
              fmt::format("seed = {}\nuncertainty = {{ {} }}", any_index(1000), own), entry.first);
          Scenario& scenario =
              study.scenarios[any_index(std::min<std::size_t>(study.scenarios.size(), 5))];
          scenario.options.duration = 3;
          study.opening_scenario = scenario.name;
          const Bounds bounds = bounds_of(
              study, 32, any_index(2) == 0 ? Draws::corners : Draws::random, any_between(0, 0.1));
          for (const TorqueError& row : bounds.torques) {
            for (std::size_t kind = 0; knowledge::is_guarantee(kind); ++kind)
              assert_within(row.sampled, row.bounds.at(kind));
          }
          assert_within(bounds.acceleration.sampled, bounds.acceleration.bound);
          assert_within(bounds.deviation.first_order, bounds.deviation.gronwall);
        },
        6);
  }
}

TEST(Bounds, AreRefusedIfTheEquationsIgnoreEveryRange) {
  const Reply reply =
      trundle_cli({"bounds", source_path("tests/samples/verdicts/rolling.toml").string()});
  EXPECT_EQ(reply.status, 2);
  EXPECT_THAT(reply.errors, HasSubstr("rolling_resistance: has no effect on textbook"));
}

TEST(Bounds, GuaranteeNoEffortThatTheRegressorLacks) {
  const Reply reply =
      trundle_cli({"bounds", source_path("tests/samples/verdicts/rolling.toml").string(), "--set",
                   "uncertainty.mass=[24, 26]", "--samples", "2", "--strict"});
  EXPECT_EQ(reply.status, 1);
  EXPECT_THAT(reply.out, HasSubstr("no guarantee on effort"));
  EXPECT_THAT(reply.out, testing::Not(HasSubstr("Box row guarantees")));
  EXPECT_THAT(reply.out, HasSubstr("no bound on acceleration"));

  const auto skidding = [](const std::string& scenario) {
    return bounds_of(load_study("skid-steer", {"opening_scenario=" + scenario}), 1);
  };
  EXPECT_THAT(skidding("arc").gaps.in_effort, testing::ElementsAre("friction"));
  EXPECT_TRUE(skidding("straight").guarantees_effort());
}

// Driving ahead, the omni wheel that points that way gives two thirds of the force.
TEST(Bounds, HoldTheHardestWorkedWheelOfAnOmniBase) {
  const Bounds bounds =
      bounds_of(study_from("robot = { rolling_resistance = 0 }\nuncertainty = { mass = [12, 18] }\n"
                           "scenarios = [{ name = 'ramp', duration = 3, commands = [{ at = 0, "
                           "speed = 1.2, ramp_up = 4 }] }]",
                           "omni"),
                1);
  EXPECT_NEAR(bounds.torques[0].bounds[knowledge::box].back(), 6 * 0.3 * 0.05 * 2 / 3, 0.003);
}

TEST(Bounds, NameTheRangesThatTheyDoNotCover) {
  const Folder folder;
  const Reply reply =
      trundle_cli({"bounds", "balancer", "--samples", "2", "--strict", "--out", folder / "out"});
  EXPECT_EQ(reply.status, 0);
  EXPECT_THAT(reply.out, HasSubstr("only with com_lateral and friction as nominal"));
  EXPECT_EQ(records_of(folder / "out/sensitivities.csv", "t_s").back().at("d_pitch_d_friction_si"),
            "");
}

TEST(Bounds, TheAccelerationBoundIsTightForOneMass) {
  const Matrix two = Matrix::Constant(1, 1, 2);
  const std::vector<Matrix> corners{two / 4, -two / 4};
  EXPECT_NEAR(AccelerationBound(two, corners).bound(3, 0.3).value(), (3 + 0.3) / 1.5 - 3.0 / 2,
              1e-12);
  EXPECT_FALSE(AccelerationBound(two / 4, corners).bound(3, 0));
  EXPECT_TRUE(AccelerationBound(Matrix::Ones(2, 2), {}).is_singular());
}

TEST(Bounds, SaysWhenThePolytopeFitsTheLimitAndWhyTheCovarianceIsLoose) {
  EXPECT_THAT(bounds_of(load_study("balancer"), 4).torque_summary,
              testing::ContainsRegex("over the weakest.*polytope.*within the limit"));
  EXPECT_THAT(bounds_of(load_study("mass-spring-damper"), 32).torque_summary,
              HasSubstr("covariance's estimate passes the box"));
}

TEST(Bounds, SaysWhenTheConditionFailsAndWhenTheRunSaturates) {
  const Bounds bounds = bounds_of(
      study_from("opening_scenario = 'step'\nrobot = { max_force = 1 }\nuncertainty = { mass = "
                 "[0.5, 2.5] }\n"
                 "scenarios = [{ name = 'step', duration = 2, start = { target = 0.1 } }]",
                 "mass-spring-damper"),
      4);
  EXPECT_TRUE(bounds.acceleration.bound.empty());
  EXPECT_THAT(bounds.acceleration.summary, HasSubstr("no bound on acceleration"));
  ASSERT_FALSE(bounds.saturated.empty());
  EXPECT_EQ(bounds.saturated[0].low, 0);
}

}  // namespace

}  // namespace trundle::test
