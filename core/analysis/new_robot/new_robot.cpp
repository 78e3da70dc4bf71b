#include "core/analysis/new_robot/new_robot.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/analysis/common_options.h"
#include "core/catalogue/catalogue.h"
#include "core/report/words.h"
#include "core/study/format/study_reader.h"
#include "core/study/input_error.h"
#include "core/study/names.h"

namespace trundle {
namespace {

using described::Question;

Option option_for(const Question& question) {
  return quantity_option(question.flag, question.parameter.unit.symbol.empty() ? "N" : "QUANTITY",
                         question.parameter.help, question.parameter);
}

/// The firmware must match the study, so the builder is told of each setting that was moved.
std::vector<std::string> changed_settings(const Study& draft, const Study& chosen) {
  std::vector<std::string> all;
  for (const Question& question : described::all_questions()) {
    const auto key = draft.model->robot.find(question.parameter.key);
    if (!key || draft.robot[*key] == chosen.robot[*key]) continue;
    all.push_back(
        fmt::format("The design needs the IMU's {} at {}, and not {}; set it so in your firmware.",
                    lower_case(question.parameter.label),
                    format_quantity(chosen.robot[*key], question.parameter.unit),
                    format_quantity(draft.robot[*key], question.parameter.unit)));
  }
  return all;
}

/// Drops the proposals' gains that the user has set, and any proposal to move a setting of theirs.
void leave_out(std::vector<std::vector<described::Proposal>>& proposals,
               const std::vector<std::string>& assignments) {
  const auto last_name = [](std::string_view path) { return path.substr(path.rfind('.') + 1); };
  for (const std::string_view assignment : assignments) {
    const std::string_view key = last_name(trimmed(assignment.substr(0, assignment.find('='))));
    const auto is_set = [&](const auto& each) { return last_name(each.first) == key; };
    for (auto& list : proposals) {
      if (std::ranges::none_of(list.front(), is_set))
        std::erase_if(list,
                      [&](const auto& proposal) { return std::ranges::any_of(proposal, is_set); });
      for (described::Proposal& proposal : list) std::erase_if(proposal, is_set);
    }
  }
}

/// Of a pass.
std::vector<std::string> doubts_on(const NewRobot& robot, const described::Description& given) {
  std::vector<std::string> all;
  if (given.part(given.kind->motor_kind) == nullptr && !given.stall_torque &&
      !given.stall_current && !given.holding_torque)
    all.emplace_back(
        "The motors were guessed to be strong enough. Give their torque to check that.");
  if (!robot.margins || gain_margin_db(*robot.margins) < usual_gain_margin_db)
    all.emplace_back(
        "No design was found with the usual 6 dB of gain margin, so a small change may upset it.");
  return all;
}

/// Of a failure.
std::vector<std::string> reasons_for(const NewRobot& robot, const described::RobotDraft& draft) {
  std::vector<std::string> all;
  for (const described::Shortfall& each : draft.shortfalls) {
    const auto run = std::ranges::find(robot.runs, each.scenario, &Run::scenario);
    if (run == robot.runs.end() || !run->verdict.passed) all.push_back(each.sentence);
  }
  if (!robot.margins) {
    all.emplace_back("No stable design was found for these motors, at this loop rate.");
  } else if (all.empty()) {
    all.emplace_back(
        "None of the gains that were tried passes. Tune may find some, and a faster loop may "
        "help.");
  }
  return all;
}

std::string describe_margins(const std::optional<Margins>& margins) {
  if (!margins) return "Its loop is not stable.";
  const double gain = gain_margin_db(*margins);
  return fmt::format("Its least gain margin is {}, and its least phase margin {}.",
                     std::isinf(gain) ? "unlimited" : fmt::format("{:.1f} dB", gain),
                     margins->phase ? format_quantity(*margins->phase, unit::deg, 2) : "unlimited");
}

}  // namespace

Study read_draft(const described::RobotDraft& draft) {
  try {
    return read_study({"new-robot", draft.text, true});
  } catch (const InputError& error) {
    const auto questions = described::all_questions();
    const auto asked = std::ranges::find_if(questions, [&](const Question& each) {
      return error.key() == fmt::format("robot.{}", each.parameter.key);
    });
    if (asked != questions.end()) throw InputError(error.cause(), std::string(asked->flag));
    throw InputError(
        fmt::format("these answers make no robot: {}: {}", error.key(), error.cause()));
  }
}

NewRobot make_robot(const described::Description& description, const EnginePair& engines,
                    const AnalysisControl& control, const std::vector<std::string>& assignments) {
  described::RobotDraft draft = described::draft_robot(description);
  Study study = read_draft(draft);
  if (!assignments.empty()) study = read_assigned(study.source, assignments);
  leave_out(draft.proposals, assignments);
  NewRobot robot{choose_gains(study, draft, engines, control), draft.top_speed, {}, {}};
  robot.margins = nominal_margins(robot.study);
  robot.advice = robot.passes() ? doubts_on(robot, description) : reasons_for(robot, draft);
  std::ranges::move(changed_settings(study, robot.study), std::back_inserter(robot.advice));
  return robot;
}

Report new_robot_report(const NewRobot& robot) {
  const Study& study = robot.study;
  Table scenarios{.name = "scenarios", .columns = {{"scenario", "Scenario"}, {"result", "Result"}}};
  std::vector<std::string> failed;
  for (std::size_t i = 0; i < robot.runs.size(); ++i) {
    const Run& run = robot.runs[i];
    scenarios.add(
        {run.scenario,
         Cell(describe_verdict(study, study.scenarios[i], run)).alarming(!run.verdict.passed)});
    if (!run.verdict.passed) failed.push_back(run.scenario);
  }
  Report report{.headline = failed.empty() ? fmt::format("On paper, this robot passes all {}",
                                                         counted(robot.runs.size(), "scenario"))
                                           : fmt::format("On paper, this robot fails {}",
                                                         joined_with_and(failed)),
                .summary = fmt::format("Its top speed is {}. {}",
                                       format_quantity(robot.top_speed, unit::m_s, 2),
                                       describe_margins(robot.margins)),
                .status = status_of(failed.empty()),
                .caveats = study.warnings,
                .is_alarming = !failed.empty()};
  for (const std::string& sentence : robot.advice) report.say(sentence, Paragraph::Tone::alarming);
  report.add(std::move(scenarios));
  return report;
}

std::vector<Option> description_options() {
  std::vector<Option> options;
  std::ranges::transform(described::all_questions(), std::back_inserter(options), option_for);
  return options;
}

std::optional<described::Description> described_robot(const std::string& kind,
                                                      const Arguments& arguments) {
  const auto questions = described::all_questions();
  if (std::ranges::none_of(questions,
                           [&](const Question& each) { return arguments.has(option_for(each)); }))
    return std::nullopt;
  described::Description description{&described::kind_named(kind)};
  for (const Question& question : questions) {
    const Option option = option_for(question);
    if (!arguments.has(option)) continue;
    description.*question.answer =
        option_value(option, plain_answer(question, arguments.text(option)), question.parameter);
  }
  if (!arguments.has(option::part)) return description;
  const std::vector<Part> catalogue = load_catalogue();
  for (const std::string& name : arguments.list(option::part))
    description.parts.push_back(find_part(catalogue, name));
  return description;
}

}  // namespace trundle
