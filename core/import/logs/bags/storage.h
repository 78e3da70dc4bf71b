#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>

#include "core/import/logs/bags/bag_contents.h"
#include "core/import/logs/signals/byte_source.h"

// The two kinds of file in a bag. Each reader gives false if its file is cut short, having added
// what it holds, and throws InputError if it is damaged.
namespace trundle {

inline constexpr std::string_view mcap_magic = "\x89MCAP0\r\n";
inline constexpr std::string_view sqlite_magic = "SQLite format 3";

/// `file` stands at its start. Its chunks together may unpack to `most_bytes`.
bool read_mcap(ByteSource& file, std::uint64_t most_bytes, BagContents& contents);

/// `file` gives what `path` holds once it is unpacked. The folder of `path` is left untouched.
bool read_sqlite_bag(const std::filesystem::path& path, ByteSource& file, BagContents& contents);

}  // namespace trundle
