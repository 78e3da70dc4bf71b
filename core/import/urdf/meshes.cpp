#include "core/import/urdf/meshes.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/files/files.h"
#include "core/files/mesh.h"
#include "core/import/urdf/substitution.h"
#include "core/study/units.h"

namespace trundle::urdf {
namespace {

constexpr std::size_t most_mesh_files = 300;
constexpr std::size_t most_mesh_points = 5'000'000;  // counting each use of a file
constexpr std::size_t most_mesh_faults = 5;

class MeshShelf {
 public:
  MeshShelf(std::filesystem::path description, std::vector<std::filesystem::path> package_paths)
      : description_(std::move(description)), package_paths_(std::move(package_paths)) {}

  /// `widest` is the most that a part of this robot could measure.
  void fill(Shape& shape, double widest) {
    const Entry& entry = entry_for(shape);
    shape.fault = entry.fault;
    if (!entry.points) return;
    const double size = entry.box.sizes().cwiseProduct(shape.scale).cwiseAbs().maxCoeff();
    if (size > widest) {
      shape.fault = fmt::format("{} is {} across, so it may lack a scale=\"0.001 0.001 0.001\"",
                                shape.mesh, format_quantity(size, unit::m));
    } else if (points_ + entry.points->size() > most_mesh_points) {
      points_ = most_mesh_points + 1;  // so that no more are read
      shape.fault = "the meshes have over 5,000,000 points in all";
    }
    if (!shape.fault.empty()) {
      faults_.insert(shape.fault);
      return;
    }
    points_ += entry.points->size();
    shape.file = entry.file;
    shape.points = entry.points;
    used_.insert(entry.file);
  }

  void tell(Notes& notes) const {
    if (!used_.empty())
      notes.read.push_back(
          fmt::format("{} {}.", used_.size(), used_.size() == 1 ? "mesh" : "meshes"));
    if (!missing_.empty()) {
      notes.ignored.push_back(fmt::format("Meshes that were not found: {}.",
                                          listed({missing_.begin(), missing_.end()})));
    }
    std::size_t told = 0;
    for (const std::string& fault : faults_) {
      if (++told <= most_mesh_faults)
        notes.warnings.push_back("A mesh is left out: " + fault + ".");
    }
    if (told > most_mesh_faults)
      notes.warnings.push_back(fmt::format("So are {} more meshes.", told - most_mesh_faults));
  }

 private:
  struct Entry {
    std::filesystem::path file{};
    std::shared_ptr<const std::vector<Vector>> points{};
    Eigen::AlignedBox3d box{};
    std::string fault{};
  };

  /// Exporters name folders that are no packages, and files move away from their package. So the
  /// address is also tried from the description's folder and the one above, less its first parts.
  std::optional<std::filesystem::path> locate(const Shape& shape) {
    std::string_view address = shape.address;
    if (address.starts_with("file://")) address.remove_prefix(7);
    std::vector<std::filesystem::path> places;
    for (const std::string_view scheme : {lost_package, std::string_view("model://")}) {
      if (!address.starts_with(scheme)) continue;
      address.remove_prefix(scheme.size());
      const std::string name(address.substr(0, address.find('/')));
      if (name.size() == address.size()) continue;
      if (!packages_.contains(name))
        packages_[name] = find_package(name, description_, package_paths_);
      if (const auto& folder = packages_.at(name))
        places.push_back(*folder / path_from(address.substr(name.size() + 1)));
    }
    const auto whole = path_from(address);
    const bool is_in_package = !places.empty();
    if (!is_in_package) {
      const auto folder = absolute(description_).parent_path();
      places = {folder / whole, shape.written_in->parent_path() / whole,
                folder.parent_path() / whole};
      if (const auto slash = address.find('/'); slash != 0 && slash != std::string_view::npos) {
        for (const auto& top : {folder, folder.parent_path()})
          places.push_back(top / path_from(address.substr(slash + 1)));
      }
    }
    for (const auto& place : places) {
      if (std::error_code absent; is_regular_file(place, absent)) return place.lexically_normal();
    }
    return std::nullopt;
  }

  const Entry& entry_for(const Shape& shape) {
    if (const auto known = entries_.find(shape.address); known != entries_.end())
      return known->second;
    Entry& entry = entries_[shape.address];
    const auto file = entries_.size() <= most_mesh_files ? locate(shape) : std::nullopt;
    if (entries_.size() > most_mesh_files || points_ > most_mesh_points) {
      entry.fault = "there are over 300 mesh files, or 5,000,000 points";
    } else if (!file) {
      entry.fault = shape.mesh + " was not found";
      missing_.insert(shape.mesh);
      return entry;
    } else {
      read(*file, entry);
    }
    if (!entry.fault.empty()) faults_.insert(entry.fault);
    return entry;
  }

  static void read(const std::filesystem::path& file, Entry& entry) {
    try {
      auto corners = read_mesh(file).vertices;
      std::ranges::sort(corners);
      corners.erase(std::unique(corners.begin(), corners.end()), corners.end());
      std::vector<Vector> points;
      points.reserve(corners.size());
      for (const auto& [x, y, z] : corners) entry.box.extend(points.emplace_back(x, y, z));
      entry.file = file;
      entry.points = std::make_shared<const std::vector<Vector>>(std::move(points));
    } catch (const InputError& error) {
      entry.fault = error.what();
    }
  }

  std::filesystem::path description_;
  std::vector<std::filesystem::path> package_paths_;
  std::map<std::string, std::optional<std::filesystem::path>> packages_;
  std::map<std::string, Entry> entries_;
  std::set<std::filesystem::path> used_;
  std::set<std::string> missing_, faults_;
  std::size_t points_ = 0;
};

}  // namespace

void read_meshes(Tree& tree, const std::filesystem::path& description,
                 const std::vector<std::filesystem::path>& package_paths, Notes& notes) {
  Eigen::AlignedBox3d joints;
  for (const Link& link : tree) joints.extend(link.pose.translation());
  const double widest = std::max(3.0, 20 * joints.diagonal().norm());
  MeshShelf shelf(description, package_paths);
  for (Link& link : tree) {
    for (Shape& shape : link.shapes) {
      if (!shape.address.empty()) shelf.fill(shape, widest);
    }
  }
  shelf.tell(notes);
}

}  // namespace trundle::urdf
