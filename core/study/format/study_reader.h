#pragma once

#include <string>
#include <vector>

#include "core/study/study.h"

namespace trundle {

inline constexpr int study_format = 1;
inline constexpr std::size_t largest_seed = 9'000'000'000'000'000;  // exact as a double

/// Parses and checks a study. Throws InputError naming the line, the key and the cause.
Study read_study(StudySource source);

/// The text of a file, or else of a built-in study.
StudySource find_source(const std::string& file_or_name);
/// Whether its text differs from what its name now leads to. A file that is gone does not differ.
bool is_edited(const StudySource& source);
/// Reads it after applying each "key=value" of `assignments`.
Study read_assigned(const StudySource& unedited, const std::vector<std::string>& assignments);
/// Both steps.
Study load_study(const std::string& file_or_name, const std::vector<std::string>& assignments = {});

}  // namespace trundle
