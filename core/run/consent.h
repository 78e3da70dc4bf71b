#pragma once

#include <filesystem>

#include "core/study/study.h"

namespace trundle {

/// The library, script or firmware that a study's controller is; empty if it names none. A relative
/// path starts at the study's folder.
std::filesystem::path code_file(const Study& study);
/// Whether that is code which the user has yet to agree to.
bool awaits_consent(const Study& study);
/// The study's code, if the user has agreed to it; or else null.
const TrustedCode* trusted_code(const Study& study);
/// The same, for a study that is still being read, and that spells its file so.
const TrustedCode* trusted_code(const StudySource& source, const std::string& file);

/// Lets this study, and what is edited from it, run that code. Call only for a file that the user
/// has named or agreed to, and read the study again afterwards, since the code may bring keys.
void trust(StudySource& source, TrustedCode code);
/// The one spelling of a path by which trust is given.
std::filesystem::path resolved(const std::filesystem::path& file);
/// Likewise, for a path that a study gives.
std::filesystem::path beside_study(const StudySource& source, const std::string& file);

}  // namespace trundle
