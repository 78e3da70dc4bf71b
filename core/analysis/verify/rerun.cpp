#include "core/analysis/verify/rerun.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <fstream>
#include <limits>

#include "core/analysis/common_options.h"
#include "core/analysis/qualify/qualification.h"
#include "core/results/result_folder.h"
#include "core/results/result_tables.h"
#include "core/study/format/configuration_table.h"
#include "core/study/format/study_reader.h"

namespace trundle {
namespace {

/// Removes a line's last cell, and gives it.
std::string take_last_cell(std::string& line) {
  const std::size_t comma = line.rfind(',');
  if (comma == std::string::npos) return {};
  std::string cell = line.substr(comma + 1);
  line.resize(comma);
  return cell;
}

/// Another build rounds differently, which an encoder's count then amplifies.
bool is_close(const std::string& saved, const std::string& computed) {
  constexpr double share = 0.01;
  constexpr double near_zero = 0.005;  // in the column's unit
  if (saved.empty() || computed.empty()) return saved == computed;
  const auto number = [](const std::string& cell) {
    double value = std::numeric_limits<double>::quiet_NaN();
    std::from_chars(cell.data(), cell.data() + cell.size(), value);
    return value;
  };
  const double own = number(computed);
  return std::abs(number(saved) - own) <= std::max(share * std::abs(own), near_zero);
}

/// Of two lines of runs.csv, which end in that many metrics.
Likeness likeness_of(std::string saved, std::string computed, std::ptrdiff_t metrics) {
  if (saved == computed) return Likeness::identical;
  Likeness figures = Likeness::close;
  for (; metrics > 0; --metrics) {
    if (!is_close(take_last_cell(saved), take_last_cell(computed)))
      figures = Likeness::other_figures;
  }
  return saved == computed ? figures : Likeness::different;
}

}  // namespace

std::optional<Likeness> reproduces(const std::filesystem::path& folder, const Verification& saved,
                                   const Rerun& rerun, const Engines& engines,
                                   const BatchControl& control) {
  QualificationPlan plan;
  Study read = with_named_code(load_study(path_text(folder / study_copy_file)), rerun.arguments);
  if (rerun.timing)
    read.robot[read.model->robot.index(KeyRole::timing)] = static_cast<double>(*rerun.timing);
  plan.study = std::make_shared<const Study>(std::move(read));
  const Study& study = *plan.study;
  plan.engine = &engines.choose(*study.model, saved.engine);
  plan.configurations = ConfigurationSet(read_configurations(study, folder / "configurations.csv"));
  for (const std::string& name : saved.scenarios) plan.scenarios.push_back(study.scenario(name));

  // Results of an earlier release lack the metrics that have been added since, which come last.
  std::ifstream file(folder / "runs.csv");
  std::string saved_line;
  std::getline(file, saved_line);
  const std::string header = runs_header(*study.model);
  const auto added = std::ranges::count(header, ',') - std::ranges::count(saved_line, ',');
  Likeness least = Likeness::identical;
  const auto compare = [&](std::string line, std::ptrdiff_t metrics) {
    line.pop_back();
    for (auto i = added; i > 0; --i) take_last_cell(line);
    least = std::max(least, likeness_of(saved_line, std::move(line), metrics));
    saved_line.clear();
    std::getline(file, saved_line);
  };
  compare(header, 0);
  const auto compare_runs = [&](const Configuration& /*robot*/, std::span<const Run> runs) {
    for (const Run& run : runs)
      compare(runs_line(*study.model, run), std::ssize(study.model->metrics) - added);
  };

  if (!qualify(plan, control, {.on_configuration = compare_runs}).complete) return std::nullopt;
  const bool has_runs_left_over = !file.fail();
  if (has_runs_left_over) return Likeness::different;
  // Every build computes the textbook's equations alike, to the last digit.
  return least == Likeness::close && saved.engine == "textbook" ? Likeness::other_figures : least;
}

}  // namespace trundle
