#include "core/import/logs/wpilog.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <map>

#include "core/import/logs/signals/byte_source.h"
#include "core/study/input_error.h"
#include "core/study/names.h"

namespace trundle {
namespace {

constexpr std::string_view wpilog_magic = "WPILOG";
constexpr std::size_t most_wpilog_record_bytes = std::size_t{1} << 16U;
constexpr std::size_t most_wpilog_entries = 100'000;

struct WpilogEntry {
  std::string name;
  std::string type;
  std::string unit;
  SignalGroup* signals = nullptr;  ///< from its first value that is of use
};

/// SysId's routines put a unit's name, such as "Meter per Second", in an entry's metadata.
std::string unit_in_metadata(std::string_view metadata) {
  constexpr auto names =
      std::to_array<std::pair<std::string_view, std::string_view>>({{"meter", "m"},
                                                                    {"inch", "in"},
                                                                    {"f", "ft"},
                                                                    {"rotation", "rot"},
                                                                    {"revolution", "rot"},
                                                                    {"turn", "rot"},
                                                                    {"radian", "rad"},
                                                                    {"degree", "deg"},
                                                                    {"volt", "V"}});
  const std::string words = lower_case(metadata);
  for (const auto& [name, symbol] : names) {
    if (!words.starts_with(name)) continue;
    if (symbol == "ft" && !words.starts_with("foot") && !words.starts_with("feet")) break;
    if (words.ends_with("second")) return std::string(symbol) + "/s";
    if (words.ends_with("minute")) return symbol == "rot" ? "rpm" : "";
    return words.find("per") == std::string::npos ? std::string(symbol) : "";
  }
  return {};
}

class WpilogReader {
 public:
  /// Gives false at the end. Throws CutShort.
  bool read_record(ByteSource& file) {
    char first = 0;
    if (file.read(&first, 1) == 0) return false;
    const auto widths = static_cast<unsigned char>(first);
    if (widths >= 0x80) throw InputError("is damaged: a record has no proper header");
    const std::uint64_t id = file.integer(1 + (widths & 3U));
    const std::uint64_t size = file.integer(1 + (widths >> 2U & 3U));
    const double time = 1e-6 * static_cast<double>(file.integer(1 + (widths >> 4U & 7U)));
    const auto entry = entries_.find(id);
    if (size > most_wpilog_record_bytes || (id != 0 && entry == entries_.end())) {
      file.skip(size);
      ++strays_;
    } else if (id != 0) {
      read_value(entry->second, time, file.take(size));
    } else if (size == 0) {
      throw CutShort{};  // the zeros that a power cut leaves
    } else {
      read_control(file.take(size));
    }
    return true;
  }

  SignalSet finish() {
    if (strays_ > 0) {
      set.notes.push_back(
          fmt::format("records that are of no entry, or over 64 kB, are left out: {}.", strays_));
    }
    set.finish();
    return std::move(set);
  }

  SignalSet set;

 private:
  void read_control(const std::string& payload) try {
    HeldBytes record(payload);
    const auto text = [&] {
      const std::uint64_t length = record.integer(4);
      if (length > payload.size()) throw CutShort{};
      return record.take(length);
    };
    const std::uint64_t kind = record.integer(1);
    const std::uint64_t id = record.integer(4);
    if (kind > 2) throw CutShort{};
    if (kind != 0) return;  // an entry's end, or new metadata
    if (entries_.size() == most_wpilog_entries)
      throw InputError("has more than the limit of 100,000 entries");
    entries_[id] = {text(), text(), unit_in_metadata(text())};
  } catch (const CutShort&) {
    throw InputError("is damaged: a record that should describe an entry does not");
  }

  void read_value(WpilogEntry& entry, double time, std::string_view payload) {
    const auto start_row = [&] {
      if (entry.signals == nullptr) entry.signals = &set.group(entry.name);
      set.add_row(*entry.signals, time);
    };
    const auto put = [&](std::string_view field, std::size_t place, std::string_view unit) {
      set.set(*entry.signals, field,
              std::bit_cast<double>(integer_from(payload.substr(8 * place, 8))), unit);
    };
    const auto is = [&](std::string_view type, std::size_t bytes) {
      if (entry.type != type) return false;
      if (payload.size() != bytes)
        throw InputError(fmt::format("is damaged: a {} has {} bytes", type, payload.size()));
      start_row();
      return true;
    };
    if (is("double", 8)) {
      put("", 0, entry.unit);
    } else if (is("float", 4)) {
      const auto value = std::bit_cast<float>(static_cast<std::uint32_t>(integer_from(payload)));
      set.set(*entry.signals, "", static_cast<double>(value), entry.unit);
    } else if (is("int64", 8)) {
      const auto value = static_cast<std::int64_t>(integer_from(payload));
      set.set(*entry.signals, "", static_cast<double>(value), entry.unit);
    } else if (is("struct:ChassisSpeeds", 24)) {
      put("/vx", 0, "m/s");
      put("/vy", 1, "m/s");
      put("/omega", 2, "rad/s");
    } else if (is("struct:Pose2d", 24)) {
      put("/x", 0, "m");
      put("/y", 1, "m");
      put("/rotation", 2, "rad");
    } else if (entry.type == "string") {
      const auto* state = std::ranges::find(sysid_states, payload);
      if (state == sysid_states.end() && entry.signals == nullptr) return;
      start_row();
      set.set(*entry.signals, sysid_state_field,
              state == sysid_states.end() ? -1 : static_cast<double>(state - sysid_states.begin()));
    }
  }

  std::map<std::uint64_t, WpilogEntry> entries_;
  std::size_t strays_ = 0;
};

}  // namespace

bool is_wpilog(const std::filesystem::path& path) {
  return first_bytes_of(path, wpilog_magic.size()) == wpilog_magic || path.extension() == ".wpilog";
}

SignalSet read_wpilog(const std::filesystem::path& path) {
  const auto file = open_bytes(path);
  WpilogReader reader;
  try {
    if (file->take(wpilog_magic.size()) != wpilog_magic)
      throw InputError("does not begin as a WPILog does");
    if (const std::uint64_t version = file->integer(2); version >> 8U != 1)
      throw InputError(fmt::format("is a WPILog of version {}; only 1 is read", version >> 8U));
    file->skip(file->integer(4));
    while (reader.read_record(*file)) {
    }
  } catch (const CutShort&) {
    reader.set.notes.emplace_back("it is cut short, and is read as far as it goes.");
  }
  SignalSet set = reader.finish();
  if (set.groups().empty()) throw InputError("is a WPILog with no numbers in it");
  return set;
}

}  // namespace trundle
