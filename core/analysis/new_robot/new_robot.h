#pragma once

#include "core/analysis/linear/nominal_margins.h"
#include "core/analysis/new_robot/gain_choice.h"
#include "core/analysis/options.h"
#include "core/report/report.h"

namespace trundle {

/// A study for a described robot, and how its nominal robot fares.
struct NewRobot : ChosenGains {
  double top_speed = 0;            ///< m/s
  std::optional<Margins> margins;  ///< nothing if it is unstable
  /// Sentences: why it fails or barely passes, and any of the builder's settings that the design
  /// had to change.
  std::vector<std::string> advice;
};

/// Its study before any gains are chosen, which is quick. Throws InputError, whose key is the flag
/// of the question at fault if there is one.
Study read_draft(const described::RobotDraft& draft);

/// `assignments` are as for --set, and overrule the design. Throws InputError as read_draft does,
/// and Stopped.
NewRobot make_robot(const described::Description& description, const EnginePair& engines,
                    const AnalysisControl& control = {},
                    const std::vector<std::string>& assignments = {});

/// Its headline is the verdict, and its summary gives the margins.
Report new_robot_report(const NewRobot& robot);

/// One for each question.
std::vector<Option> description_options();
/// Nothing if no question is answered. Throws InputError.
std::optional<described::Description> described_robot(const std::string& kind,
                                                      const Arguments& arguments);

}  // namespace trundle
