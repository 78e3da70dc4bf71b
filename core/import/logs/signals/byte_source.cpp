#include "core/import/logs/signals/byte_source.h"

#include <fmt/format.h>
#include <lz4frame.h>
#include <zstd.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <new>
#include <vector>

#include "core/study/input_error.h"

namespace trundle {
namespace {

constexpr std::size_t bytes_at_once = std::size_t{1} << 16U;

class FileBytes : public ByteSource {
 public:
  explicit FileBytes(const std::filesystem::path& path) {
    std::error_code failure;
    left_ = file_size(path, failure);
    if (!failure) file_.open(path, std::ios::binary);
    if (!file_.is_open()) throw InputError("cannot be read; is it there?");
  }

  std::size_t read(char* into, std::size_t count) override {
    file_.read(into, static_cast<std::streamsize>(std::min<std::uint64_t>(count, left_)));
    const auto got = static_cast<std::size_t>(file_.gcount());
    left_ -= got;
    return got;
  }

  void skip(std::uint64_t count) override {
    if (count > left_) throw CutShort{};
    if (count < bytes_at_once) return ByteSource::skip(count);  // a seek empties the buffer
    file_.seekg(static_cast<std::streamoff>(count), std::ios::cur);
    left_ -= count;
  }

 private:
  std::ifstream file_;
  std::uint64_t left_ = 0;
};

class UnpackedBytes : public ByteSource {
 public:
  UnpackedBytes(ByteSource& packed, Packing packing, std::uint64_t most_bytes)
      : packed_(&packed), most_bytes_(most_bytes) {
    if (packing == Packing::zstd) {
      zstd_.reset(ZSTD_createDCtx());
    } else {
      LZ4F_dctx* context = nullptr;
      LZ4F_createDecompressionContext(&context, LZ4F_VERSION);
      lz4_.reset(context);
    }
    if (!zstd_ && !lz4_) throw std::bad_alloc();
  }

  std::size_t read(char* into, std::size_t count) override {
    std::size_t got = 0;
    while (got < count) {
      const std::size_t made = unpack(into + got, count - got);
      got += made;
      if (made > 0 || !waiting_.empty()) continue;
      waiting_ = {input_.data(), packed_->read(input_.data(), input_.size())};
      if (waiting_.empty()) break;
    }
    given_ += got;
    if (given_ > most_bytes_) {
      throw InputError(fmt::format("unpacks to more than the limit of {} MB", most_bytes_ >> 20U));
    }
    return got;
  }

 private:
  std::size_t unpack(char* into, std::size_t room) {
    std::size_t used = waiting_.size();
    const char* fault = nullptr;
    if (zstd_) {
      ZSTD_inBuffer in{waiting_.data(), used, 0};
      ZSTD_outBuffer out{into, room, 0};
      const std::size_t status = ZSTD_decompressStream(zstd_.get(), &out, &in);
      if (ZSTD_isError(status) != 0) fault = ZSTD_getErrorName(status);
      used = in.pos;
      room = out.pos;
    } else {
      const std::size_t status =
          LZ4F_decompress(lz4_.get(), into, &room, waiting_.data(), &used, nullptr);
      if (LZ4F_isError(status) != 0) fault = LZ4F_getErrorName(status);
    }
    if (fault != nullptr)
      throw InputError(fmt::format("is damaged: {} says \"{}\"", zstd_ ? "zstd" : "lz4", fault));
    waiting_.remove_prefix(used);
    return room;
  }

  ByteSource* packed_;
  std::uint64_t most_bytes_;
  std::uint64_t given_ = 0;
  std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> zstd_{nullptr, ZSTD_freeDCtx};
  std::unique_ptr<LZ4F_dctx, decltype(&LZ4F_freeDecompressionContext)> lz4_{
      nullptr, LZ4F_freeDecompressionContext};
  std::vector<char> input_ = std::vector<char>(bytes_at_once);
  std::string_view waiting_ =
      std::string_view(input_.data(), input_.size()).substr(0, 0);  // lz4 takes no null
};

}  // namespace

void ByteSource::skip(std::uint64_t count) {
  std::array<char, bytes_at_once> unwanted;
  while (count > 0) {
    const std::size_t part = std::min<std::uint64_t>(count, unwanted.size());
    if (read(unwanted.data(), part) < part) throw CutShort{};
    count -= part;
  }
}

std::string ByteSource::take(std::size_t count) {
  std::string bytes(count, '\0');
  if (read(bytes.data(), count) < count) throw CutShort{};
  return bytes;
}

std::uint64_t ByteSource::integer(std::size_t bytes) { return integer_from(take(bytes)); }

std::uint64_t integer_from(std::string_view bytes) {
  std::uint64_t value = 0;
  for (std::size_t i = bytes.size(); i-- > 0;)
    value = value << 8U | static_cast<unsigned char>(bytes[i]);
  return value;
}

std::size_t HeldBytes::read(char* into, std::size_t count) {
  const std::size_t got = rest_.copy(into, count);
  rest_.remove_prefix(got);
  return got;
}

std::size_t BytesWithin::read(char* into, std::size_t count) {
  const std::size_t asked = std::min<std::uint64_t>(count, left_);
  const std::size_t got = whole_->read(into, asked);
  left_ -= got;
  is_cut_short_ = is_cut_short_ || got < asked;
  return got;
}

void BytesWithin::skip(std::uint64_t count) {
  if (count > left_) throw CutShort{};
  try {
    whole_->skip(count);
  } catch (const CutShort&) {
    is_cut_short_ = true;
    throw;
  }
  left_ -= count;
}

Packing packing_of(std::string_view first_bytes) {
  if (first_bytes.starts_with("\x28\xb5\x2f\xfd")) return Packing::zstd;
  return first_bytes.starts_with("\x04\x22\x4d\x18") ? Packing::lz4 : Packing::none;
}

std::unique_ptr<ByteSource> unpacked(ByteSource& packed, Packing packing,
                                     std::uint64_t most_bytes) {
  if (packing == Packing::none) return std::make_unique<BytesWithin>(packed, UINT64_MAX);
  return std::make_unique<UnpackedBytes>(packed, packing, most_bytes);
}

std::unique_ptr<ByteSource> open_bytes(const std::filesystem::path& path) {
  return std::make_unique<FileBytes>(path);
}

std::string first_bytes_of(const std::filesystem::path& path, std::size_t count) {
  std::error_code absent;
  if (!is_regular_file(path, absent)) return {};
  std::ifstream file(path, std::ios::binary);
  std::string bytes(count, '\0');
  file.read(bytes.data(), static_cast<std::streamsize>(count));
  bytes.resize(static_cast<std::size_t>(file.gcount()));
  return bytes;
}

}  // namespace trundle
