#pragma once

#include <string_view>

namespace trundle {

std::string_view version();

}  // namespace trundle
