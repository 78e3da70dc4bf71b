#pragma once

#include "core/study/firmware/wiring.h"
#include "core/study/reach.h"

// A firmware, and the chips that it sets up, take the place of some of a study's keys.
namespace trundle {

KeyReach reach_under_firmware(const Model& model, const Wiring& wiring);
bool is_replaced_by_firmware(const Study& study, std::size_t robot_key);

}  // namespace trundle
