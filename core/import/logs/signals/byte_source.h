#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

// Binary files are read as streams, so that memory does not grow with them.
namespace trundle {

/// Thrown when the bytes end in the middle of something.
struct CutShort {};

class ByteSource {
 public:
  virtual ~ByteSource() = default;

  /// Gives how many it read: fewer than `count` only at the end. Throws InputError.
  virtual std::size_t read(char* into, std::size_t count) = 0;
  /// Throws CutShort, as the next two do.
  virtual void skip(std::uint64_t count);
  /// The caller must have limited `count`.
  std::string take(std::size_t count);
  /// Little-endian, of at most 8 bytes.
  std::uint64_t integer(std::size_t bytes);
};

/// Little-endian.
std::uint64_t integer_from(std::string_view bytes);

/// Bytes that someone else owns.
class HeldBytes : public ByteSource {
 public:
  explicit HeldBytes(std::string_view bytes) : rest_(bytes) {}
  std::size_t read(char* into, std::size_t count) override;

 private:
  std::string_view rest_;
};

/// The next `count` bytes of another source.
class BytesWithin : public ByteSource {
 public:
  BytesWithin(ByteSource& whole, std::uint64_t count) : whole_(&whole), left_(count) {}
  std::size_t read(char* into, std::size_t count) override;
  void skip(std::uint64_t count) override;
  std::uint64_t left() const { return left_; }
  /// Whether a CutShort came from the other source, and not from asking too much of this one.
  bool is_cut_short() const { return is_cut_short_; }

 private:
  ByteSource* whole_;
  std::uint64_t left_;
  bool is_cut_short_ = false;
};

enum class Packing { none, zstd, lz4 };
/// As the first bytes of a file or a message show.
Packing packing_of(std::string_view first_bytes);
/// What `packed` holds. It ends early if `packed` does. Reading throws InputError if it is damaged,
/// or gives more than `most_bytes`.
std::unique_ptr<ByteSource> unpacked(ByteSource& packed, Packing packing, std::uint64_t most_bytes);

/// Throws InputError if it cannot be opened.
std::unique_ptr<ByteSource> open_bytes(const std::filesystem::path& path);
/// Empty if it cannot be read.
std::string first_bytes_of(const std::filesystem::path& path, std::size_t count);

}  // namespace trundle
