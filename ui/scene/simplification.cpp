#include "ui/scene/simplification.h"

#include <algorithm>
#include <cmath>
#include <unordered_map>

namespace trundle::ui {
namespace {

/// The vertices in one cube. Places are from the first of them, which spares single precision.
struct Cluster {
  Vector first;
  Vector sum{};
  float count = 0;
  /// The squared distance from the planes of its faces, by area, has the slope 2 (A x - b).
  std::array<Vector, 3> a{};
  Vector b{};

  void add_plane(const Vector& point, const Vector& normal, float area) {
    a = {a[0] + normal * (area * normal.x()), a[1] + normal * (area * normal.y()),
         a[2] + normal * (area * normal.z())};
    b += normal * (area * dot(normal, point - first));
  }

  /// A few steps downhill from the mean settle what the planes fix, and leave the rest alone.
  Vector place(float cube) const {
    constexpr int steps = 24;
    const float area = a[0].x() + a[1].y() + a[2].z();
    Vector x = sum / count;
    for (int step = 0; step < steps && area > 0; ++step)
      x -= (Vector(dot(a[0], x), dot(a[1], x), dot(a[2], x)) - b) / area;
    Vector found = first + x;
    for (int axis = 0; axis < 3; ++axis) {
      const float low = std::floor(first[axis] / cube) * cube;
      found[axis] = std::clamp(found[axis], low, low + cube);
    }
    return found;
  }
};

std::uint64_t cube_key(const Vector& vertex, float cube) {
  constexpr float furthest = 1e6F;  // cubes; each index has 21 bits
  std::uint64_t key = 0;
  for (int axis = 0; axis < 3; ++axis) {
    const float index = std::clamp(std::floor(vertex[axis] / cube), -furthest, furthest);
    key = key << 21U | static_cast<std::uint64_t>(index + furthest);
  }
  return key;
}

/// Whether each edge is walked as often one way as the other, and the faces look outwards.
bool encloses_volume(const Surface& surface) {
  std::vector<std::pair<std::uint32_t, std::uint32_t>> rising;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> falling;
  double volume = 0;
  for (const Surface::Face& face : surface.faces) {
    const auto [a, b, c] = face.corners;
    for (const auto& [from, to] : {std::pair{a, b}, {b, c}, {c, a}})
      (from < to ? rising : falling).emplace_back(std::min(from, to), std::max(from, to));
    volume +=
        dot(surface.vertices[a], Vector::crossProduct(surface.vertices[b], surface.vertices[c]));
  }
  if (rising.size() != falling.size() || volume <= 0) return false;
  std::ranges::sort(rising);
  std::ranges::sort(falling);
  return rising == falling;
}

}  // namespace

Surface simplified(const Surface& surface, float cube) {
  std::unordered_map<std::uint64_t, std::uint32_t> by_cube;
  std::vector<Cluster> clusters;
  std::vector<std::uint32_t> cluster_of;
  cluster_of.reserve(surface.vertices.size());
  for (const Vector& vertex : surface.vertices) {
    const auto [found, is_new] =
        by_cube.try_emplace(cube_key(vertex, cube), static_cast<std::uint32_t>(clusters.size()));
    if (is_new) clusters.push_back({vertex});
    Cluster& cluster = clusters[found->second];
    cluster.sum += vertex - cluster.first;
    ++cluster.count;
    cluster_of.push_back(found->second);
  }

  Surface simple;
  for (const Surface::Face& face : surface.faces) {
    const auto [a, b, c] = face.corners;
    const Vector& point = surface.vertices[a];
    const Vector area =
        Vector::crossProduct(surface.vertices[b] - point, surface.vertices[c] - point);
    const Vector normal = direction_of(area);
    const std::array joined{cluster_of[a], cluster_of[b], cluster_of[c]};
    for (const std::uint32_t each : joined)
      clusters[each].add_plane(point, normal, dot(area, normal));
    if (joined[0] != joined[1] && joined[1] != joined[2] && joined[2] != joined[0])
      simple.faces.push_back({joined, face.colour});
  }
  simple.vertices.reserve(clusters.size());
  for (const Cluster& cluster : clusters) simple.vertices.push_back(cluster.place(cube));
  simple.is_closed = encloses_volume(simple);
  return simple;
}

}  // namespace trundle::ui
