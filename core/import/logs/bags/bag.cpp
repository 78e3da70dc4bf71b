#include "core/import/logs/bags/bag.h"

#include <fmt/format.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>

#include "core/files/files.h"
#include "core/import/logs/bags/storage.h"
#include "core/study/input_error.h"

namespace trundle {
namespace {

constexpr std::string_view bag_index_name = "metadata.yaml";
constexpr std::string_view ros1_magic = "#ROSBAG V";
constexpr std::size_t most_index_bytes = std::size_t{4} << 20U;
constexpr std::size_t most_bag_files = 10'000;

bool is_storage_name(const std::filesystem::path& path) {
  const bool is_packed = path.extension() == ".zstd" || path.extension() == ".lz4";
  const auto kind = (is_packed ? path.stem() : path).extension();
  return kind == ".mcap" || kind == ".db3";
}

/// None if the index is missing or unreadable, as it is after a crash.
std::vector<std::filesystem::path> listed_files(const std::filesystem::path& folder) {
  std::vector<std::filesystem::path> files;
  try {
    const YAML::Node index = YAML::Load(read_text(folder / bag_index_name, most_index_bytes));
    // Early bags put their folder's name first. No path may lead out of the folder.
    for (const auto& name : index["rosbag2_bagfile_information"]["relative_file_paths"])
      files.push_back(folder / path_from(name.as<std::string>()).filename());
  } catch (const YAML::Exception&) {
    return {};
  } catch (const InputError&) {
    return {};
  }
  return files;
}

std::vector<std::filesystem::path> found_files(const std::filesystem::path& folder) {
  std::vector<std::filesystem::path> files;
  std::error_code failure;
  for (const auto& entry : std::filesystem::directory_iterator(folder, failure)) {
    if (is_storage_name(entry.path())) files.push_back(entry.path());
  }
  // So "_2" comes before "_10".
  std::ranges::sort(
      files, {}, [](const auto& file) { return std::pair(file.native().size(), file.native()); });
  return files;
}

bool ends_as_mcap_does(const std::filesystem::path& path) {
  const std::uint64_t size = file_size(path);
  if (size < 2 * mcap_magic.size()) return false;
  const auto file = open_bytes(path);
  file->skip(size - mcap_magic.size());
  return file->take(mcap_magic.size()) == mcap_magic;
}

/// Gives false if it is cut short.
bool read_storage(const std::filesystem::path& path, BagContents& contents) {
  const auto file = open_bytes(path);
  const std::uint64_t most_bytes = std::max<std::uint64_t>(1ULL << 30U, 200 * file_size(path));
  const Packing packing = packing_of(first_bytes_of(path, 4));
  std::string top(sqlite_magic.size(), '\0');
  top.resize(unpacked(*open_bytes(path), packing, most_bytes)->read(top.data(), top.size()));
  const auto plain = unpacked(*file, packing, most_bytes);
  if (top.starts_with(mcap_magic)) {
    if (read_mcap(*plain, most_bytes, contents)) return true;
    if (packing == Packing::none && ends_as_mcap_does(path))
      throw InputError("is damaged: a record runs past its end");
    return false;
  }
  if (top == sqlite_magic) return read_sqlite_bag(path, *plain, contents);
  if (mcap_magic.starts_with(top) || sqlite_magic.starts_with(top)) return false;
  throw InputError(top.starts_with(ros1_magic)
                       ? "is a ROS 1 bag; make it a ROS 2 bag first, as rosbags-convert does"
                       : "is neither an MCAP nor an SQLite file, and so is not a ROS 2 bag");
}

}  // namespace

bool is_bag(const std::filesystem::path& path) {
  std::error_code absent;
  const std::string top = first_bytes_of(path, sqlite_magic.size());
  return is_directory(path, absent) || path.filename() == bag_index_name || is_storage_name(path) ||
         top.starts_with(mcap_magic) || top == sqlite_magic || top.starts_with(ros1_magic) ||
         packing_of(top) != Packing::none;
}

std::vector<std::filesystem::path> bag_files(const std::filesystem::path& path) {
  std::error_code absent;
  const bool is_folder = is_directory(path, absent);
  if (!is_folder && (path.filename() != bag_index_name || !exists(path, absent))) return {path};
  const std::filesystem::path folder = is_folder ? path : absolute(path).parent_path();
  auto files = listed_files(folder);
  if (std::ranges::none_of(files, [&](const auto& file) { return exists(file, absent); }))
    files = found_files(folder);
  if (files.empty()) throw InputError("is not a ROS 2 bag: there is no .mcap or .db3 file");
  if (files.size() > most_bag_files) throw InputError("has more than the limit of 10,000 files");
  return files;
}

SignalSet read_bag(const std::filesystem::path& path) {
  BagContents contents;
  const auto files = bag_files(path);
  for (const auto& file : files) {
    const std::string name = file == path ? "it" : path_text(file.filename());
    try {
      if (std::error_code absent; files.size() > 1 && !exists(file, absent)) {
        contents.note(name + " is missing, so the log has a gap.");
      } else if (!read_storage(file, contents)) {
        contents.note(name + " is cut short, and is read as far as it goes.");
      }
    } catch (const InputError& error) {
      throw file == path ? error : error.within(name);
    }
  }
  if (files[0] == path) {
    const auto parts = listed_files(path.parent_path());
    if (parts.size() > 1 && std::ranges::count(parts, path) > 0) {
      contents.note(fmt::format(
          "it is one of {} files of a bag; give their folder to read them all.", parts.size()));
    }
  }
  return contents.finish();
}

}  // namespace trundle
