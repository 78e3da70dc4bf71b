#include "core/analysis/limits/limits_analysis.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/analysis/chosen_name.h"
#include "core/analysis/descriptors.h"
#include "core/analysis/job.h"
#include "core/analysis/limits/ros_fleet.h"
#include "core/report/words.h"
#include "core/results/result_folder.h"
#include "core/results/result_tables.h"
#include "core/study/format/analysis_tables.h"
#include "core/study/format/configuration_table.h"
#include "core/study/input_error.h"
#include "core/study/motion_limits.h"
#include "core/study/names.h"

namespace trundle {
namespace {

Table limits_table(const Limits& limits) {
  Table table{"limits",
              {{"limit", limits.fleet->is_working() ? "Working" : "All at once"},
               {"value", "Limit"},
               {"unit", files_only},
               {"bound_by", "Bound by"},
               {"robot", "For the robot"},
               {"robot_description", files_only},
               {"proved", files_only},
               {"reached_pct", "Reached", unit::percent, 3}}};
  for (std::size_t i = 0; i < limit::count; ++i) {
    const Parameter& parameter = limit::parameters.at(i);
    const double value = limits.recommendation.values.at(i);
    const Binding& binding = limits.recommendation.bindings.at(i);
    const std::size_t robot = binding.ceiling.empty() ? binding.robot : 0;
    const char* held = limits.request.held.at(i) ? " (held)" : "";
    table.add({parameter.key, Cell(value).shown_as(format_quantity(value, parameter.unit) + held),
               parameter.unit.symbol, binding.name(), limits.fleet->configuration(robot).name,
               limits.fleet->describe(robot), limits.is_proved(), limits.least_reached(i)});
  }
  return table;
}

/// "Yaw accel. (rad/s²)", which fits beside the window's plots.
std::string short_name(const SingleLimit& single) {
  std::string name = capitalised(single.quantity);
  std::ranges::replace(name, '_', ' ');
  if (const std::size_t at = name.find(" acceleration"); at != std::string::npos)
    name.replace(at, std::string::npos, " accel.");
  return with_unit(name, single.unit);
}

Table singles_table(const ChartedLimits& charted) {
  Table table{"single-limits",
              {{"quantity", files_only},
               {"", "With no margin"},
               {"constraint", "By"},
               {"unit", files_only},
               {"lumped", "Formula", unit::none, 3},
               {"nominal", "Nominal", unit::none, 3},
               {"worst", "Worst", unit::none, 3},
               {"worst_robot", files_only}}};
  const auto if_any = [](double limit) { return std::isinf(limit) ? std::nan("") : limit; };
  std::string_view above;
  for (const SingleLimit& each : charted.singles) {
    const bool is_repeat = std::exchange(above, each.quantity) == each.quantity;
    table.add({each.quantity, is_repeat ? "" : short_name(each),
               constraint::names.at(each.constraint), each.unit.symbol, if_any(each.lumped),
               if_any(each.nominal), if_any(each.worst.value),
               charted.limits.fleet->describe(each.worst.robot)});
  }
  return table;
}

Table boundaries_table(const std::vector<LimitPlot>& plots) {
  Table table{"boundaries", file_columns({"plot", "line", "boundary", "robot", "x", "y"})};
  for (const LimitPlot& plot : plots) {
    int line = 0;
    const auto add = [&](std::string_view label, std::string_view robot, const PlotPoints& points) {
      ++line;
      for (const auto& [x, y] : points) table.add({plot.title, line, label, robot, x, y});
    };
    for (const Boundary& boundary : plot.boundaries)
      add(boundary.label(), boundary.is_worst_case ? "worst" : "nominal", boundary.points);
    add("recommended", "all", plot.recommended);
  }
  return table;
}

std::string limits_headline(const Limits& limits) {
  const auto shown = [&](std::size_t i) {
    return format_quantity(limits.recommendation.values.at(i), limit::parameters.at(i).unit, 3);
  };
  const char* proof = limits.is_proved() ? "proved" : "not proved";
  return fmt::format("Up to {} and {}, {}", shown(limit::speed), shown(limit::turn_rate),
                     limits.is_driven() ? proof : "not proved yet");
}

void save_proof(ResultFolder& folder, const Limits& limits) {
  const Study& study = *limits.driven;
  std::string runs = runs_header(*study.model);
  std::vector<Configuration> robots;
  for (const ProofRun& each : limits.proof) {
    runs += runs_line(*study.model, each.run);
    if (robots.empty() || robots.back().name != each.configuration.name)
      robots.push_back(each.configuration);
  }
  folder.write("runs.csv", runs);
  folder.write("configurations.csv", configurations_csv(study, robots));
}

Report limits_report(const ChartedLimits& charted) {
  const Limits& limits = charted.limits;
  Report report{limits_headline(limits),
                limits.is_driven() ? limits.verdict()
                                   : "The worst robots have not been driven at these limits.",
                status_of(limits.is_proved())};
  report.caveats = limits.caveats();
  report.add(limits_table(limits));
  report.add(Bullets{"", limits.binding_robots()});
  report.say(describe_scope(limits));
  report.add(styles_table(charted));
  report.add(singles_table(charted));
  for (const LimitPlot& plot : charted.plots) report.add(boundary_plot(plot));
  report.add(proof_map(limits));
  Bullets failures{"Runs that fail at these limits", {}};
  for (const ProofRun& each : limits.proof) {
    if (each.holds()) continue;
    failures.items.push_back(fmt::format(
        "{} in {}: {}", each.run.configuration, each.run.scenario,
        each.run.verdict.passed ? "it " + each.shortfall
                                : explain_in_a_line(*limits.driven, each.scenario, each.run)));
  }
  report.add(std::move(failures));
  return report;
}

void save_limits(ResultFolder& folder, const ChartedLimits& charted) {
  const Limits& limits = charted.limits;
  folder.write(limits_table(limits));
  folder.write(singles_table(charted));
  folder.write(styles_table(charted));
  folder.write(boundaries_table(charted.plots));
  save_proof(folder, limits);
  nlohmann::ordered_json summary{{"verdict", limits.is_proved() ? "pass" : "fail"},
                                 {"margin", limits.margin},
                                 {"robots_checked", limits.fleet->size()},
                                 {"runs", limits.proof.size()},
                                 {"stopping_distance_m", limits.full_stop()}};
  const auto put = [&](const std::string& name, const LimitValues& values) {
    for (std::size_t i = 0; i < limit::count; ++i)
      summary[name][std::string(limit::parameters[i].key)] = values[i];
  };
  put("limits", limits.recommendation.values);
  summary["style"] = limit::styles.at(static_cast<std::size_t>(limits.fleet->style()));
  if (charted.others) put("other_style_limits", *charted.others);
  folder.finish(summary);
}

std::string has_no_limits(const Study& study) {
  if (study.model->has<MotionLimits>()) return {};
  return fmt::format(
      "limits are for robots that stand on their own. For a {}, qualify "
      "scenarios at the speeds that you want",
      study.model->name);
}

std::optional<LimitValues> in_other_style(const Job& job, const LimitsRequest& request) {
  const LimitStyle other =
      request.style == LimitStyle::strict ? LimitStyle::working : LimitStyle::strict;
  try {
    return recommend_limits(*fleet_for(job.shared_study(), other, job.engine(), job.control().stop),
                            request)
        .values;
  } catch (const InputError&) {
    return std::nullopt;  // what is held may be safe in one style alone
  }
}

Findings run_limits(Job& job) {
  const LimitsRequest request = limits_request(job);
  job.open_folder();
  const auto fleet = fleet_for(job.shared_study(), request.style, job.engine(), job.control().stop);
  ChartedLimits charted{.singles = single_limits(*fleet)};
  const auto findings_for = [&](Limits limits) {
    const LimitValues& values = limits.recommendation.values;
    if (charted.plots.empty() || values != charted.limits.recommendation.values)
      charted.plots = limit_plots(*fleet, values, limits.full_stop());
    charted.plots.back() = stopping_plot(*fleet, values, limits.full_stop());
    charted.limits = std::move(limits);
    Findings findings = findings_of(charted, limits_report, save_limits);
    if (!charted.limits.is_driven()) findings.save = nullptr;
    return findings;
  };
  job.show_partial([&] {
    return findings_for(
        {fleet, &job.engine(), request, request.margin, recommend_limits(*fleet, request), {}, {}});
  });
  charted.others = in_other_style(job, request);
  return findings_for(job.finished(find_limits(fleet, job.engine(), request, job.control())));
}

Schema limits_schema() { return {{limit::parameters.begin(), limit::parameters.end()}}; }

void read_limits(const TomlNode& node, Study& study) {
  LimitsRequest request;
  for (const auto [index, value] :
       node.settings(limits_schema(), {limit::margin.key, limit::style.key}))
    request.held.at(index) = value;
  request.margin = node[limit::margin.key].value_or(limit::margin, request.margin);
  request.style = static_cast<LimitStyle>(node[limit::style.key].value_or(limit::style, 0));
  study.tables.put(request);
}

}  // namespace

constinit const AnalysisTable stored_limits{"limits", read_limits};

std::string describe_stop(const Limits& limits) {
  const std::string distance = format_quantity(limits.full_stop(), unit::m, 3);
  if (limits.is_proved()) return fmt::format("A stop from full speed takes {}.", distance);
  return fmt::format("A stop from full speed takes at least {}, and is not proved.", distance);
}

std::string describe_scope(const Limits& limits) {
  const std::string robots = counted(limits.fleet->size(), "robot");
  const std::string margin = format_quantity(limits.margin, unit::percent, 2);
  if (!limits.fleet->is_working())
    return fmt::format(
        "All at once, for {}, driving forward on a level floor, with a margin of {}. {}", robots,
        margin, describe_stop(limits));
  const CommandBounds bounds = limits.bounds();
  return fmt::format(
      "For {} on a level floor, with a margin of {}. It must slow down in bends: it may turn at {} "
      "at "
      "full speed, and drive at {} at the full turn rate. {}",
      robots, margin, format_quantity(bounds.cruising.turn_rate, unit::rad_s, 3),
      format_quantity(bounds.turning.speed, unit::m_s, 3), describe_stop(limits));
}

LimitsRequest limits_request(const Job& job) {
  LimitsRequest request = job.study().table<LimitsRequest>();
  request.margin = job.arguments().quantity(option::margin).value_or(request.margin);
  request.style = chosen_name<LimitStyle>(job.arguments(), option::style, limit::styles)
                      .value_or(request.style);
  const Schema limits = limits_schema();
  for (const std::string_view each : job.arguments().list(option::hold)) {
    const std::size_t equals = each.find('=');
    if (equals == std::string_view::npos)
      throw InputError("write it as limit=value, such as speed=1.2", "--hold");
    const std::size_t index = limits.index(trimmed(each.substr(0, equals)));
    request.held[index] = option_value(option::hold, each.substr(equals + 1), limits[index]);
  }
  return request;
}

Analysis limits_analysis() {
  return {.name = "limits",
          .summary = "Find and prove speed and acceleration limits that hold over the ranges",
          .options = job_options({option::style, option::margin, option::hold}),
          .run = run_limits,
          .refusal = has_no_limits,
          .main_file = "limits.csv"};
}

}  // namespace trundle
