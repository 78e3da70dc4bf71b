#include "core/export/firmware/c_controller.h"

#include <algorithm>

#include "core/export/firmware/c_laws.h"
#include "core/files/built_in_studies.h"

namespace trundle {

std::string_view controller_header() {
  return std::ranges::find(built_in_plugin(), "trundle_controller", &BuiltInStudy::name)->text;
}

std::string controller_in_c(const Study& study, Precision precision) {
  CTemplate c(precision);
  const std::string_view law = describe_controller(study, c);
  // Version 1 of the interface has no signals for legs, or for each wheel of a base.
  c.set("is_plugin", law == "diff_drive" || (law == "balancer" && !c.has("legs")));
  const std::string code = c.filled(law);
  c.word("controller", code);
  c.word("numbers", c.declarations(code, false));
  return c.filled("controller_file") + '\n';
}

}  // namespace trundle
