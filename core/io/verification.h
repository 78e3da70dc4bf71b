#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace trundle {

struct Verification {
  std::vector<std::string> intact;
  std::vector<std::string> problems;
  std::vector<std::string> notes;  ///< what could not be checked

  // What the results say about themselves.
  std::string engine;
  std::vector<std::string> scenarios;
};

/// Checks every saved file, and every input that is still where it was, against its hash.
/// Throws InputError if the folder holds no results.
Verification verify(const std::filesystem::path& folder);

}  // namespace trundle
