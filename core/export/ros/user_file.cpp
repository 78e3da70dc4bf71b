#include "core/export/ros/user_file.h"

#include <fmt/format.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>

#include "core/study/input_error.h"

namespace trundle::ros {
namespace {

std::size_t place_of(const YAML::Node& node) { return static_cast<std::size_t>(node.Mark().pos); }

/// Lists a document's parameters. Aliases can make a small file endless, so it counts its steps.
class ItemLister {
 public:
  explicit ItemLister(const UserFile& file) : file_(&file) {}

  void add_nodes(const YAML::Node& map, const std::string& node, int depth) {
    for (const auto& member : map) {
      step(depth);
      const std::string& key = member.first.Scalar();
      if (key == "ros__parameters") {
        add({node, "", place_of(member.first), true}, member.second, depth + 1);
      } else if (member.second.IsMap()) {
        add_nodes(member.second, node.empty() ? key : fmt::format("{}/{}", node, key), depth + 1);
      }
    }
  }

  std::vector<UserFile::Item> items;

 private:
  void step(int depth) {
    constexpr int most_steps = 10'000;
    constexpr int deepest = 32;
    if (++steps_ > most_steps || depth > deepest)
      file_->fail(fmt::format("has more than {} values, or {} levels", most_steps, deepest));
  }

  void add(UserFile::Item item, const YAML::Node& value, int depth) {
    item.is_group = item.is_group || value.IsMap();
    if (value.IsScalar()) item.values = {value.Scalar()};
    for (std::size_t i = 0; value.IsSequence() && i < value.size(); ++i) {
      step(depth);
      item.values.push_back(value[i].Scalar());
      item.values_at.push_back(place_of(value[i]));
    }
    if (value.IsMap() && value.size() > 0) item.first_member_at = place_of(value.begin()->first);
    items.push_back(item);
    if (!value.IsMap()) return;
    for (const auto& member : value) {
      step(depth);
      const std::string& key = member.first.Scalar();
      add({item.node, item.name.empty() ? key : fmt::format("{}.{}", item.name, key),
           place_of(member.first)},
          member.second, depth + 1);
    }
  }

  const UserFile* file_;
  int steps_ = 0;
};

}  // namespace

std::optional<double> number_in(const std::string& value) {
  double number = 0;
  return YAML::convert<double>::decode(YAML::Node(value), number) ? std::optional(number)
                                                                  : std::nullopt;
}

std::string_view last_level(std::string_view node) { return node.substr(node.rfind('/') + 1); }

UserFile::UserFile(std::string file_name, std::string text)
    : file_name_(std::move(file_name)), text_(std::move(text)) {
  ItemLister lister(*this);
  try {
    if (const YAML::Node root = YAML::Load(text_); root.IsMap()) lister.add_nodes(root, "", 0);
  } catch (const YAML::Exception& error) {
    fail("is not YAML: " + error.msg, static_cast<std::size_t>(std::max(error.mark.pos, 0)));
  }
  items_ = std::move(lister.items);
  if (items_.empty()) fail("has no ros__parameters, so it is not a file of ROS 2 parameters");
}

std::optional<std::string> UserFile::node_called(std::string_view name) const {
  std::optional<std::string> found;
  for (const Item& item : items_) {
    if (!item.name.empty() || last_level(item.node) != last_level(name)) continue;
    if (found && found != item.node)
      fail(fmt::format("has the nodes {} and {}; give a file for one robot", *found, item.node),
           item.key_at);
    found = item.node;
  }
  return found;
}

const UserFile::Item* UserFile::find(std::string_view node, std::string_view name) const {
  const auto found = std::ranges::find_if(
      items_, [&](const Item& item) { return item.node == node && item.name == name; });
  return found == items_.end() ? nullptr : &*found;
}

std::vector<std::string> UserFile::values(std::string_view node_name, std::string_view name) const {
  const auto node = node_called(node_name);
  const Item* item = node ? find(*node, name) : nullptr;
  return item != nullptr ? item->values : std::vector<std::string>{};
}

std::optional<double> UserFile::number(std::string_view node_name, std::string_view name) const {
  const auto all = values(node_name, name);
  return all.size() == 1 ? number_in(all.front()) : std::nullopt;
}

void UserFile::fail(const std::string& cause, std::optional<std::size_t> at) const {
  if (!at) throw InputError(cause, {}, file_name_);
  const auto line = 1 + std::ranges::count(std::string_view(text_).substr(0, *at), '\n');
  throw InputError(cause, {}, fmt::format("line {}", line)).within(file_name_);
}

}  // namespace trundle::ros
