#pragma once

#include <lz4frame.h>
#include <zlib.h>
#include <zstd.h>

#include <bit>
#include <cstdint>
#include <string>
#include <string_view>

// MCAP records and ROS messages as bytes, for the tests and the benchmark.
namespace trundle::test {

inline std::string little_endian(std::uint64_t value, std::size_t bytes) {
  std::string text;
  for (std::size_t i = 0; i < bytes; ++i) text += static_cast<char>(value >> (8 * i));
  return text;
}

inline std::string double_bytes(double value) {
  return little_endian(std::bit_cast<std::uint64_t>(value), 8);
}

inline std::string counted_text(std::string_view text) {
  return little_endian(text.size(), 4).append(text);
}

/// `method` is "zstd", "lz4" or empty.
inline std::string packed_bytes(std::string_view plain, std::string_view method) {
  if (method.empty()) return std::string(plain);
  std::string bytes(plain.size() + plain.size() / 64 + 1024, '\0');
  bytes.resize(
      method == "zstd"
          ? ZSTD_compress(bytes.data(), bytes.size(), plain.data(), plain.size(), 1)
          : LZ4F_compressFrame(bytes.data(), bytes.size(), plain.data(), plain.size(), nullptr));
  return bytes;
}

inline std::string twist_fields(double speed, double yaw_rate) {
  return double_bytes(speed) + std::string(32, '\0') + double_bytes(yaw_rate);
}

inline std::string twist_message(double speed, double yaw_rate) {
  return little_endian(0x100, 4) + twist_fields(speed, yaw_rate);
}

/// `stamp` is in ns.
inline std::string odometry_message(std::uint64_t stamp, double speed, double yaw_rate) {
  constexpr std::uint64_t billion = 1'000'000'000;
  const std::string frame = counted_text(std::string("map") + '\0');
  return little_endian(0x100, 4) + little_endian(stamp / billion, 4) +
         little_endian(stamp % billion, 4) + frame + frame + std::string(344, '\0') +
         twist_fields(speed, yaw_rate) + std::string(288, '\0');
}

namespace mcap {

inline std::string record(int kind, const std::string& content) {
  return static_cast<char>(kind) + little_endian(content.size(), 8) + content;
}

inline std::string start() {
  return "\x89MCAP0\r\n" + record(1, counted_text("ros2") + counted_text("tests"));
}

inline std::string end() {
  return record(15, little_endian(0, 4)) + record(2, std::string(20, '\0')) + "\x89MCAP0\r\n";
}

inline std::string topic(std::uint64_t id, std::string_view name, std::string_view type) {
  return record(3, little_endian(id, 2) + counted_text(type) + counted_text("ros2msg") +
                       counted_text("")) +
         record(4, little_endian(id, 2) + little_endian(id, 2) + counted_text(name) +
                       counted_text("cdr") + little_endian(0, 4));
}

inline std::string message(std::uint64_t topic_id, std::uint64_t arrival,
                           const std::string& bytes) {
  return record(5, little_endian(topic_id, 2) + little_endian(0, 4) + little_endian(arrival, 8) +
                       little_endian(arrival, 8) + bytes);
}

inline std::string chunk(const std::string& records, std::string_view method) {
  const std::string bytes = packed_bytes(records, method);
  const uLong sum = crc32_z(0, reinterpret_cast<const Bytef*>(records.data()), records.size());
  return record(6, std::string(16, '\0') + little_endian(records.size(), 8) +
                       little_endian(sum, 4) + counted_text(method) +
                       little_endian(bytes.size(), 8) + bytes);
}

}  // namespace mcap
}  // namespace trundle::test
