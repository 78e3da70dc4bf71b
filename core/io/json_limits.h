#pragma once

#include <string_view>

namespace trundle {

/// Call before parsing: a parser takes some 80 bytes for each bracket. Throws InputError if the
/// text is nested too deeply, or has too many lists.
void require_modest_json(std::string_view text);

}  // namespace trundle
