#include "core/study/format/plugin_format.h"

#include <algorithm>

#include "core/run/consent.h"
#include "core/run/plugin/plugin.h"
#include "core/study/names.h"

namespace trundle {
namespace {

void set_own_parameter(const TomlNode& member, OwnCode& code) {
  const auto own = std::ranges::find(code.parameters, member.key, &OwnParameter::label);
  if (own != code.parameters.end()) {
    own->value = member.value({"", "", unit::none, 0, own->valid, {}, ""});
    return;
  }
  if (code.parameters.empty()) member.fail("your code declares no parameters");
  std::vector<std::string_view> known;
  known.reserve(code.parameters.size());
  for (const OwnParameter& each : code.parameters) known.emplace_back(each.label);
  member.fail(unknown_name("parameter", member.key, known));
}

/// Until the code may run, the logs that the study's formulas name are taken on trust.
PluginDeclarations presumed_from(const TomlNode& metrics) {
  PluginDeclarations presumed;
  for (const TomlNode& metric : metrics.children) {
    const TomlNode* formula = metric.find("formula");
    std::string_view text = formula == nullptr ? std::string_view() : formula->text;
    while (text.find(log_prefix) != std::string_view::npos &&
           presumed.logs.size() < most_declared) {
      text.remove_prefix(text.find(log_prefix) + log_prefix.size());
      const std::string_view name = text.substr(0, text.find_first_not_of(declared_name_letters));
      if (std::ranges::count(presumed.logs, name) == 0) presumed.logs.emplace_back(name);
    }
  }
  return presumed;
}

}  // namespace

void read_plugin(const TomlNode& root, Study& study) {
  root["plugin"].allow_only({"set"});
  const std::vector<TomlNode>& given = root["plugin"]["set"].members();
  if (lower_case(trimmed(root["controller"]["type"].text)) != "plugin") {
    if (!given.empty())
      study.warnings.emplace_back(R"(plugin.set has no effect unless controller.type = "plugin")");
    return;
  }
  // Only the code knows its names, and it may not run before the user agrees.
  const TrustedCode* trusted = trusted_code(study.source, root["hardware"]["plugin"].string());
  const auto* declared = trusted == nullptr ? nullptr : trusted->learnt.find<PluginDeclarations>();
  OwnCode code = own_code_of(declared == nullptr ? presumed_from(root["metrics"]) : *declared);
  if (declared != nullptr) {
    for (const TomlNode& member : given) set_own_parameter(member, code);
  }
  study.model = &study.tables.put(with_own_code(*study.model, "plugin", std::move(code)));
}

}  // namespace trundle
