#pragma once

#include <string>
#include <vector>

namespace trundle::cli {

/// On lines of its own, if there is any.
std::string paragraph(const std::string& text);

/// Rows with their columns lined up.
std::string aligned(const std::vector<std::vector<std::string>>& rows);

}  // namespace trundle::cli
