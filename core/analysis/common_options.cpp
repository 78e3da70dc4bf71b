#include "core/analysis/common_options.h"

#include "core/analysis/compare/comparison.h"
#include "core/analysis/gates.h"
#include "core/analysis/study_options.h"
#include "core/files/files.h"
#include "core/run/consent.h"
#include "core/run/firmware/loading.h"
#include "core/run/plugin/plugin.h"
#include "core/study/format/study_reader.h"

namespace trundle {
namespace {

std::vector<Option> joined(std::vector<Option> shared, std::initializer_list<Option> own) {
  for (const Option& option : own) {
    const auto namesake = std::ranges::find(shared, option.name, &Option::name);
    if (namesake == shared.end()) {
      shared.push_back(option);
    } else {
      *namesake = option;
    }
  }
  return shared;
}

}  // namespace

std::vector<Choice> scenario_choices(const Study& study) {
  std::vector<Choice> choices{{"", "All scenarios"}};
  for (const Scenario& scenario : study.scenarios)
    choices.push_back({scenario.name, scenario.name});
  return choices;
}

std::vector<Choice> gate_choices(const Study& study) {
  std::vector<Choice> choices{{"", "All gates"}};
  for (const std::size_t gate : heeded_gates(study, study.scenarios, {})) {
    const Parameter& limit = study.model->gates[gate].limit;
    choices.push_back({std::string(limit.key), std::string(limit.label)});
  }
  return choices;
}

std::vector<Option> job_options(std::initializer_list<Option> own) {
  return joined(
      {option::study, option::set, option::part, option::engine, option::seed, option::jobs,
       option::out, option::wheel, option::floor, option::plugin, option::firmware, option::strict},
      own);
}

std::vector<Option> matrix_options(std::initializer_list<Option> own) {
  return joined(
      job_options({option::scenario, option::route, option::corner_radius, option::commands,
                   option::configuration, option::configurations, option::samples, option::draws}),
      own);
}

Study with_named_code(Study study, const Arguments& arguments) {
  if (arguments.has(option::plugin))
    trust_plugin(study.source, path_from(arguments.text(option::plugin)));
  if (arguments.has(option::firmware)) {
    TrustedCode code = load_firmware(study, path_from(arguments.text(option::firmware)));
    code.file = path_text(code_file(study));  // which saved results may know by another path
    trust(study.source, std::move(code));
  }
  return study.source.trusted.empty() ? study : read_study(study.source);
}

Study load_with_options(const std::string& name, const Arguments& arguments) {
  return read_with_options(find_source(name), arguments);
}

}  // namespace trundle
