#pragma once

#include <nlohmann/json.hpp>

#include <filesystem>
#include <string_view>

namespace trundle {

/// Passes over comments. Throws InputError if the text is nested too deeply or has too many lists,
/// and the library's own exception if it is no JSON.
nlohmann::json parse_json(std::string_view text);

/// The summary of a folder of results. Throws as `parse_json` does, naming the file.
nlohmann::ordered_json read_summary(const std::filesystem::path& folder);

}  // namespace trundle
