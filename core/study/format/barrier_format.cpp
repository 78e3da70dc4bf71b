#include "core/study/format/barrier_format.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/study/format/route_format.h"
#include "core/study/format/scenario_format.h"

namespace trundle {
namespace {

Barrier read_barrier(const TomlNode& node, Barrier::Kind kind) {
  Barrier barrier{kind, {}};
  if (barrier.is_zone()) {
    node.allow_only({"points"});
  } else {
    node.allow_only({"points", "thickness"});
    barrier.thickness = node["thickness"].value_or(wall_thickness, 0);
  }
  barrier.points = read_points(node.required("points"), "point");
  if (barrier.points.size() < (barrier.is_zone() ? 3U : 2U)) {
    node["points"].fail(barrier.is_zone() ? "a keep-out zone needs at least three corners"
                                          : "a wall needs at least two points");
  }
  return barrier;
}

}  // namespace

std::string_view barrier_key(Barrier::Kind kind) {
  return kind == Barrier::Kind::wall ? "walls" : "keep_out";
}

std::vector<Barrier> read_barriers(const TomlNode& scenario) {
  std::vector<Barrier> barriers;
  std::size_t points = 0;
  for (const Barrier::Kind kind : {Barrier::Kind::wall, Barrier::Kind::keep_out}) {
    for (const TomlNode& entry : scenario[barrier_key(kind)].entries(most_barrier_points)) {
      points += barriers.emplace_back(read_barrier(entry, kind)).points.size();
      if (points > most_barrier_points)
        entry.fail(fmt::format("a scenario's walls and zones may have {} points in all",
                               most_barrier_points));
    }
  }
  return barriers;
}

std::string barriers_text(const std::vector<Barrier>& barriers, Barrier::Kind kind) {
  std::vector<std::string> tables;
  for (const Barrier& barrier : barriers) {
    if (barrier.kind != kind) continue;
    tables.push_back(fmt::format(
        "{{ points = {}{} }}", points_text(barrier.points),
        barrier.thickness > 0 ? ", " + item_text(wall_thickness, barrier.thickness) : ""));
  }
  return tables.size() < 2 ? fmt::format("[{}]", fmt::join(tables, ""))
                           : fmt::format("[\n  {},\n]", fmt::join(tables, ",\n  "));
}

}  // namespace trundle
