#pragma once

#include <string>
#include <string_view>

namespace trundle {

/// In the unified form that `patch` takes; empty if the two texts are the same.
std::string difference(std::string_view file_name, const std::string& before,
                       const std::string& after);

}  // namespace trundle
