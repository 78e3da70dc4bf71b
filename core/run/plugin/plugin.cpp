#include "core/run/plugin/plugin.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "core/files/files.h"
#include "core/files/sha256.h"
#include "core/run/consent.h"
#include "core/run/plugin/plugin_process.h"
#include "core/study/input_error.h"

namespace trundle {
namespace {

/// As the ending of a column's name gives it.
Unit unit_of_log(std::string_view name) {
  using namespace unit;
  constexpr std::array<std::pair<std::string_view, Unit>, 10> endings{{{"_rad_s", rad_s},
                                                                       {"_m_s2", m_s2},
                                                                       {"_m_s", m_s},
                                                                       {"_n_m", n_m},
                                                                       {"_rad", deg},
                                                                       {"_m", m},
                                                                       {"_s", s},
                                                                       {"_n", newton},
                                                                       {"_v", volt},
                                                                       {"_a", ampere}}};
  for (const auto& [ending, own] : endings) {
    if (name.ends_with(ending)) return own;
  }
  return none;
}

}  // namespace

void trust_plugin(StudySource& source, const std::filesystem::path& file) {
  const auto own = resolved(file);
  std::error_code ignored;
  if (!is_regular_file(own, ignored)) throw InputError("no such file", {}, file.string());
  const PluginProcess process(own);
  if (!process.failure().empty())
    throw InputError("is no controller: it " + process.failure(), {}, file.string());
  TrustedCode code{path_text(own), sha256_of_file(own).value_or("")};
  code.learnt.put(process.declared());
  trust(source, std::move(code));
}

OwnCode own_code_of(const PluginDeclarations& declared) {
  OwnCode code;
  for (const auto& [name, initial, low, high, help] : declared.parameters) {
    const double most = std::max({1e12, 3 * std::abs(initial), -low, high});
    code.parameters.push_back({.key = "plugin.set." + name,
                               .label = name,
                               .help = help.empty() ? "A parameter that your code declares" : help,
                               .initial = initial,
                               .value = initial,
                               .valid = {-most, most},
                               .slider = low < high ? Span{low, high} : slider_around(initial)});
  }
  for (const std::string& name : declared.logs)
    code.shown.push_back(
        {.column = std::string(log_prefix) + name, .label = name, .unit = unit_of_log(name)});
  return code;
}

bool counts_pulses(const Study& study) {
  const TrustedCode* code = trusted_code(study);
  const auto* declared = code == nullptr ? nullptr : code->learnt.find<PluginDeclarations>();
  return declared == nullptr || std::ranges::any_of(declared->inputs, [](const std::string& name) {
           return name.ends_with("_encoder_counts");
         });
}

}  // namespace trundle
