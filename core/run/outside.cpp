#include "core/run/outside.h"

#include "core/run/firmware/firmware_controller.h"
#include "core/run/outside_wrapper.h"
#include "core/run/plugin/outside.h"
#include "core/run/stand_in.h"

namespace trundle {
namespace {

std::unique_ptr<OutsideController> start_own_code(const OutsideStart& start) {
  if (const auto* stand_in = start.study.tables.find<StandIn>()) return stand_in->start();
  if (start.study.controller_type() == "plugin") return start_plugin(start);
  if (start.study.controller_type() != "firmware") return nullptr;
  require_firmware(start.study);
  return std::make_unique<FirmwareController>(start);
}

}  // namespace

std::unique_ptr<OutsideController> outside_controller(const OutsideStart& start) {
  auto code = start_own_code(start);
  const auto* wrapper = start.study.tables.find<OutsideWrapper>();
  if (code && wrapper != nullptr) return wrapper->wrap(std::move(code), start);
  return code;
}

}  // namespace trundle
