#pragma once

#include "core/analysis/export/export_analysis.h"

namespace trundle {

/// A format's settings for the ROS that the options describe. It proves the limits first, unless
/// `proved` has them.
ExportedFile ros_export(const Job& job, const ExportFormat& format, const std::string& path,
                        std::shared_ptr<const Limits> proved);

}  // namespace trundle
