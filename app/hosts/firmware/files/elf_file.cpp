#include <cxxabi.h>
#include <gelf.h>

#include <algorithm>
#include <memory>
#include <stdexcept>

#include "app/hosts/firmware/files/reading.h"

namespace trundle::emulation {
namespace {

[[noreturn]] void refuse_damaged() { throw std::runtime_error("is a damaged ELF file"); }

void put(std::string& memory, std::size_t address, std::string_view bytes, char blank) {
  if (address + bytes.size() > largest_flash) refuse_damaged();
  memory.resize(std::max(memory.size(), address + bytes.size()), blank);
  memory.replace(address, bytes.size(), bytes);
}

/// "balance", for "_Z7balancev"; "last", for a function's static "last.1234".
std::string plain_name(const std::string& symbol) {
  std::string name = symbol.substr(0, symbol.find('.'));
  const std::unique_ptr<char, void (*)(void*)> demangled(
      name.starts_with("_Z") ? abi::__cxa_demangle(name.c_str(), nullptr, nullptr, nullptr)
                             : nullptr,
      std::free);
  if (demangled) name = demangled.get();
  if (const std::size_t local = name.find(")::"); local != std::string::npos)
    return name.substr(local + 3);
  return name.substr(0, name.find('('));
}

class ElfReader {
 public:
  ElfReader(Elf* elf, std::string_view bytes) : elf_(elf), bytes_(bytes) {}

  Image read() {
    std::size_t segments = 0;
    if (elf_getphdrnum(elf_, &segments) != 0) refuse_damaged();
    if (segments == 0) throw std::runtime_error("is no firmware: it has not been linked");
    for (std::size_t i = 0; i < segments; ++i) load_segment(static_cast<int>(i));
    image_.variables = typed_variables(elf_);
    for (Elf_Scn* each = nullptr; (each = elf_nextscn(elf_, each)) != nullptr;) read_section(each);
    // The debugging information lists the chip's registers too.
    const std::uint32_t ram_start = image_.chip == "atmega2560" ? 0x200 : 0x100;
    std::erase_if(image_.variables, [&](const Variable& each) { return each.address < ram_start; });
    std::ranges::sort(image_.functions, {}, &Function::address);
    std::ranges::stable_sort(image_.variables, {}, &Variable::name);
    for (Variable& variable : image_.variables) {
      for (std::size_t i = variable.size; i-- > 0;) {
        const std::size_t at = variable.address + i;
        variable.initial_bits = variable.initial_bits * 256U +
                                (at < ram_.size() ? static_cast<unsigned char>(ram_[at]) : 0U);
      }
    }
    return std::move(image_);
  }

 private:
  void load_segment(int index) {
    GElf_Phdr segment;
    if (gelf_getphdr(elf_, index, &segment) == nullptr) refuse_damaged();
    if (segment.p_type != PT_LOAD || segment.p_filesz == 0) return;
    if (segment.p_offset + segment.p_filesz > bytes_.size()) refuse_damaged();
    const std::string_view content = bytes_.substr(segment.p_offset, segment.p_filesz);
    if (segment.p_paddr < ram_offset) put(image_.flash, segment.p_paddr, content, '\xff');
    if (segment.p_paddr >> 16U == eeprom_offset >> 16U)
      put(image_.eeprom, segment.p_paddr - eeprom_offset, content, '\xff');
    if (segment.p_vaddr >> 16U == ram_offset >> 16U)
      put(ram_, segment.p_vaddr - ram_offset, content, '\0');
  }

  void read_section(Elf_Scn* section) {
    GElf_Shdr header;
    Elf_Data* data = elf_getdata(section, nullptr);
    if (gelf_getshdr(section, &header) == nullptr || data == nullptr || data->d_buf == nullptr)
      return;
    if (header.sh_type == SHT_NOTE) {
      const std::string_view note(static_cast<const char*>(data->d_buf), data->d_size);
      for (const std::string_view family : {"atmega", "attiny", "atxmega", "at90"}) {
        const std::size_t at = note.find(family);
        if (at != std::string_view::npos) image_.chip = note.substr(at, note.find('\0', at) - at);
      }
    }
    GElf_Sym symbol;
    for (int i = 0; header.sh_type == SHT_SYMTAB && gelf_getsym(data, i, &symbol) != nullptr; ++i) {
      if (const char* name = elf_strptr(elf_, header.sh_link, symbol.st_name))
        add_symbol(plain_name(name), symbol);
    }
  }

  void add_symbol(const std::string& name, const GElf_Sym& symbol) {
    const auto address = static_cast<std::uint32_t>(symbol.st_value);
    const auto size = static_cast<std::uint32_t>(symbol.st_size);
    if (size == 0 || address >= eeprom_offset) return;
    if (address < ram_offset) return image_.functions.push_back({name, address, size});
    // The USB port's state is a struct, of which the emulator needs only the place.
    const bool is_number = size == 1 || size == 2 || size == 4;
    if (name == "_usbLineInfo") image_.variables.push_back({name, address - ram_offset, 1});
    if (is_number &&
        std::ranges::count(image_.variables, address - ram_offset, &Variable::address) == 0)
      image_.variables.push_back({name, address - ram_offset, size});
  }

  Elf* elf_;
  std::string_view bytes_;
  Image image_;
  std::string ram_;  // as the program starts
};

}  // namespace

Image read_elf(std::string bytes) {
  elf_version(EV_CURRENT);
  const std::unique_ptr<Elf, int (*)(Elf*)> elf(elf_memory(bytes.data(), bytes.size()), elf_end);
  GElf_Ehdr header;
  if (!elf || gelf_getehdr(elf.get(), &header) == nullptr) refuse_damaged();
  if (header.e_machine != EM_AVR)
    throw std::runtime_error(
        "is not for an AVR; code for any other chip, such as an ESP32 or an STM32, comes in "
        "through the C interface");
  return ElfReader(elf.get(), bytes).read();
}

}  // namespace trundle::emulation
