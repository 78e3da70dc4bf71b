#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cmath>
#include <memory>
#include <numbers>

#include "core/analysis/linear/linear.h"
#include "core/analysis/tune/tuning.h"
#include "core/control/filters.h"
#include "core/robots/balancer/controller.h"
#include "core/robots/teaching/cart_pole/parameters.h"
#include "core/robots/teaching/oscillator/parameters.h"
#include "core/study/format/study_editor.h"
#include "core/study/format/study_reader.h"
#include "tests/support/support.h"

// The check values are those of SciPy and python-control, from each robot's equations written out
// again: dlqr with integral_action, place_poles, solve_discrete_are, butter and iirnotch.
namespace trundle::test {
namespace {

using testing::HasSubstr;

Study controlled(std::string_view model, std::string_view controller, std::string_view rest = {}) {
  return study_from(fmt::format("controller = {{{}}}\n{}", controller, rest), model);
}

double gain_in(const Study& study, std::string_view key) {
  return study.controller[study.model->controller.index(key)];
}

void expect_close(const std::vector<double>& found, const std::vector<double>& expected) {
  ASSERT_EQ(found.size(), expected.size());
  for (std::size_t i = 0; i < found.size(); ++i)
    EXPECT_NEAR(found[i], expected[i], 1e-7 * std::abs(expected[i]) + 1e-12) << "number " << i;
}

void expect_gains(const Study& study, const Words& keys, const std::vector<double>& expected) {
  std::vector<double> found;
  for (const std::string& key : keys) found.push_back(gain_in(study, key));
  expect_close(found, expected);
}

Study with_key(const Study& study, std::string_view key, double value) {
  StudyEditor editor(study);
  editor.set_controller(study.model->controller.index(key), value);
  return editor.result();
}

Linear linear_of(const Study& study) {
  return find_linear(std::make_shared<const Study>(study), operating_points(study)[0],
                     study.nominal(), {})
      .value();
}

const Words balancer_gains{"k_distance", "k_speed", "k_pitch", "k_rate", "k_integral"};
const Words cart_gains{"k_position", "k_angle", "k_velocity", "k_rate", "k_integral"};
const Words pid_gains{"kp", "ki", "kd"};

TEST(Designs, LqiMatchesPythonControl) {
  expect_gains(controlled("balancer", "type = 'lqi'"), balancer_gains,
               {-6.7074897, -4.5597647, -10.95023542, -1.474516897, -3.351708209});
  expect_gains(controlled("cart-pole", "type = 'lqi', q_integral = 20"), cart_gains,
               {-8.926832632, -33.28868531, -6.691710704, -6.31093563, -4.287280021});
  expect_gains(controlled("mass-spring-damper", "type = 'lqi', q_integral = 800"), pid_gains,
               {23.61679568, 27.32495085, 6.758865177});
  expect_gains(controlled("pendulum", "type = 'lqi'"), pid_gains,
               {5.570541986, 4.075319135, 0.7886606119});
}

TEST(Designs, PlacedPolesMatchScipy) {
  const std::string real = "type = 'poles', poles = [-2, -3, -12, -25]";
  expect_gains(controlled("balancer", real), balancer_gains,
               {-1.180504637, -1.130546467, -3.326849753, -0.365686955, 0});
  expect_gains(controlled("balancer", "type = 'poles', poles = [-2, [-3, 4], -25]"), balancer_gains,
               {-0.8271833185, -0.6460392705, -2.132095729, -0.251149037, 0});
  expect_gains(controlled("cart-pole", real), cart_gains,
               {-36.38715817, -119.678745, -35.00451875, -22.56013494, 0});
  expect_gains(controlled("mass-spring-damper", "type = 'poles', poles = [[-3, 4]]"), pid_gains,
               {19.35790641, 0, 5.143956989});
  expect_gains(controlled("pendulum", "type = 'poles', poles = [-6, -8]"), pid_gains,
               {3.490240448, 0, 0.5863187595});
}

std::vector<double> gains_of(const ObserverModel& model, std::size_t states,
                             std::initializer_list<std::size_t> readings) {
  std::vector<double> all;
  for (std::size_t row = 0; row < states; ++row) {
    for (const std::size_t column : readings) all.push_back(model.gain.at(row).at(column));
  }
  return all;
}

template <class Robot, class Settings>
ObserverModel usual_observer(double period) {
  auto settings = default_record<Settings>();
  settings.observer = ObserverKind::kalman;
  return observer_model(default_record<Robot>(), settings, period);
}

TEST(Designs, KalmanObserversMatchScipy) {
  expect_close(
      gains_of(usual_observer<balancer::Parameters<double>, balancer::ControllerSettings>(0.002), 4,
               {0, 2, 3}),
      {0.7873889071, 0.002231622919, 3.861374073e-05, 276.6539645, 0.04549502639, 0.01400508147,
       -0.000137030737, 0.044668446, 0.000982749533, -0.1052373592, 0.1290470563, 0.9735355181});
  expect_close(
      gains_of(usual_observer<cart_pole::Parameters<double>, cart_pole::ControllerSettings>(0.005),
               4, {0, 1}),
      {0.3204948332, -1.229937197e-06, -1.498641182e-05, 0.3719990582, 12.30660162, -0.008605354008,
       0.1049598441, 17.15320871});
  using Spring = oscillator::Parameters<double, false>;
  expect_close(
      gains_of(usual_observer<Spring, oscillator::ControllerSettings<false>>(0.01), 2, {0, 1}),
      {0.5876364309, 0, 25.18186744, 0});
}

TEST(Designs, FiltersMatchScipy) {
  const auto impulse_response = [](FilterSettings::LowPass low_pass, bool notch) {
    EffortFilters<double, 1> filters({low_pass, notch, 40, 30, 10, 1}, 0.002, {0});
    std::vector<double> all;
    for (const double input : {1, 0, 0, 0, 0, 0}) all.push_back(filters.pass({input})[0]);
    return all;
  };
  using enum FilterSettings::LowPass;
  expect_close(impulse_response(first_order, false), {0.2043008243, 0.325123995, 0.1922777946,
                                                      0.1137127708, 0.06724954516, 0.03977127014});
  expect_close(impulse_response(second_order, false), {0.04613180209, 0.1525710184, 0.2228974255,
                                                       0.2163541734, 0.1732128904, 0.1200329883});
  expect_close(impulse_response(none, true), {0.9408092962, -0.103553232, -0.06979046865,
                                              -0.030802904, 0.007639364762, 0.04052136481});
}

// By the separation principle, an observer adds poles of its own and moves none.
TEST(Designs, LinearAnalysisFindsThePolesThatWereAskedFor) {
  for (const char* observer : {"none", "kalman"}) {
    const Linear linear = linear_of(controlled(
        "cart-pole",
        fmt::format("type = 'poles', poles = [[-3, 4], -2, -9], observer = '{}'", observer)));
    EXPECT_EQ(linear.focus.poles.size(), observer == std::string("none") ? 4 : 8);
    const std::array<Pole, 4> asked{{{-2, 0}, {-3, 4}, {-3, -4}, {-9, 0}}};
    for (std::size_t i = 0; i < asked.size(); ++i)
      EXPECT_LT(std::abs(linear.focus.poles.at(i) - asked.at(i)), 1e-6) << observer;
    EXPECT_NEAR(damping_ratio(linear.focus.poles[1]), 0.6, 1e-6);
  }
}

TEST(Designs, LinearAnalysisHasTheFilterInTheLoop) {
  const Linear plain = linear_of(controlled("mass-spring-damper", ""));
  const Linear filtered = linear_of(
      controlled("mass-spring-damper", "low_pass = 'first-order', low_pass_frequency = 10"));
  const double crossover = filtered.focus.margins[0].crossover.value();
  const double lag = std::atan(std::tan(crossover * 0.005) / std::tan(std::numbers::pi * 0.1));
  EXPECT_NEAR(plain.focus.margins[0].phase.value() - filtered.focus.margins[0].phase.value(), lag,
              0.2 * degree);
}

TEST(Designs, ThePeakOfSensitivityMatchesADenseSearch) {
  const Linear linear = linear_of(study_from("robot.sensor_delay = 0.05", "mass-spring-damper"));
  EXPECT_NEAR(linear.responses[0].sensitivity_peak.value().value, 1.6554868662, 1e-6);
  EXPECT_NEAR(linear.responses[0].sensitivity_peak.value().frequency, 18.926, 0.001);
  const Linear unstable = linear_of(study_from("robot.sensor_delay = 0.3", "mass-spring-damper"));
  EXPECT_FALSE(unstable.responses[0].sensitivity_peak.has_value());
}

TEST(Designs, LqiTakesAwayTheErrorThatLqrLeaves) {
  const auto drift = [](const char* model, const char* engine, const char* controller) {
    const Study study = controlled(model, controller, R"([[scenarios]]
      name = "stand"
      duration = 8
      robot.com_offset = "5 mm")");
    const Trace trace = run_nominal(study, "stand", engine).trace;
    return std::abs(last_value(trace, channel_of(study, "estimated_distance_m")));
  };
  for (const auto& [model, engine] :
       {std::pair{"balancer", "fast"}, {"legged-balancer", "textbook"}}) {
    EXPECT_GT(drift(model, engine, "type = 'lqr'"), 0.05) << model;
    EXPECT_LT(drift(model, engine, "type = 'lqi'"), 0.005) << model;
    EXPECT_LT(drift(model, engine, "type = 'lqi', observer = 'kalman'"), 0.005) << model;
  }
}

TEST(Designs, AnObserverQuietsANoisySensorAtAnyAngle) {
  const Study study = controlled("pendulum", "observer = 'kalman', observer_acceleration = 2", R"(
    robot.sensor_noise = "1 deg"
    scenarios = [{name = "out", duration = 4, start = {target = "70 deg"}}])");
  const Trace trace = run_nominal(study, "out").trace;
  const auto error = [&](std::string_view column) {
    double sum = 0;
    // A row shows the period that has just ended, whose sample is of the row before.
    for (std::size_t row = 1; row < trace.rows(); ++row)
      sum += std::pow(trace.at(row, channel_of(study, column)) -
                          trace.at(row - 1, channel_of(study, "angle_rad")),
                      2);
    return std::sqrt(sum);
  };
  EXPECT_LT(error("estimated_angle_rad"), 0.5 * error("measured_angle_rad"));
}

TEST(Designs, BadOnesAreRefusedWithTheirPlaceAndCause) {
  const auto error = [](const char* controller, const char* rest = "") {
    return error_of([&] { controlled("balancer", controller, rest); });
  };
  EXPECT_THAT(error("poles = [-1, -2]"),
              HasSubstr("controller.poles: gives 2, but this robot needs 4"));
  EXPECT_THAT(error("poles = [-1, -2, 3, -4]"), HasSubstr("real part must be negative"));
  EXPECT_THAT(error("poles = [[-1, 2, 3], -4]"), HasSubstr("[real, imaginary]"));
  EXPECT_THAT(error("poles = -1"), HasSubstr("must be a list"));
  EXPECT_THAT(error("type = 'poles', poles = [[-1, 2000], -3, -4]"),
              HasSubstr("half the control rate"));
  EXPECT_THAT(error("type = 'poles'", "robot.gravity = 0"), HasSubstr("cannot move every state"));
  EXPECT_THAT(error("notch = true, notch_frequency = 250"),
              HasSubstr("controller.notch_frequency: 250 Hz is not under half the control rate"));
  EXPECT_THAT(error_of([] { controlled("diff-drive", "poles = [-1, -2]"); }),
              HasSubstr("unknown key"));
}

TEST(Designs, AListOfPolesCanBeEditedAndSet) {
  const Study listed = controlled("balancer", "type = 'poles', poles = [-2, -3, [-12, 5]]");
  EXPECT_THAT(with_key(listed, "pole_2", -4).source.text, HasSubstr("poles = [-2, -4, [-12, 5]]"));
  const Study numbered = with_key(listed, "pole_3", -20);
  expect_gains(numbered, {"pole_1", "pole_3", "pole_4", "pole_3_imaginary"}, {-2, -20, -12, 5});
  EXPECT_EQ(
      gain_in(numbered, "k_pitch"),
      gain_in(controlled("balancer", "type = 'poles', poles = [-2, -3, [-16, 5]]"), "k_pitch"));
  const Study set = read_study(
      {"set.toml", with_assignment(numbered.source.text, "controller.poles=[-1, -2, -3, -4]")});
  expect_gains(set, {"pole_1", "pole_3", "pole_4", "pole_3_imaginary"}, {-1, -3, -4, 0});
}

TEST(Designs, LqiKeepsTheWeightsAndHandsItsIntegralToTheGains) {
  const Study lqi = with_key(controlled("balancer", "type = 'lqi'"), "q_pitch", 200);
  EXPECT_EQ(lqi.controller_type(), "lqi");
  const Study typed = with_key(lqi, "k_rate", -1.5);
  EXPECT_EQ(typed.controller_type(), "gains");
  expect_gains(typed, {"k_integral"}, {gain_in(lqi, "k_integral")});
}

TEST(PidForms, GiveTheParallelGains) {
  expect_gains(controlled("mass-spring-damper", "pid_form = 'series', kc = 10, ti = 2, td = 0.5"),
               pid_gains, {12.5, 5, 5});
  expect_gains(controlled("mass-spring-damper", "pid_form = 'series', kc = 10, ti = 0, td = 0.5"),
               pid_gains, {10, 0, 5});
  expect_gains(controlled("balancer",
                          "type = 'pid', pid_form = 'per-sample', angle_ki_per_sample = 0.5, "
                          "angle_kd_per_sample = 40, speed_ki_per_sample = 0.1",
                          "robot.control_rate = 100"),
               {"angle_kp", "angle_ki", "angle_kd", "speed_ki"}, {22, 50, 0.4, 10});
  expect_gains(controlled("mecanum",
                          "type = 'wheel-pid', pid_form = 'per-sample', "
                          "wheel_ki_per_sample = 2, wheel_kd_per_sample = 5"),
               {"wheel_ki", "wheel_kd"}, {500, 0.02});
}

TEST(PidForms, ChangeWithoutChangingTheController) {
  const Words keys{"angle_kp", "angle_ki", "angle_kd", "speed_kp", "speed_ki"};
  Study study = controlled("balancer", "type = 'pid', angle_kp = 30, angle_ki = 70, speed_ki = 9");
  for (const double form : {2, 1, 0}) {
    study = with_key(study, "pid_form", form);
    expect_gains(study, keys, {30, 70, 0.9, 14, 9});
    EXPECT_THAT(study.warnings, testing::Not(testing::Contains(HasSubstr("controller."))));
  }
  const Study typed = with_key(with_key(study, "pid_form", 2), "angle_kd", 1.1);
  expect_gains(typed, keys, {30, 70, 1.1, 14, 9});
  EXPECT_THAT(error_of([&] { with_key(with_key(study, "angle_kp", 1), "pid_form", 2); }),
              HasSubstr("no series form"));
}

TEST(PidForms, AGainThatTheFormOverrulesGetsACaveat) {
  EXPECT_THAT(controlled("pendulum", "pid_form = 'series', kp = 9").warnings,
              testing::Contains(R"(controller.kp has no effect unless pid_form = "parallel")"));
}

TEST(Designs, TuneMovesTheKeysOfTheDesignAndFormInUse) {
  const auto tuned = [](const char* controller) {
    const Study study = controlled("pendulum", controller);
    Words keys;
    for (const TunedKey& key : usual_tuned_keys(study))
      keys.emplace_back(study.model->controller[key.index].key);
    return keys;
  };
  EXPECT_EQ(tuned(""), pid_gains);
  EXPECT_EQ(tuned("pid_form = 'series'"), (Words{"kc", "ti", "td"}));
  EXPECT_EQ(tuned("type = 'lqi'"), (Words{"q_position", "q_velocity", "q_integral"}));
  EXPECT_EQ(tuned("type = 'poles'"), (Words{"pole_1", "pole_2"}));
}

TEST(Gains, MayBeWrittenWithTheirUnit) {
  expect_gains(controlled("balancer", "type = 'gains', k_speed = '-3 N·m/(m/s)'"), {"k_speed"},
               {-3});
  EXPECT_THAT(error_of([] { controlled("balancer", "k_speed = '-3 kg'"); }),
              HasSubstr("wrong unit"));
}

}  // namespace
}  // namespace trundle::test
