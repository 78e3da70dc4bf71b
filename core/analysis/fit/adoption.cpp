#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/analysis/fit/fit.h"
#include "core/parts/timing.h"
#include "core/study/format/range_format.h"
#include "core/study/format/study_editor.h"
#include "core/study/format/toml_tree.h"
#include "core/study/hardware.h"
#include "core/study/input_error.h"

namespace trundle {
namespace {

/// Draws the end of a range in, until the robot there could be built.
double possible_end(const Model& model, Values robot, std::size_t index, double end) {
  const double nominal = robot[index];
  for (int tries = 0; tries < 20; ++tries, end = std::lerp(end, nominal, 0.2)) {
    robot[index] = end;
    try {
      model.check_robot(robot);
      return end;
    } catch (const InputError&) {
      continue;
    }
  }
  return nominal;
}

double width_of(const Span& span) { return span.high - span.low; }

/// The range that the log alone gives.
Range fitted_range(const Study& study, const FittedValue& estimate) {
  const Schema& keys = study.model->robot;
  const std::size_t index = keys.index(estimate.key);
  const Parameter& parameter = keys[index];
  Range range{index, Distribution::normal, estimate.interval,
              false, estimate.value,       estimate.sigma};
  // Where delays round up, any more than the interval's end would act as a whole period more.
  if (parameter.role != KeyRole::sensor_delay ||
      field_from<Timing>(study.robot[keys.index(KeyRole::timing)]) == Timing::exact) {
    const double least = parameter.valid.low > 0 ? estimate.value / 4 : parameter.valid.low;
    range.span = {std::max({estimate.value - 3 * estimate.sigma, least, parameter.valid.low}),
                  std::min(estimate.value + 3 * estimate.sigma, parameter.valid.high)};
  }
  return range;
}

/// What becomes of one parameter's range.
struct Adoption {
  enum class Kind {
    fresh,      ///< the study had none
    narrows,    ///< the log says more than the study did
    kept,       ///< it says less, so the study's range still bounds it
    overrules,  ///< it says something else
    withheld,   ///< it points elsewhere, but too vaguely to overrule the study
  };
  Kind kind = Kind::fresh;
  Range range;  ///< whose mean becomes the nominal value
};

bool is_confounded(const Fit& fit, const FittedValue& estimate) {
  return std::ranges::any_of(fit.confounded, [&](const auto& group) {
    return std::ranges::count(group, estimate.key) > 0;
  });
}

Adoption adoption_of(const Fit& fit, const FittedValue& estimate) {
  Range range = fitted_range(*fit.study, estimate);
  const Range* known = fit.study->range_of(range.index);
  if (known == nullptr) return {Adoption::Kind::fresh, range};
  if (estimate.interval.low > known->span.high || estimate.interval.high < known->span.low)
    return {is_confounded(fit, estimate) ? Adoption::Kind::withheld : Adoption::Kind::overrules,
            range};
  const double sigma = known->distribution == Distribution::normal ? known->sigma : range.sigma;
  if (width_of(range.span) <= width_of(known->span) && range.sigma <= sigma)
    return {Adoption::Kind::narrows, range};
  // The overlap would be only a tail of the fit, which is no ground to narrow a range on.
  if (!known->span.contains(range.mean)) return {Adoption::Kind::withheld, range};
  range.span = {std::max(range.span.low, known->span.low),
                std::min(range.span.high, known->span.high)};
  range.sigma = std::min(range.sigma, sigma);
  return {Adoption::Kind::kept, range};
}

bool is_adopted(const Fit& fit, const FittedValue& estimate) {
  return estimate.is_seen && adoption_of(fit, estimate).kind != Adoption::Kind::withheld;
}

Values adopted_robot(const Fit& fit) {
  Values robot = fit.study->robot;
  for (const FittedValue& estimate : fit.estimates) {
    if (is_adopted(fit, estimate))
      robot[fit.study->model->robot.index(estimate.key)] = estimate.value;
  }
  return robot;
}

/// As much of its new range as the adopted robot can be built with.
Range adopted_range(const Fit& fit, const FittedValue& estimate) {
  Range range = adoption_of(fit, estimate).range;
  for (double* end : {&range.span.low, &range.span.high})
    *end = possible_end(*fit.study->model, adopted_robot(fit), range.index, *end);
  return range;
}

void adopt_range(StudyEditor& editor, const Parameter& parameter, Range range) {
  editor.set_nominal(range.index, range.mean);
  editor.remove_range(range.index);
  if (range.span.low == range.span.high) range.distribution = Distribution::uniform;
  editor.put(KeyPath{"uncertainty"} / parameter.key, range_text(range, parameter.unit));
}

std::string span_words(const Span& span, const Unit& unit) {
  return fmt::format("{} to {}", format_quantity(span.low, unit, 3),
                     format_quantity(span.high, unit, 3));
}

/// Whether the study's [[correlations]] name that key.
bool is_correlated(const TomlNode& root, std::string_view key) {
  return std::ranges::any_of(root["correlations"].children, [&](const TomlNode& each) {
    return std::ranges::count(each["between"].children, key, &TomlNode::text) > 0;
  });
}

void adopt_correlations(StudyEditor& editor, const Fit& fit) {
  const Schema strength{{{"strength", "", unit::none, 0, {-1, 1}, {}, ""}}};
  const TomlNode root = parse_toml(editor.result().source.text);
  std::size_t count = root["correlations"].children.size();
  for (std::size_t i = 0; i < fit.estimates.size(); ++i) {
    for (std::size_t j = i + 1; j < fit.estimates.size(); ++j) {
      if (!is_adopted(fit, fit.estimates[i]) || !is_adopted(fit, fit.estimates[j])) continue;
      // Shrinking them all keeps them consistent after rounding.
      editor.append({"correlations"}, strength,
                    {std::round(99'800 * fit.correlations[i][j]) / 1e5});
      editor.put({"correlations", std::to_string(++count), "between"},
                 fmt::format(R"(["{}", "{}"])", fit.estimates[i].key, fit.estimates[j].key));
    }
  }
}

/// Each wheel's calibrated radius keeps its share of the mean.
void carry_wheel_radii(StudyEditor& editor, const Study& study, const Values& fitted) {
  const std::size_t index = study.model->robot.index(KeyRole::wheel_radius);
  const double growth = fitted[index] / study.robot[index];
  for (const auto& [key, radius] :
       {std::pair{"left_wheel_radius", study.table<Hardware>().left_wheel_radius},
        {"right_wheel_radius", study.table<Hardware>().right_wheel_radius}}) {
    if (radius && growth != 1)
      editor.set({"hardware", key}, study.model->robot[index], *radius * growth);
  }
}

}  // namespace

void adopt_fit(StudyEditor& editor, const Fit& fit) {
  for (const auto& [index, value] : fit.drive.settings) editor.set_nominal(index, value);
  if (fit.is_of_drive()) return;
  const Model& model = *fit.study->model;
  for (const FittedValue& estimate : fit.estimates) {
    if (!is_adopted(fit, estimate)) continue;
    const Range range = adopted_range(fit, estimate);
    adopt_range(editor, model.robot[range.index], range);
  }
  adopt_correlations(editor, fit);
  carry_wheel_radii(editor, *fit.study, adopted_robot(fit));
  if (const auto index = model.robot.find(KeyRole::disturbance))
    editor.set_nominal(*index, fit.disturbance);
}

void describe_adoption(Fit& fit) {
  const Study& study = *fit.study;
  const TomlNode root = parse_toml(study.source.text);
  std::vector<std::string_view> fresh;
  std::vector<std::string_view> correlated;
  for (const FittedValue& estimate : fit.estimates) {
    if (!estimate.is_seen) continue;
    const Adoption::Kind kind = adoption_of(fit, estimate).kind;
    const Range range = adopted_range(fit, estimate);
    const std::string span = span_words(range.span, estimate.unit);
    const Range* known = study.range_of(range.index);
    if (kind == Adoption::Kind::withheld) {
      (is_confounded(fit, estimate) ? fit.caveats : fit.notes)
          .push_back(fmt::format(
              "The log puts {} outside the study's range, {}, but does not pin it down. Adopting "
              "leaves it as it was.",
              estimate.key, span_words(known->span, estimate.unit)));
      continue;
    }
    if (is_correlated(root, estimate.key)) correlated.push_back(estimate.key);
    if (kind == Adoption::Kind::fresh) {
      fresh.push_back(estimate.key);
    } else if (kind == Adoption::Kind::kept) {
      fit.notes.push_back(fmt::format(
          "The log says less of {} than the study's range does, so adopting keeps it within {}.",
          estimate.key, span));
    } else if (kind == Adoption::Kind::overrules) {
      const bool widens = width_of(range.span) > width_of(known->span);
      (widens ? fit.caveats : fit.notes)
          .push_back(
              fmt::format("The log puts {} outside the study's range, {}. Adopting {} that to {}.",
                          estimate.key, span_words(known->span, estimate.unit),
                          widens ? "moves and widens" : "moves", span));
    }
  }
  if (!fresh.empty())
    fit.notes.push_back(
        fmt::format("Adopting adds ranges that the study lacks: {}.", fmt::join(fresh, ", ")));
  if (!correlated.empty())
    fit.notes.push_back(fmt::format("Adopting replaces the study's correlations of {}.",
                                    fmt::join(correlated, ", ")));
  const auto disturbed = study.model->robot.find(KeyRole::disturbance);
  const double disturbance = disturbed ? study.robot[*disturbed] : 0;
  if (disturbance > 0 && disturbance != fit.disturbance)
    fit.notes.push_back(fmt::format("Adopting replaces the study's disturbance of {} with {}.",
                                    format_quantity(disturbance, unit::n_m, 2),
                                    format_quantity(fit.disturbance, unit::n_m, 2)));
}

}  // namespace trundle
