#pragma once

#include <span>
#include <string_view>

namespace trundle {

struct BuiltInStudy {
  std::string_view name;
  std::string_view text;
};

/// The files of resources/studies, which the build embeds.
std::span<const BuiltInStudy> built_in_studies();
/// Likewise resources/lessons.
std::span<const BuiltInStudy> built_in_lessons();
/// Likewise resources/presets.
std::span<const BuiltInStudy> built_in_presets();
/// Likewise resources/catalogue.
std::span<const BuiltInStudy> built_in_catalogue();
/// Likewise resources/plugin: C, each piece under its file's name without any extension.
std::span<const BuiltInStudy> built_in_plugin();
/// Likewise resources/export: the templates of exported C.
std::span<const BuiltInStudy> built_in_export();

}  // namespace trundle
