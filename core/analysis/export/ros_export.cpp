#include "core/analysis/export/ros_export.h"

#include <fmt/format.h>

#include "core/analysis/chosen_name.h"
#include "core/analysis/job.h"
#include "core/analysis/limits/limits_analysis.h"
#include "core/analysis/limits/ros_fleet.h"
#include "core/files/difference.h"
#include "core/files/files.h"
#include "core/study/capabilities.h"

namespace trundle {
namespace {

ros::Target chosen_target(const Arguments& arguments) {
  ros::Target target{chosen_name<ros::Release>(arguments, option::ros, ros::releases)
                         .value_or(ros::Release::jazzy),
                     chosen_name<ros::Planner>(arguments, option::planner, ros::planners)};
  if (const std::string file = arguments.text(option::merge); !file.empty())
    target.user_file.emplace(file, read_text(path_from(file), ros::largest_parameter_file));
  return target;
}

/// Finds what is wrong with the target before a proof that may take a minute.
void rehearse_export(const Study& study, const ExportFormat& format, const ros::Target& target) {
  const double least_radius = study.model->get<FollowsRoutes>().least_radius(study.robot);
  const ros::StatedLimits any{
      .study = &study,
      .bounds = command_bounds({0.11, 0.12, 0.13, 0.14, 0.15}, LimitStyle::strict, least_radius,
                               study.model->moves_sideways())};
  ros::settings_text(format.from_limits(any, target).file, any, target);
}

ros::StatedLimits stated(const Limits& limits) {
  ros::StatedLimits all{.study = &limits.fleet->study(),
                        .style = limits.fleet->style(),
                        .bounds = limits.bounds(),
                        .margin = limits.margin,
                        .is_proved = limits.is_proved(),
                        .verdict = limits.verdict(),
                        .stop = describe_stop(limits),
                        .robots = limits.binding_robots(false)};
  for (std::size_t i = 0; i < limit::count; ++i)
    all.reasons.at(i) = limits.request.held.at(i) ? "your own choice" : describe_binding(limits, i);
  return all;
}

void state_track_factor(ros::StatedLimits& limits, const Job& job) {
  constexpr std::array<std::string_view, 3> sources{
      "as the simulation measured it; calibrate it on your floor", "as calibrated",
      "as the study assumes it"};
  const auto factor = track_factor_of(job.study(), job.engine(), job.control().stop);
  job.throw_if_stopped();
  if (!factor) return;
  limits.track_factor = factor->value;
  limits.track_factor_reason = fmt::format("the effective track over the drawn one, {}",
                                           sources.at(static_cast<std::size_t>(factor->source)));
}

}  // namespace

ExportedFile ros_export(const Job& job, const ExportFormat& format, const std::string& path,
                        std::shared_ptr<const Limits> proved) {
  const ros::Target target = chosen_target(job.arguments());
  rehearse_export(job.study(), format, target);
  if (!proved) {
    const LimitsRequest request = limits_request(job);
    proved = std::make_shared<const Limits>(job.finished(
        find_limits(fleet_for(job.shared_study(), request.style, job.engine(), job.control().stop),
                    job.engine(), request, job.control())));
  }
  ros::StatedLimits limits = stated(*proved);
  if (!format.takes_planner()) state_track_factor(limits, job);
  const ros::Settings settings = format.from_limits(limits, target);
  ExportedFile file{.format = &format,
                    .path = path,
                    .text = ros::settings_text(settings.file, limits, target),
                    .verdict = limits.verdict,
                    .is_proved = limits.is_proved,
                    .caveats = proved->caveats(),
                    .limits = proved};
  if (!settings.remark.empty()) {
    file.verdict += ' ' + settings.remark;
    if (!job.has_opened_folder()) job.note(settings.remark);
  }
  file.caveats.insert(file.caveats.end(), settings.caveats.begin(), settings.caveats.end());
  if (std::string doubt = ros::doubt_on_release(target); !doubt.empty())
    file.caveats.push_back(std::move(doubt));
  if (target.user_file)
    file.difference = difference(ros::on_one_line(target.user_file->file_name()),
                                 target.user_file->text(), file.text);
  return file;
}

}  // namespace trundle
