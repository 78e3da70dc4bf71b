// Reads from front to back and uses no index, since a recording that was cut short has none.

#include <fmt/format.h>
#include <zlib.h>

#include <map>

#include "core/import/logs/bags/storage.h"
#include "core/study/input_error.h"

namespace trundle {
namespace {

namespace mcap_record {
enum : std::uint64_t { footer = 2, schema = 3, channel = 4, message = 5, chunk = 6, data_end = 15 };
}  // namespace mcap_record

constexpr std::size_t longest_mcap_text = 1000;

class SummedBytes : public ByteSource {
 public:
  explicit SummedBytes(ByteSource& source) : source_(&source) {}

  std::size_t read(char* into, std::size_t count) override {
    const std::size_t got = source_->read(into, count);
    sum_ = crc32_z(sum_, reinterpret_cast<const Bytef*>(into), got);
    return got;
  }
  std::uint64_t sum() const { return sum_; }

 private:
  ByteSource* source_;
  uLong sum_ = 0;
};

[[noreturn]] void refuse_mcap(std::string_view fault) {
  throw InputError(fmt::format("is damaged: {}", fault));
}

std::string mcap_text(ByteSource& record) {
  const std::uint64_t length = record.integer(4);
  if (length > longest_mcap_text) refuse_mcap("a name is longer than the limit of 1,000 letters");
  return record.take(length);
}

/// Gives `read` the next `length` bytes, and passes over those that it leaves.
void read_within(ByteSource& source, std::uint64_t length, const auto& read) {
  BytesWithin part(source, length);
  try {
    read(part);
    part.skip(part.left());
  } catch (const CutShort&) {
    if (part.is_cut_short()) throw;
    refuse_mcap("a record holds less than it says");
  }
}

class McapReader {
 public:
  McapReader(std::uint64_t most_bytes, BagContents& contents)
      : most_bytes_(most_bytes), contents_(&contents) {}

  /// Throws CutShort.
  void read_file(ByteSource& file) {
    file.skip(mcap_magic.size());
    for (;;) {
      const std::uint64_t kind = file.integer(1);
      if (kind == 0) return pass_zeros(file);
      const std::uint64_t length = file.integer(8);
      if ((kind == mcap_record::data_end && length == 4) ||
          (kind == mcap_record::footer && length == 20))
        return;
      read_within(file, length, [&](BytesWithin& record) {
        kind == mcap_record::chunk ? read_chunk(record) : read_record(kind, record);
      });
    }
  }

 private:
  /// A power cut can leave zeros where the last bytes should be.
  [[noreturn]] static void pass_zeros(ByteSource& file) {
    std::string part(4096, '\0');
    while (const std::size_t got = file.read(part.data(), part.size())) {
      if (part.find_first_not_of('\0') < got) refuse_mcap("a record is of no known kind");
    }
    throw CutShort{};
  }

  void read_chunk(BytesWithin& record) {
    record.skip(16);  // its first and last times
    const std::uint64_t size = record.integer(8);
    const std::uint64_t sum = record.integer(4);
    const std::string method = mcap_text(record);
    if (record.integer(8) > record.left()) refuse_mcap("a chunk holds less than it says");
    if (size > most_bytes_ - unpacked_) {
      throw InputError(fmt::format("is damaged, or unpacks to more than the limit of {} MB",
                                   most_bytes_ >> 20U));
    }
    unpacked_ += size;
    Packing packing = Packing::none;
    if (!method.empty()) packing = method == "zstd" ? Packing::zstd : Packing::lz4;
    if (packing == Packing::lz4 && method != "lz4")
      throw InputError("has a chunk that is compressed with neither zstd nor lz4");

    const auto plain = unpacked(record, packing, most_bytes_);
    SummedBytes summed(*plain);
    BytesWithin records(sum == 0 ? *plain : summed, size);
    while (records.left() > 0) {
      const std::uint64_t kind = records.integer(1);
      const std::uint64_t length = records.integer(8);
      if (kind == 0 || length > records.left()) refuse_mcap("a chunk's records do not fill it");
      read_within(records, length, [&](BytesWithin& inner) { read_record(kind, inner); });
    }
    if (sum != 0 && summed.sum() != sum) refuse_mcap("a chunk does not match its checksum");
    // Reading on makes zstd and lz4 check their own sums.
    if (char extra = 0; packing != Packing::none && plain->read(&extra, 1) > 0)
      refuse_mcap("a chunk holds more than it says");
  }

  void read_record(std::uint64_t kind, BytesWithin& record) {
    if (kind == mcap_record::schema) {
      const std::uint64_t id = record.integer(2);
      types_[id] = mcap_text(record);
    } else if (kind == mcap_record::channel) {
      const std::uint64_t id = record.integer(2);
      const std::string& type = types_[record.integer(2)];
      const std::string topic = mcap_text(record);
      channels_[id] = contents_->open_topic(topic, type, mcap_text(record));
    } else if (kind == mcap_record::message) {
      const auto channel = channels_.find(record.integer(2));
      if (channel == channels_.end()) refuse_mcap("a message is of no topic");
      if (channel->second == nullptr) return;
      record.skip(4);  // its number
      const std::uint64_t arrival = record.integer(8);
      record.skip(8);  // when it was published
      if (record.left() > most_message_bytes)
        throw InputError("has a message past the limit of 1 MB", channel->second->signals->name);
      contents_->add(*channel->second, arrival, record.take(record.left()));
    }
  }

  std::uint64_t most_bytes_;
  std::uint64_t unpacked_ = 0;
  BagContents* contents_;
  std::map<std::uint64_t, std::string> types_;  // by schema
  std::map<std::uint64_t, BagContents::Topic*> channels_;
};

}  // namespace

bool read_mcap(ByteSource& file, std::uint64_t most_bytes, BagContents& contents) {
  try {
    McapReader(most_bytes, contents).read_file(file);
    return true;
  } catch (const CutShort&) {
    return false;
  }
}

}  // namespace trundle
