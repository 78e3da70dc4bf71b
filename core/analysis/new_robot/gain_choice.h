#pragma once

#include "core/analysis/evaluation.h"
#include "core/import/described/robot_draft.h"

namespace trundle {

/// A draft study with its gains chosen, and its nominal robot's runs on the confirming engine.
struct ChosenGains {
  Study study;
  std::vector<Run> runs;  ///< by scenario

  bool passes() const;
};

/// Takes the first proposal that has healthy margins and passes across the ranges, or else the
/// nearest to that. Throws Stopped.
ChosenGains choose_gains(const Study& draft, const described::RobotDraft& plan,
                         const EnginePair& engines, const AnalysisControl& control);

}  // namespace trundle
