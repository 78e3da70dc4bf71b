#pragma once

#include <string>
#include <vector>

#include "core/study/parameter.h"

namespace trundle {

/// One of the few numbers that a lesson lets its class move.
struct LessonSlider {
  enum class Kind {
    robot,       ///< "robot.mass": the robot on paper, which the controller knows
    controller,  ///< "controller.kp"
    truth,       ///< "true.mass": the robot in the opening scenario, unknown to the controller
    start,       ///< "start.angle": of the opening scenario
  };

  Kind kind = Kind::robot;
  std::size_t index = 0;  ///< in that kind's schema
  Parameter parameter;    ///< with the lesson's own slider span
};

/// The text that makes a study a lesson. Its title is plain, and the rest is Markdown, with
/// equations between dollar signs.
struct Lesson {
  std::string title;
  std::size_t order = 0;  ///< in a menu
  std::string text;
  std::string predict;
  std::string answer;
  std::string page;  ///< the command whose page shows it best, such as "run" or "linear"
  std::vector<LessonSlider> sliders;
  bool overlays_linear = false;        ///< the charts show the linear model beside the run
  std::vector<std::string> may_set{};  ///< the controller keys that marking takes from a student
};

}  // namespace trundle
