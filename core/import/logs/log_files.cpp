// Which reader each file goes to.

#include <algorithm>
#include <utility>

#include "core/files/files.h"
#include "core/import/logs/bags/bag.h"
#include "core/import/logs/echo_csv.h"
#include "core/import/logs/joining.h"
#include "core/import/logs/log.h"
#include "core/import/logs/log_columns.h"
#include "core/import/logs/log_text.h"
#include "core/import/logs/prints.h"
#include "core/import/logs/sysid.h"
#include "core/import/logs/wpilog.h"
#include "core/study/input_error.h"
#include "core/study/names.h"

namespace trundle {
namespace {

LogLayout layout_of_signals(const std::filesystem::path& path, SignalSet set) {
  LogLayout layout{
      .path = path, .has_header = true, .headings = {{"time", "s"}}, .notes = set.notes};
  for (const SignalGroup& group : set.groups()) {
    for (const LoggedSignal& signal : group.fields)
      layout.headings.push_back({signal.name, signal.unit, signal.name.substr(group.name.size())});
  }
  layout.timed = std::make_shared<const SignalSet>(std::move(set));
  return layout;
}

/// Each bag once: its folder stands for its metadata, and for its files if they are all given.
std::vector<std::filesystem::path> whole_recordings(std::span<const std::filesystem::path> files) {
  std::vector<std::filesystem::path> paths;
  for (const std::filesystem::path& file : files) {
    std::filesystem::path path = file;
    if (std::error_code absent; files.size() > 1 && is_regular_file(file, absent) && is_bag(file)) {
      const auto index = file.parent_path() / "metadata.yaml";
      const auto is_given = [&](const std::filesystem::path& part) {
        return std::ranges::any_of(
            files, [&](const auto& each) { return equivalent(each, part, absent); });
      };
      const auto parts = exists(index, absent) ? files_of_log(index) : std::vector{file};
      const bool is_part = file == index || std::ranges::any_of(parts, [&](const auto& part) {
                             return equivalent(file, part, absent);
                           });
      if (exists(index, absent) && is_part && std::ranges::all_of(parts, is_given)) {
        path = index;
        if (std::ranges::count(paths, path) > 0) continue;
      }
    }
    paths.push_back(std::move(path));
  }
  return paths;
}

/// A bag has no headings to look at, so its signals are listed.
void require_signal(const LogLayout& layout, const ColumnMap& map) {
  constexpr std::size_t most_named = 12;
  if (!layout.timed ||
      std::ranges::count_if(map, [](const auto& each) { return each.has_value(); }) > 1)
    return;
  std::vector<std::string> names;
  for (const LogHeading& heading : std::span(layout.headings).subspan(1))
    names.push_back(heading.name);
  if (const std::size_t count = names.size(); count > most_named) {
    names.resize(most_named);
    names.back() = std::to_string(count - most_named + 1) + " more";
  }
  throw InputError(
      "has no signal whose name says what it holds; choose (--column ROLE=NAME) from " +
      joined_with_and(names));
}

template <class Work>
auto naming(const std::filesystem::path& path, const Work& work) {
  try {
    return work();
  } catch (const InputError& error) {
    throw error.within(path_text(path));
  }
}

}  // namespace

LogLayout read_layout(const std::filesystem::path& path) {
  if (is_wpilog(path)) return layout_of_signals(path, read_wpilog(path));
  if (is_bag(path)) return layout_of_signals(path, read_bag(path));
  const std::vector<std::string> lines = first_lines_of(path);
  if (is_echo_csv(lines)) return layout_of_signals(path, read_echo_csv(path));
  return are_prints(lines) ? read_prints(path) : read_table_layout(path, lines);
}

std::vector<LogLayout> read_layouts(std::span<const std::filesystem::path> files) {
  std::vector<LogLayout> layouts;
  for (const std::filesystem::path& path : whole_recordings(files))
    layouts.push_back(is_sysid_file(path) ? LogLayout{path}
                                          : naming(path, [&] { return read_layout(path); }));
  return layouts;
}

std::vector<std::filesystem::path> files_of_log(const std::filesystem::path& path) {
  try {
    return is_bag(path) ? bag_files(path) : std::vector{path};
  } catch (const InputError&) {
    return {path};  // reading it says why
  }
}

std::vector<Log> read_logs(std::span<const std::filesystem::path> files,
                           std::span<const std::string> choices) {
  std::vector<LogLayout> layouts = read_layouts(files);
  std::vector<ColumnMap> maps;
  maps.reserve(layouts.size());
  for (const LogLayout& layout : layouts) {
    maps.push_back(layout.headings.empty() ? ColumnMap() : naming(layout.path, [&] {
      return map_columns(layout, choices_for(layout, layouts, choices));
    }));
  }
  std::vector<Log> tests;
  std::vector<Log> logs;
  for (std::size_t i = 0; i < layouts.size(); ++i) {
    const LogLayout layout = std::move(layouts[i]);  // so its memory is soon free
    naming(layout.path, [&] {
      if (layout.headings.empty()) {
        std::ranges::move(read_sysid_file(layout.path), std::back_inserter(tests));
      } else if (has_sysid_tests(layout)) {
        std::ranges::move(read_sysid_tests(layout, maps[i]), std::back_inserter(tests));
      } else {
        require_signal(layout, maps[i]);
        logs.push_back(read_mapped(layout, maps[i]));
      }
    });
  }
  agree_on_duty(logs);
  logs = joined_on_time(std::move(logs));
  std::ranges::move(tests, std::back_inserter(logs));
  return logs;
}

}  // namespace trundle
