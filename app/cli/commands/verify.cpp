#include <fstream>

#include "app/cli/job.h"
#include "core/io/configuration_table.h"
#include "core/io/result_tables.h"
#include "core/io/study_reader.h"
#include "core/io/verification.h"
#include "core/run/plugin/plugin.h"
#include "core/study/input_error.h"
#include "physics/engines.h"

namespace trundle::cli {
namespace {

constexpr Option folder_option{"DIR", "", "A folder of saved results"};
constexpr Option rerun{"--rerun", "", "Also compute runs.csv again, and compare",
                       Option::Kind::flag};

bool reproduces(const std::filesystem::path& folder, const Verification& saved,
                const Console& console) {
  if (saved.scenarios.empty())
    throw InputError("works on the results of run and qualify", "--rerun");
  QualificationPlan plan;
  plan.study = std::make_shared<const Study>(load_study(path_text(folder / study_copy_file)));
  const Study& study = *plan.study;
  plan.engine = &all_engines().choose(*study.model, saved.engine);
  plan.configurations = ConfigurationSet(read_configurations(study, folder / "configurations.csv"));
  for (const std::string& name : saved.scenarios) plan.scenarios.push_back(study.scenario(name));

  // Results of an earlier release lack the metrics that have been added since, which come last.
  std::string saved_header;
  std::getline(std::ifstream(folder / "runs.csv"), saved_header);
  const std::string header = runs_header(*study.model);
  const auto added = std::ranges::count(header, ',') - std::ranges::count(saved_header, ',');
  Sha256 hash;
  const auto add_line = [&](std::string line) {
    for (auto i = added; i > 0; --i) line.replace(line.rfind(','), std::string::npos, "\n");
    hash.add(line);
  };
  add_line(header);
  const auto add_runs = [&](const Configuration& /*robot*/, std::span<const Run> runs) {
    for (const Run& run : runs) add_line(runs_line(*study.model, run));
  };
  ProgressBar bar(console);
  const BatchControl control{0, console.stop,
                             [&](const Progress& progress) { bar.show(progress); }};
  if (!qualify(plan, control, {.on_configuration = add_runs}).complete)
    throw std::runtime_error("interrupted");
  return hash.finish() == sha256_of_file(folder / "runs.csv");
}

Status verify_folder(const Arguments& arguments, const Console& console) {
  const auto folder = path_from(arguments.text(folder_option));
  if (arguments.has(option::plugin)) trust_plugin(path_from(arguments.text(option::plugin)));
  Verification result = verify(folder);
  if (arguments.has(rerun) && result.problems.empty()) {
    if (reproduces(folder, result, console)) {
      result.intact.emplace_back("runs.csv, computed again");
    } else {
      result.problems.push_back(
          "runs.csv is not what this build computes from the saved inputs" +
          (result.instruction_set.empty()
               ? ""
               : "; it was made with the instruction set " + result.instruction_set));
    }
  }
  for (const std::string& each : result.intact) console.out << "ok      " << each << '\n';
  for (const std::string& each : result.notes) console.out << "note    " << each << '\n';
  for (const std::string& each : result.problems) console.out << "FAILED  " << each << '\n';
  console.out << (result.problems.empty() ? "The results match their inputs.\n"
                                          : "The results do not match their inputs.\n");
  return result.problems.empty() ? gates_held : gate_failed;
}

}  // namespace

Subcommand verify_command() {
  return {"verify",
          "Check saved results against their inputs",
          {folder_option, rerun, option::plugin},
          verify_folder};
}

}  // namespace trundle::cli
