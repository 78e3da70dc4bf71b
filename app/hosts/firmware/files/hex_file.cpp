#include <fmt/format.h>

#include <charconv>
#include <numeric>
#include <sstream>
#include <stdexcept>

#include "app/hosts/firmware/files/reading.h"

// simavr's own reader passes over a damaged line, and would run what is left.
namespace trundle::emulation {
namespace {

/// Its length, address, kind, data and checksum; or nothing if it is damaged.
std::vector<unsigned> record_of(std::string_view line) {
  constexpr std::size_t frame = 5;
  if (!line.starts_with(':') || line.size() % 2 == 0) return {};
  std::vector<unsigned> bytes(line.size() / 2);
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    const char* digits = &line[1 + 2 * i];
    if (std::from_chars(digits, digits + 2, bytes[i], 16).ptr != digits + 2) return {};
  }
  const bool is_whole = bytes.size() >= frame && bytes.size() == frame + bytes[0] &&
                        std::accumulate(bytes.begin(), bytes.end(), 0U) % 256 == 0;
  return is_whole ? bytes : std::vector<unsigned>();
}

}  // namespace

Image read_hex(const std::string& text) {
  enum Kind : unsigned { data, end, segment, linear = 4 };
  Image image;
  std::istringstream lines(text);
  std::size_t base = 0;
  std::size_t number = 0;
  for (std::string line; lines >> line;) {
    const auto record = record_of(line);
    ++number;
    if (record.empty()) throw std::runtime_error(fmt::format("is damaged in line {}", number));
    const unsigned kind = record[3];
    if (kind == end) return image;
    if ((kind == segment || kind == linear) && record[0] == 2)
      base = std::size_t{record[4] * 256 + record[5]} << (kind == segment ? 4U : 16U);
    if (kind != data) continue;
    const std::size_t address = base + std::size_t{record[1] * 256 + record[2]};
    if (address + record[0] > largest_flash)
      throw std::runtime_error(
          fmt::format("is no AVR firmware: line {} is for address {:#x}, beyond any AVR's flash",
                      number, address));
    image.flash.resize(std::max(image.flash.size(), address + record[0]), '\xff');
    for (std::size_t i = 0; i < record[0]; ++i)
      image.flash[address + i] = static_cast<char>(record[4 + i]);
  }
  throw std::runtime_error(fmt::format("is cut short after line {}", number));
}

}  // namespace trundle::emulation
