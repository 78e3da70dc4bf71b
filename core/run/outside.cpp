#include "core/run/outside.h"

#include "core/run/plugin/outside.h"

namespace trundle {

std::unique_ptr<OutsideController> outside_controller(const OutsideStart& start) {
  if (start.study.controller_type() == "plugin") return start_plugin(start);
  return nullptr;
}

}  // namespace trundle
