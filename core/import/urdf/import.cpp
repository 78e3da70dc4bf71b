#include "core/import/urdf/import.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/files/files.h"
#include "core/import/urdf/appearance.h"
#include "core/import/urdf/data_sheet.h"
#include "core/import/urdf/draft.h"
#include "core/import/urdf/meshes.h"
#include "core/import/urdf/settings.h"
#include "core/import/urdf/stance.h"
#include "core/import/urdf/xacro.h"
#include "core/study/format/study_reader.h"
#include "core/study/guesses.h"
#include "core/study/input_error.h"
#include "core/study/names.h"
#include "core/study/written_number.h"

namespace trundle::urdf {
namespace {

using Positions = std::map<std::string, double>;
using Role = MovingJoint::Role;

Positions positions_of(const Tree& tree, const Request& request, Notes& notes) {
  Positions positions;
  std::vector<std::string_view> known;
  for (const Link& link : tree) {
    const Joint& joint = link.joint;
    if (joint.kind == Joint::Kind::fixed || !joint.mimics.empty()) continue;
    known.emplace_back(joint.name);
    if (!request.pose.contains(joint.name)) continue;
    const Unit unit = joint.turns() ? unit::rad : unit::m;
    double& position = positions[joint.name];
    try {
      refuse_doubtful_comma(request.pose.at(joint.name));
      position = parse_quantity(request.pose.at(joint.name), unit.dimension).si;
      Parameter{"", "", unit, 0, {-100, 100}, {}, ""}.check(position);
    } catch (const InputError& error) {
      throw InputError(error.cause(), joint.name);
    }
    if (joint.turns() && std::abs(position) > 360 * degree &&
        parse_number(request.pose.at(joint.name))) {
      notes.warnings.push_back(
          fmt::format("{} is posed in radians. For degrees, write {:g}deg.", joint.name, position));
    }
    if (position < joint.lower.value_or(position) || position > joint.upper.value_or(position)) {
      notes.warnings.push_back(fmt::format("{} is locked at {}, which is beyond its limits.",
                                           joint.name, format_quantity(position, unit)));
    }
  }
  for (const auto& [name, text] : request.pose) {
    if (!positions.contains(name)) throw InputError(unknown_name("joint to pose", name, known));
  }
  return positions;
}

/// Nothing for a roller.
std::optional<Role> role_of(const Tree& tree, std::size_t link, const Footing& footing) {
  for (const Wheel& wheel : footing.wheels) {
    if (wheel.link == link) return Role::wheel;
    if (wheel.swivel == link) return Role::steering;
    if (hangs_from(tree, link, wheel.link)) return std::nullopt;
  }
  for (const Caster& caster : footing.casters) {
    if (tree[link].joint.turns() &&
        (caster.link == link || tree[tree[caster.link].parent].carrier == link))
      return Role::caster;
  }
  return Role::locked;
}

void list_joints(const Tree& tree, const Footing& footing, const Positions& positions,
                 Import& result) {
  std::vector<std::string> locked;
  for (std::size_t i = 1; i < tree.size(); ++i) {
    const Joint& joint = tree[i].joint;
    const auto role = role_of(tree, i, footing);
    if (tree[i].carrier != i || !role || (role == Role::locked && !joint.mimics.empty())) continue;
    const double position = positions.contains(joint.name) ? positions.at(joint.name) : 0;
    result.joints.push_back({joint.name, *role, !joint.turns(), position});
    if (role == Role::locked)
      locked.push_back(joint.name + " at " +
                       format_quantity(position, joint.turns() ? unit::deg : unit::mm));
  }
  if (!locked.empty()) result.notes.guessed.push_back("Locked joints: " + listed(locked) + ".");
}

std::string robot_name(const Element& robot) {
  std::string name = fmt::format("{}", fmt::join(words_of(robot.required("name")), " "));
  return name.empty() || name.size() > 80 ? path_text(robot.file->stem()) : name;
}

Study study_of(const Base& base, const Tree& tree, Import& result) {
  const auto write = base.kind == "balancer" ? balancer_study : ground_study;
  std::string text = write(base, tree, result.robot, result.notes) + appearance_table(base);
  try {
    return read_study({result.robot, std::move(text), true});
  } catch (const InputError& error) {
    throw InputError(fmt::format("the {} model cannot take this robot: {}: {}", base.kind,
                                 error.key(), error.cause()));
  }
}

Tree tree_of(const Expansion& expansion, Notes& notes) {
  try {
    return read_tree(expansion.root, notes);
  } catch (const InputError& error) {
    throw expansion.omissions.blamed_for(error);
  }
}

/// Also takes the wheels for mecanum wheels, if their controller is for those.
std::vector<SettingsFile> settings_for(const Tree& tree, Footing& footing, const Request& request,
                                       Import& result) {
  std::vector<std::string> joints;
  joints.reserve(footing.wheels.size());
  for (const Wheel& wheel : footing.wheels) joints.push_back(tree[wheel.link].joint.name);
  auto files = settings_files(request, result.files, joints, result.notes);
  if (are_for_mecanum(files)) {
    for (Wheel& wheel : footing.wheels) wheel.is_mecanum = true;
  }
  return files;
}

void gather_facts(Tree& tree, Base& base, std::vector<SettingsFile> files, const Request& request,
                  Import& result) {
  Notes& notes = result.notes;
  base.facts = {.data_sheet = data_sheet_of(request, base, notes),
                .settings = settings_in(files, request, base, notes),
                .footprint = footprint_of(tree, base, notes),
                .visuals = visuals_of(tree, base)};
  for (const SettingsFile& file : files) result.files.push_back(file.path);
  doubt_velocity_limits(tree, base, notes);
}

}  // namespace

Import import_robot(const Request& request) {
  if (!request.base.empty() && std::ranges::find(base_kinds, request.base) == base_kinds.end())
    throw InputError(unknown_name("kind of base", request.base, base_kinds));
  Import result;
  Notes& notes = result.notes;
  for (const auto& folder : request.package_paths) {
    if (std::error_code absent; !is_directory(folder, absent))
      notes.warnings.push_back("The package path " + path_text(folder) + " is not a folder.");
  }
  const Expansion expansion =
      expand_xacro(request.file, request.package_paths, request.arguments, notes);
  Tree tree = tree_of(expansion, notes);
  result.robot = robot_name(expansion.root);
  result.files = expansion.files;
  result.arguments = expansion.arguments;
  result.links = tree.size();
  notes.read.push_back(fmt::format("{} links, from {} {}.", tree.size(), result.files.size(),
                                   result.files.size() == 1 ? "file" : "files"));
  notes.ignored.emplace_back("The damping and friction of joints.");

  const Positions positions = positions_of(tree, request, notes);
  place(tree, Pose::Identity(), positions);
  read_meshes(tree, request.file, request.package_paths, notes);
  Footing footing = stand(tree, request, positions, notes);
  if (footing.wheels.size() < 2 && expansion.omissions.first) {
    throw expansion.omissions.blamed_for(
        InputError("it has no pair of wheels", {}, path_text(request.file)));
  }
  auto settings = settings_for(tree, footing, request, result);
  check_inertias(tree, notes);
  list_joints(tree, footing, positions, result);
  try {
    if (auto base = recognise_base(tree, footing, request, notes)) {
      gather_facts(tree, *base, std::move(settings), request, result);
      result.outlines = outlines_of(tree, *base);
      result.study = study_of(*base, tree, result);
      auto& warnings = result.study->warnings;
      notes.warnings.insert(notes.warnings.end(), warnings.begin(), warnings.end());
      warnings = notes.warnings;
      std::erase(notes.warnings, guesses_caveat(*result.study));  // they have their own list
    }
  } catch (const InputError& error) {
    throw error.within(path_text(request.file));
  }
  return result;
}

std::map<std::string, std::string> assignments(const std::vector<std::string>& items,
                                               std::string_view what) {
  std::map<std::string, std::string> table;
  for (const std::string_view item : items) {
    const auto equals = item.find('=');
    if (equals == std::string_view::npos)
      throw InputError(cited(item) + " should be NAME=VALUE", std::string(what));
    std::string_view name = trimmed(item.substr(0, equals));
    if (name.ends_with(':')) name.remove_suffix(1);  // as ROS writes it
    table[std::string(name)] = trimmed(item.substr(equals + 1));
  }
  return table;
}

}  // namespace trundle::urdf
