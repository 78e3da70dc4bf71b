#pragma once

#include <span>
#include <string_view>

#include "core/robots/wheeled/parameters.h"
#include "core/study/dynamics.h"

namespace trundle::wheeled {

/// `inputs` and `outputs` name each wheel's torque and speed, and must outlive the result.
Dynamics make_dynamics(const Layout& layout, std::span<const std::string_view> inputs,
                       std::span<const std::string_view> outputs);

}  // namespace trundle::wheeled
