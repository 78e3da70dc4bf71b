#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/run/firmware/image.h"

struct Elf;

// These throw std::runtime_error, with a cause that reads on from the file's name.
namespace trundle::emulation {

/// The arguments are a file; or a sketch's main file, its board as the Arduino tools name it, its
/// clock in Hz, "lto" or "no-lto", and any folders of libraries.
Image read_image(const std::vector<std::string>& arguments);

Image read_hex(const std::string& text);
Image read_elf(std::string bytes);
/// Every number that has a fixed place in RAM and a type in the debugging information.
std::vector<Variable> typed_variables(Elf* elf);

struct Sketch {
  std::filesystem::path main_file;
  std::string board, clock;
  bool uses_lto = false;
  std::vector<std::string> libraries;
};
/// Gives the .elf file, which it puts in that folder.
std::filesystem::path compile(const Sketch& sketch, const std::filesystem::path& folder);

std::string bytes_of(const std::filesystem::path& file);

inline constexpr std::size_t largest_flash = std::size_t{256} << 10U;
/// An ELF file lays the AVR's memories end to end.
inline constexpr std::uint32_t ram_offset = 0x800000, eeprom_offset = 0x810000;

}  // namespace trundle::emulation
