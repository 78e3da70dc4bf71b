#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "core/study/format/toml_tree.h"
#include "core/study/route.h"

namespace trundle {

/// A list of [x, y]. An error calls an entry `each_is`.
std::vector<Waypoint> read_points(const TomlNode& list, std::string_view each_is);
std::string points_text(const std::vector<Waypoint>& all);

/// `{ waypoints = [[0, 0], [3, 0]], corner_radius = 1 }`; null if the node is missing.
std::shared_ptr<const Route> read_route(const TomlNode& node);
/// The same as a TOML value.
std::string route_text(const Route& route);

/// From a CSV file with the columns x and y, or with no header and only those two.
std::vector<Waypoint> read_waypoints(const std::filesystem::path& file);

}  // namespace trundle
