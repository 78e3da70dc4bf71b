#include "core/analysis/import/import_analysis.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>

#include "core/analysis/descriptors.h"
#include "core/analysis/job.h"
#include "core/files/files.h"
#include "core/report/words.h"
#include "core/results/result_folder.h"
#include "core/study/hardware.h"
#include "core/study/names.h"

namespace trundle {
namespace {
void save_import(ResultFolder& folder, const urdf::Import& result) {
  for (std::size_t i = 0; i < result.files.size(); ++i)
    folder.add_input(i == 0 ? "urdf" : fmt::format("include {}", i), result.files[i]);
  const Study& study = result.study.value();
  folder.protect("study.toml");
  folder.write("study.toml", study.source.text);

  nlohmann::ordered_json summary{{"robot", result.robot}, {"links", result.links}};
  for (const char* key : {"wheel_radius", "track", "wheelbase", "mass"}) {
    if (const auto index = study.model->robot.find(key)) summary[key] = study.robot[*index];
  }
  summary["wheel_joints"] = study.table<Hardware>().wheel_joints;
  summary["steering_joints"] = study.table<Hardware>().steering_joints;
  summary["pose"] = nlohmann::ordered_json::object();
  for (const urdf::MovingJoint& joint : result.joints) {
    if (joint.role == urdf::MovingJoint::Role::locked) summary["pose"][joint.name] = joint.position;
  }
  summary["arguments"] = result.arguments;
  summary["read"] = result.notes.read;
  summary["guessed"] = result.notes.guessed;
  summary["ignored"] = result.notes.ignored;
  folder.finish(summary);
}

constexpr Option urdf_file{"URDF", "", "A URDF or xacro file"};
constexpr Option package_path{"--package-path", "DIR",
                              "Where else $(find NAME) looks; may be repeated",
                              Option::Kind::repeated};
constexpr Option xacro_argument{"--arg", "NAME=VALUE", "A xacro argument; may be repeated",
                                Option::Kind::repeated};
constexpr Option base_kind{"--base", "KIND",
                           "balancer, diff-drive, skid-steer, ackermann, mecanum, omni or swerve"};
constexpr Option joint_pose{"--pose", "JOINT=ANGLE",
                            "Where to lock an extra joint, as in knee=20deg; may be repeated",
                            Option::Kind::repeated};
constexpr Option wheel_joint{"--wheel-joint", "JOINT",
                             "A wheel's joint; give one for each wheel but the casters",
                             Option::Kind::repeated};
constexpr Option tyre_radius = quantity_option(
    "--wheel-radius", "LENGTH", "For wheels whose shape gives none", urdf::given_radius);
constexpr Option whole_mass = quantity_option(
    "--mass", "MASS", "Of the whole robot, in place of the file's", urdf::given_mass);
constexpr Option forward_axis{"--forward", "AXIS",
                              "The root link's axis that points forward, such as y or -x"};
constexpr Option up_axis{
    "--up", "AXIS", "The root link's axis that points up (default: z, unless its shape says not)"};
constexpr Option sheet_speed{
    "--top-speed", "SPEED",
    "From the data sheet: the robot's in m/s, or a wheel's in rpm or rad/s"};
constexpr Option sheet_torque = quantity_option(
    "--torque", "TORQUE", "From the data sheet: the most at one wheel", urdf::given_torque);
constexpr Option sheet_counts = quantity_option(
    "--encoder-counts", "N", "From the data sheet: in one turn of a wheel", urdf::given_counts);
constexpr Option ros_settings{
    "--settings", "YAML",
    "A ros2_control or Nav2 file, or none (default: those nearby); may be repeated",
    Option::Kind::repeated};

urdf::Request import_request(const Arguments& arguments) {
  urdf::Request request{
      .file = path_from(arguments.text(urdf_file)),
      .arguments = urdf::assignments(arguments.list(xacro_argument), xacro_argument.name),
      .base = arguments.text(base_kind),
      .forward = arguments.text(forward_axis),
      .up = arguments.text(up_axis),
      .wheel_joints = arguments.list(wheel_joint),
      .wheel_radius = arguments.quantity(tyre_radius),
      .mass = arguments.quantity(whole_mass),
      .pose = urdf::assignments(arguments.list(joint_pose), joint_pose.name),
      .torque = arguments.quantity(sheet_torque),
      .encoder_counts = arguments.quantity(sheet_counts),
      .seeks_settings = !arguments.has(ros_settings)};
  if (arguments.has(sheet_speed))
    request.top_speed = urdf::top_speed_from(arguments.text(sheet_speed), sheet_speed.name);
  for (const std::string& file : arguments.list(ros_settings)) {
    if (file != "none") request.settings_files.push_back(path_from(file));
  }
  for (const std::string& folder : arguments.list(package_path))
    request.package_paths.push_back(path_from(folder));
  return request;
}

/// By the topic of the question.
constexpr std::array answering_options{&base_kind, &wheel_joint,  &tyre_radius, &whole_mass,
                                       &up_axis,   &forward_axis, &joint_pose};

Findings run_import(Job& job) {
  Findings findings =
      findings_of(urdf::import_robot(import_request(job.arguments())), import_report, save_import);
  const urdf::Import& found = *findings.shared<urdf::Import>();
  for (const urdf::Question& question : found.notes.questions) {
    const Option& answer = *answering_options.at(static_cast<std::size_t>(question.topic));
    job.note(fmt::format("{}: {} Answer with {} {}.", job.arguments().text(urdf_file),
                         question.text, answer.name, answer.value),
             Note::Kind::error);
  }
  if (!found.study) {
    findings.save = nullptr;
    return findings;
  }
  const Model& model = *found.study->model;
  job.adopt(std::make_shared<const Study>(*found.study), job.all_engines().choose(model));
  const auto out = job.out_path();
  findings.report.summary =
      out ? fmt::format("The {} study is {}", model.name, path_text(*out / "study.toml"))
          : fmt::format("Add --out DIR to write the {} study.", model.name);
  return findings;
}

}  // namespace

Report import_report(const urdf::Import& result) {
  const urdf::Notes& notes = result.notes;
  Report report{.headline = result.robot + ": " +
                            (result.study ? lower_case(result.study->model->title)
                                          : counted(notes.questions.size(), "question")),
                .status = result.study ? Status::gates_held : Status::bad_input,
                .caveats = notes.warnings};
  report.add(Bullets{"Read", notes.read});
  report.add(Bullets{"Guessed", notes.guessed});
  report.add(Bullets{"Ignored", notes.ignored});
  for (const Viewpoint from : {Viewpoint::above, Viewpoint::side})
    report.add(outline_plot(result.outlines, from));
  return report;
}

Plot outline_plot(const std::vector<urdf::Outline>& outlines, Viewpoint from) {
  using Part = urdf::Outline::Part;
  const bool is_above = from == Viewpoint::above;
  Plot plot{.title = is_above ? "From above" : "From the right",
            .x = {"Forward", unit::mm},
            .y = {is_above ? "Left" : "Up", unit::mm},
            .has_one_scale = true,
            .if_empty = "The robot shows here once it is understood"};
  if (outlines.empty()) return plot;
  constexpr Pen tyre{hue::ink, 2};
  bool has_casters = false;
  for (const urdf::Outline& outline : outlines) {
    PlotPoints points;
    for (const auto& [x, y] : is_above ? outline.from_above : outline.from_side)
      points.push_back({x, y});
    if (points.empty()) continue;
    const PlotPoint first = points.front();
    points.push_back(first);
    if (outline.part == Part::body) plot.regions.push_back({points, hue::band});
    if (outline.part == Part::wheel) plot.lines.push_back({points, tyre});
    if (outline.part == Part::footprint) plot.lines.push_back({points, pens::reference});
    if (outline.part == Part::caster) plot.marks.push_back({first, Symbol::ring, hue::accent});
    if (outline.part == Part::centre_of_mass)
      plot.marks.push_back({first, Symbol::cross, hue::failure});
    has_casters = has_casters || outline.part == Part::caster;
  }
  if (!is_above) plot.rules.push_back({Lie::horizontal, 0, pens::reference});
  plot.legend = {{"wheel", tyre}, {"centre of mass", {hue::failure}, Symbol::cross}};
  if (has_casters) plot.legend.push_back({"caster", {hue::accent}, Symbol::ring});
  if (is_above && std::ranges::count(outlines, Part::footprint, &urdf::Outline::part) > 0)
    plot.legend.push_back({"footprint", pens::reference});
  return plot;
}

Analysis import_analysis() {
  return {.name = "import",
          .summary = "Make a study from a robot's URDF or xacro file",
          .options = {urdf_file, option::out, package_path, xacro_argument, base_kind, joint_pose,
                      wheel_joint, tyre_radius, whole_mass, forward_axis, up_axis, sheet_speed,
                      sheet_torque, sheet_counts, ros_settings, option::strict},
          .run = run_import,
          .main_file = "study.toml"};
}

}  // namespace trundle
