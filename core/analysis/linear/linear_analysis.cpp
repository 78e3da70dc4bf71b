#include "core/analysis/linear/linear_analysis.h"

#include <algorithm>

#include "core/analysis/descriptors.h"
#include "core/analysis/job.h"
#include "core/analysis/linear/injection_report.h"
#include "core/study/input_error.h"
#include "core/study/names.h"

namespace trundle {
namespace {

OperatingPoint point_named(const Study& study, std::string name) {
  const auto points = operating_points(study);
  if (name.empty()) return points.front();
  if (std::ranges::count(points, name, &OperatingPoint::name) == 0)
    std::ranges::replace(name, '-', ' ');
  const auto found = std::ranges::find(points, lower_case(name), &OperatingPoint::name);
  if (found != points.end()) return *found;
  std::vector<std::string_view> known(points.size());
  std::ranges::transform(points, known.begin(), &OperatingPoint::name);
  throw InputError(unknown_name("operating point", name, known),
                   std::string(option::operating_point.name));
}

std::optional<RootLocus> asked_locus(const Job& job, const OperatingPoint& point,
                                     const Configuration& focus) {
  const Arguments& arguments = job.arguments();
  const bool has_span = arguments.has(option::locus_span);
  if (!arguments.has(option::locus_key)) {
    if (has_span) throw InputError("needs --locus", std::string(option::locus_span.name));
    return std::nullopt;
  }
  const Model& model = *job.study().model;
  const Knob knob = find_knob(model, arguments.text(option::locus_key));
  std::optional<Span> span;
  if (has_span)
    span =
        option_span(option::locus_span, arguments.text(option::locus_span), knob.parameter(model));
  return find_root_locus(job.study(), point, focus, knob, span, job.control().stop);
}

Linearisation at_asked_point(Job& job, const Configuration& focus, const ConfigurationSet& robots) {
  const OperatingPoint point =
      point_named(job.study(), job.arguments().text(option::operating_point));
  auto locus = asked_locus(job, point, focus);
  job.open_folder();
  return {job.finished(find_linear(job.shared_study(), point, focus, robots, job.control())),
          std::move(locus)};
}

/// For the user's own code. With `has_other_points`, they follow the one that is asked for.
Findings measure_by_injection(Job& job, const ConfigurationSet& robots, bool has_other_points) {
  for (const Option& locus : {option::locus_key, option::locus_span}) {
    if (job.arguments().has(locus))
      throw InputError("your own code has no poles to follow", std::string(locus.name));
  }
  std::vector points{point_named(job.study(), job.arguments().text(option::operating_point))};
  for (OperatingPoint& other : operating_points(job.study())) {
    if (has_other_points && other.name != points.front().name) points.push_back(std::move(other));
  }
  job.open_folder();
  std::vector<Injection> all(robots.size() * points.size());
  run_parallel(all.size(), job.control(), [&](std::size_t i) {
    all[i] = inject(job.study(), points[i % points.size()], robots[i / points.size()],
                    job.control().stop);
  });
  job.throw_if_stopped();
  Linearisation found{as_linear(job.shared_study(), all.front()), {}};
  found.injected = std::move(all);
  return findings_of(std::move(found), injection_report, save_injection);
}

Findings run_linear(Job& job) {
  if (job.study().runs_own_code()) {
    const ConfigurationSet nominal(std::vector{job.study().nominal()});
    return measure_by_injection(
        job, job.chosen_configurations(most_linear_robots).value_or(nominal), true);
  }
  const ConfigurationSet robots =
      job.chosen_configurations(most_linear_robots).value_or(usual_cloud(job.shared_study()));
  Linearisation found =
      at_asked_point(job, robots.is_sampled() ? job.study().nominal() : robots[0], robots);
  found.others = at_other_points(found.main, job.control());
  const Engine& quickest = job.all_engines().quickest(*job.study().model);
  if (auto runs = compare_with_runs(found.main, quickest, job.control()); !runs.empty())
    found.main.diagnosis.push_back(std::move(runs));
  job.throw_if_stopped();
  return findings_of(std::move(found), linear_report, save_linear);
}

}  // namespace

Findings linearise_quickly(Job& job, const Configuration& focus) {
  if (job.study().runs_own_code())
    return measure_by_injection(job, ConfigurationSet(std::vector{focus}), false);
  return findings_of(at_asked_point(job, focus, usual_cloud(job.shared_study())), linear_report,
                     [](ResultFolder& folder, Linearisation found) {
                       found.others = at_other_points(found.main);
                       save_linear(folder, found);
                     });
}

Analysis linear_analysis() {
  return {
      .name = "linear",
      .summary = "Linearise the plant and the closed loop: matrices, poles and stability margins",
      .options = job_options({option::configuration, option::configurations, option::samples,
                              option::draws, option::operating_point, option::locus_key,
                              option::locus_span}),
      .run = run_linear,
      .engine = UsualEngine::textbook,
      .main_file = "linear.csv"};
}

}  // namespace trundle
