#include "core/run/consent.h"

#include <algorithm>

#include "core/files/files.h"
#include "core/study/firmware/firmware.h"
#include "core/study/hardware.h"

namespace trundle {
namespace {

std::string named_code(const Study& study) {
  if (!study.runs_own_code()) return {};
  const bool is_plugin = study.controller_type() == "plugin";
  return is_plugin ? study.table<Hardware>().plugin : study.table<Firmware>().file;
}

}  // namespace

std::filesystem::path resolved(const std::filesystem::path& file) {
  std::error_code ignored;
  return weakly_canonical(absolute(file, ignored), ignored);
}

std::filesystem::path beside_study(const StudySource& source, const std::string& file) {
  return resolved(path_from(source.name).parent_path() / path_from(file));
}

std::filesystem::path code_file(const Study& study) {
  const std::string file = named_code(study);
  return file.empty() ? std::filesystem::path() : beside_study(study.source, file);
}

bool awaits_consent(const Study& study) {
  return !named_code(study).empty() && trusted_code(study) == nullptr;
}

const TrustedCode* trusted_code(const Study& study) {
  return trusted_code(study.source, named_code(study));
}

const TrustedCode* trusted_code(const StudySource& source, const std::string& file) {
  if (source.trusted.empty() || file.empty()) return nullptr;
  const auto found =
      std::ranges::find(source.trusted, path_text(beside_study(source, file)), &TrustedCode::file);
  return found == source.trusted.end() ? nullptr : &*found;
}

void trust(StudySource& source, TrustedCode code) {
  std::erase_if(source.trusted, [&](const TrustedCode& each) { return each.file == code.file; });
  source.trusted.push_back(std::move(code));
}

}  // namespace trundle
