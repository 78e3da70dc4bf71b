#include "core/run/outside.h"

#include "core/run/firmware/firmware_controller.h"
#include "core/run/plugin/outside.h"

namespace trundle {

std::unique_ptr<OutsideController> outside_controller(const OutsideStart& start) {
  if (start.study.controller_type() == "plugin") return start_plugin(start);
  if (start.study.controller_type() != "firmware") return nullptr;
  require_firmware(start.study);
  return std::make_unique<FirmwareController>(start);
}

}  // namespace trundle
