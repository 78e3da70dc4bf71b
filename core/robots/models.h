#pragma once

#include <span>
#include <string_view>

#include "core/study/model.h"

namespace trundle {

std::span<const Model* const> all_models();
/// Throws InputError, naming the nearest, if there is none.
const Model& model_named(std::string_view name);

/// Which loop a model runs in. Engines switch on it, so the compiler names each that lacks one.
enum class Family { balancer, diff_drive, wheeled, spring, pendulum };
Family family_of(const Model& model);

}  // namespace trundle
