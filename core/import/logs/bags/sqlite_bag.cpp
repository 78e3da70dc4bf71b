#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sqlite3.h>

#include <cctype>
#include <fstream>
#include <map>
#include <optional>
#include <random>

#include "core/files/files.h"
#include "core/import/logs/bags/storage.h"
#include "core/study/input_error.h"

namespace trundle {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t sqlite_header_bytes = 100;

/// A private folder for a copy of the database, which goes when this does.
class ScratchFolder {
 public:
  ScratchFolder() {
    std::error_code failure;
    std::random_device random;
    path_ = fs::temp_directory_path(failure) / fmt::format("trundle-bag-{}-{}", random(), random());
    if (failure || !create_directory(path_, failure))
      throw InputError("cannot be unpacked, since the temporary folder cannot be written to");
    permissions(path_, fs::perms::owner_all, failure);
  }
  ~ScratchFolder() {
    std::error_code ignored;
    remove_all(path_, ignored);
  }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  /// Of `first` and then all of `rest`.
  fs::path write(const char* name, std::string_view first, ByteSource& rest) const {
    std::ofstream copy(path_ / name, std::ios::binary);
    copy << first;
    std::string part(std::size_t{1} << 16U, '\0');
    for (std::size_t got = 1; copy && got > 0;) {
      got = rest.read(part.data(), part.size());
      copy << std::string_view(part).substr(0, got);
    }
    if (!copy.flush())
      throw InputError("cannot be unpacked, for want of room in " + path_text(path_.parent_path()));
    return path_ / name;
  }

 private:
  fs::path path_;
};

std::uint64_t big_endian(std::string_view bytes) {
  return integer_from(std::string(bytes.rbegin(), bytes.rend()));
}

class BagDatabase {
 public:
  /// SQLite puts files beside any database that it does not know to be immutable.
  BagDatabase(const fs::path& path, bool is_own_copy) {
    std::string uri = "file:";
    for (const char letter : path_text(absolute(path))) {
      const auto code = static_cast<unsigned char>(letter);
      uri += std::isalnum(code) != 0 ? std::string(1, letter) : fmt::format("%{:02x}", code);
    }
    if (!is_own_copy) uri += "?immutable=1";
    sqlite3* opened = nullptr;
    const int status = sqlite3_open_v2(
        uri.c_str(), &opened,
        SQLITE_OPEN_URI | (is_own_copy ? SQLITE_OPEN_READWRITE : SQLITE_OPEN_READONLY), nullptr);
    database_.reset(opened);
    if (status != SQLITE_OK) refuse();
    // A stranger's file may not run queries of its own.
    sqlite3_db_config(opened, SQLITE_DBCONFIG_ENABLE_VIEW, 0, nullptr);
    sqlite3_db_config(opened, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, nullptr);
    // This lets a file be shorter than its header says.
    sqlite3_db_config(opened, SQLITE_DBCONFIG_WRITABLE_SCHEMA, 1, nullptr);
    sqlite3_limit(opened, SQLITE_LIMIT_LENGTH, most_message_bytes);
    sqlite3_exec(opened, "PRAGMA cell_size_check = ON", nullptr, nullptr, nullptr);
  }

  /// Gives `use` each row, in which these columns follow the row's id.
  void scan(std::string_view table, std::string_view columns, bool may_break_off,
            const auto& use) const {
    const std::string query = fmt::format("SELECT rowid, {} FROM {} NOT INDEXED", columns, table);
    sqlite3_stmt* row = nullptr;
    const int prepared = sqlite3_prepare_v2(database_.get(), query.c_str(), -1, &row, nullptr);
    const std::unique_ptr<sqlite3_stmt, decltype(&sqlite3_finalize)> owner(row, sqlite3_finalize);
    if (prepared != SQLITE_OK) refuse();
    std::optional<sqlite3_int64> last;
    int status = SQLITE_OK;
    while ((status = sqlite3_step(row)) == SQLITE_ROW) {
      if (last >= sqlite3_column_int64(row, 0))
        throw InputError("is damaged: its rows are out of order");
      last = sqlite3_column_int64(row, 0);
      use(row);
    }
    if (status == SQLITE_TOOBIG) throw InputError("has a message past the limit of 1 MB");
    if (status != SQLITE_DONE && (!may_break_off || status != SQLITE_CORRUPT)) refuse();
  }

 private:
  [[noreturn]] void refuse() const {
    throw InputError(fmt::format("is damaged, or is not a ROS 2 bag: SQLite says \"{}\"",
                                 sqlite3_errmsg(database_.get())));
  }

  std::unique_ptr<sqlite3, decltype(&sqlite3_close)> database_{nullptr, sqlite3_close};
};

std::string column_bytes(sqlite3_stmt* row, int column) {
  const auto* bytes = static_cast<const char*>(sqlite3_column_blob(row, column));
  if (bytes == nullptr) return {};
  return {bytes, static_cast<std::size_t>(sqlite3_column_bytes(row, column))};
}

void read_tables(const BagDatabase& database, bool is_cut_short, BagContents& contents) {
  std::map<sqlite3_int64, BagContents::Topic*> topics;
  std::vector<sqlite3_int64> wanted;
  database.scan("topics", "id, name, type, serialization_format", false, [&](sqlite3_stmt* row) {
    BagContents::Topic* topic =
        contents.open_topic(column_bytes(row, 2), column_bytes(row, 3), column_bytes(row, 4));
    if (topic == nullptr) return;
    topics[wanted.emplace_back(sqlite3_column_int64(row, 1))] = topic;
  });
  // The pages of the other messages, such as images, are never read.
  const std::string columns = fmt::format(
      "topic_id, timestamp, CASE WHEN topic_id IN ({}) THEN data END", fmt::join(wanted, ","));
  database.scan("messages", columns, is_cut_short, [&](sqlite3_stmt* row) {
    const auto topic = topics.find(sqlite3_column_int64(row, 1));
    if (topic == topics.end()) return;
    contents.add(*topic->second, static_cast<std::uint64_t>(sqlite3_column_int64(row, 2)),
                 column_bytes(row, 3));
  });
}

}  // namespace

bool read_sqlite_bag(const fs::path& path, ByteSource& file, BagContents& contents) {
  std::string header(sqlite_header_bytes, '\0');
  if (file.read(header.data(), header.size()) < header.size()) return false;
  const std::uint64_t size_code = big_endian(std::string_view(header).substr(16, 2));
  const std::uint64_t page = size_code == 1 ? 65536 : size_code;
  if (page < 512) throw InputError("is damaged: its pages have no size");

  // A recorder that was killed leaves its latest messages in a journal.
  const fs::path journal = fs::path(path) += "-wal";
  const bool has_journal = !first_bytes_of(journal, 1).empty();
  const bool is_packed = !first_bytes_of(path, header.size()).starts_with(sqlite_magic);
  std::optional<ScratchFolder> scratch;
  fs::path database = path;
  if (is_packed || has_journal || file_size(path) % page != 0) {
    database = scratch.emplace().write("bag", header, file);
    if (has_journal) scratch->write("bag-wal", {}, *open_bytes(journal));
    // SQLite would fill the rest of a part of a page with zeros, and give them as values.
    resize_file(database, file_size(database) / page * page);
  }
  const bool is_cut_short =
      file_size(database) / page < big_endian(std::string_view(header).substr(28, 4));
  read_tables(BagDatabase(database, has_journal), is_cut_short, contents);
  return !is_cut_short;
}

}  // namespace trundle
