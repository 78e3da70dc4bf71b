#include "core/analysis/compare/compare_analysis.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

#include "core/analysis/caveats.h"
#include "core/analysis/compare/comparison_views.h"
#include "core/analysis/descriptors.h"
#include "core/analysis/job.h"
#include "core/report/words.h"
#include "core/results/result_folder.h"
#include "core/results/result_tables.h"
#include "core/study/format/route_format.h"
#include "core/study/format/study_reader.h"
#include "core/study/names.h"

namespace trundle {
namespace {

Table paths_table(const Comparison& comparison) {
  constexpr std::size_t stride = 10;
  Table table{"paths", file_columns({"study", "t_s", "x_m", "y_m", "yaw_rad"})};
  for (const Contender& each : comparison.contenders) {
    const Trace& trace = each.nominal.trace;
    for (std::size_t row = 0; row < trace.rows(); row += stride) {
      table.add({each.name, trace.at(row, channel::time), trace.at(row, channel::x),
                 trace.at(row, channel::y), trace.at(row, channel::yaw)});
    }
  }
  return table;
}

std::string comparison_summary(const Comparison& comparison) {
  const Contender& first = comparison.contenders.front();
  std::vector<std::string> engines;
  for (const Contender& each : comparison.contenders) {
    if (std::ranges::count(engines, each.engine->name()) == 0)
      engines.emplace_back(each.engine->name());
  }
  return fmt::format("{}, on {}.",
                     comparison.route
                         ? "A route of " + format_quantity(comparison.route->length(), unit::m, 3)
                         : fmt::format("In the scenario {} of {}", first.scenario.name, first.name),
                     joined_with_and(engines));
}

Report comparison_report(const Comparison& comparison) {
  const auto& all = comparison.contenders;
  Report report{
      .headline = fmt::format("{} of {} keep their gates with every robot",
                              std::ranges::count_if(all, &Contender::keeps_its_gates), all.size()),
      .summary = comparison_summary(comparison),
      .status = status_of(comparison.all_passed())};
  report.add(comparison.route ? comparison_table(comparison) : side_by_side_table(comparison));
  if (!comparison.route) report.add(differences_table(comparison));
  for (Plot& plot : compared_plots(comparison)) report.add(std::move(plot));
  report.add(Bullets{"", nominal_failures(comparison)});
  // The job adds the first study's own, which cover any that all of them share.
  std::vector<std::vector<std::string>> caveats;
  caveats.reserve(all.size());
  for (const Contender& each : all)
    caveats.push_back(study_caveats(*each.study, each.engine->name()));
  const auto is_shared = [&](const std::string& caveat) {
    return std::ranges::all_of(
        caveats, [&](const auto& own) { return std::ranges::count(own, caveat) > 0; });
  };
  for (std::size_t i = 0; i < all.size(); ++i) {
    auto own = i == 0 ? std::vector<std::string>{} : caveats[i];
    std::erase_if(own, is_shared);
    if (!all[i].warning.empty()) add_caveats(own, {all[i].warning});
    for (const std::string& caveat : own)
      report.caveats.push_back(all[i].name + " — " + as_sentence(caveat));
  }
  return report;
}

void save_comparison(ResultFolder& folder, const Comparison& comparison) {
  nlohmann::ordered_json summary{{"verdict", comparison.all_passed() ? "pass" : "fail"}};
  if (comparison.route) {
    summary["route"] = route_text(*comparison.route);
  } else {
    summary["scenario"] = comparison.contenders.front().scenario.name;
  }
  for (std::size_t i = 0; i < comparison.contenders.size(); ++i) {
    const Contender& each = comparison.contenders[i];
    summary["studies"].push_back({{"name", each.name},
                                  {"robots", each.robots},
                                  {"passed", each.passed},
                                  {"warning", each.warning}});
    if (i > 0) folder.write(fmt::format("input-study-{}.toml", i + 1), each.study->source.text);
  }
  folder.write(comparison_table(comparison));
  folder.write(paths_table(comparison));
  for (std::size_t i = 0; i < comparison.contenders.size() && !comparison.route; ++i) {
    const Contender& each = comparison.contenders[i];
    folder.write(fmt::format("trace-{}.csv", i + 1),
                 trace_csv(*each.study->model, each.nominal.trace));
  }
  folder.finish(summary);
}

constexpr Option contenders{
    option::study.name, "",
    "Study files or built-in names; the first one's route or scenario is used",
    Option::Kind::repeated};
constexpr Option shared_scenario{option::scenario.name, "NAME",
                                 "Compare them in this scenario of the first study"};
constexpr auto study_of_usual_route = "skid-steer";

/// The route of the study's opening scenario, or else of its first that has one; may be null.
std::shared_ptr<const Route> own_route(const Study& study) {
  if (const auto& route = study.scenario(study.opening_scenario).route) return route;
  const auto found = std::ranges::find_if(
      study.scenarios, [](const Scenario& each) { return each.route != nullptr; });
  return found == study.scenarios.end() ? nullptr : found->route;
}

Findings run_compare(Job& job) {
  const auto& names = job.arguments().list(contenders);
  std::vector studies{job.shared_study()};
  for (std::size_t i = 1; i < names.size(); ++i)
    studies.push_back(std::make_shared<const Study>(load_with_options(names[i], job.arguments())));
  return compare_as_asked(job, studies);
}

}  // namespace

std::vector<std::string> nominal_failures(const Comparison& comparison) {
  std::vector<std::string> lines;
  for (const Contender& each : comparison.contenders) {
    const Run& run = each.nominal.run;
    if (!run.verdict.passed)
      lines.push_back(each.name + " — " + describe_verdict(*each.study, each.scenario, run));
  }
  return lines;
}

Findings compare_on_route(Job& job, const std::vector<std::shared_ptr<const Study>>& studies,
                          std::shared_ptr<const Route> route, const ContenderNames& names) {
  if (!route) route = own_route(job.study());
  if (!route) route = own_route(load_study(study_of_usual_route));
  const std::size_t samples = job.arguments().count(option::compared_robots);
  job.open_folder();
  return findings_of(compare_studies(job, studies, std::move(route), samples, names),
                     comparison_report, save_comparison);
}

Findings compare_in_scenario(Job& job, const std::vector<std::shared_ptr<const Study>>& studies,
                             const Scenario& scenario, const ContenderNames& names) {
  const std::size_t samples = job.arguments().count(option::compared_robots);
  job.open_folder();
  return findings_of(compare_studies(job, studies, scenario, samples, names), comparison_report,
                     save_comparison);
}

Findings compare_as_asked(Job& job, const std::vector<std::shared_ptr<const Study>>& studies) {
  if (job.arguments().has(shared_scenario) || !job.study().model->follows_routes())
    return compare_in_scenario(job, studies, job.one_scenario());
  return compare_on_route(job, studies,
                          job.arguments().has(option::route) ? job.one_scenario().route : nullptr);
}

Analysis compare_analysis() {
  return {.name = "compare",
          .summary = "Run several studies side by side, in one scenario or along one route",
          .options = job_options({contenders, shared_scenario, option::route, option::corner_radius,
                                  option::compared_robots}),
          .run = run_compare,
          .main_file = "compare.csv"};
}

}  // namespace trundle
