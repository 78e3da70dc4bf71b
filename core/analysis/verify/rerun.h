#pragma once

#include <filesystem>
#include <optional>

#include "core/analysis/options.h"
#include "core/parts/timing.h"
#include "core/results/verification.h"
#include "core/run/batch.h"
#include "core/run/engine.h"

namespace trundle {

enum class Likeness {
  identical,
  close,          ///< every verdict is the same, and the figures differ only as rounding makes them
  other_figures,  ///< every verdict is the same
  different,
};

struct Rerun {
  const Arguments& arguments;      ///< which may name the user's own code
  std::optional<Timing> timing{};  ///< in place of the study's
};

/// How nearly this build computes the folder's runs.csv from its saved inputs. `saved` is of the
/// same folder, which must hold the results of `run` or `qualify`. Nothing if it was stopped.
std::optional<Likeness> reproduces(const std::filesystem::path& folder, const Verification& saved,
                                   const Rerun& rerun, const Engines& engines,
                                   const BatchControl& control);

}  // namespace trundle
