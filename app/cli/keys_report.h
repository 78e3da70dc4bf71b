#pragma once

#include "core/report/report.h"
#include "core/study/model.h"

namespace trundle::cli {

/// The page of a model's keys for people, and the same facts as tables for programs.
Report keys_report(const Model& model);

}  // namespace trundle::cli
