#include <dwarf.h>
#include <elfutils/libdw.h>
#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include "app/hosts/firmware/files/reading.h"

namespace trundle::emulation {
namespace {

constexpr std::size_t most_variables = 4000;
constexpr Dwarf_Word most_elements = 16;  // of an array
constexpr int deepest = 8;

std::optional<Dwarf_Word> number_of(Dwarf_Die& entry, unsigned name) {
  Dwarf_Attribute attribute;
  Dwarf_Word number = 0;
  if (dwarf_formudata(dwarf_attr_integrate(&entry, name, &attribute), &number) != 0)
    return std::nullopt;
  return number;
}

/// The operand of a location that is nothing but `operation`.
std::optional<Dwarf_Word> place_of(Dwarf_Die& entry, unsigned name, unsigned operation) {
  Dwarf_Attribute attribute;
  Dwarf_Op* steps = nullptr;
  std::size_t count = 0;
  if (dwarf_getlocation(dwarf_attr(&entry, name, &attribute), &steps, &count) != 0 || count != 1 ||
      steps->atom != operation)
    return std::nullopt;
  return steps->number;
}

/// Without typedefs and qualifiers.
std::optional<Dwarf_Die> type_of(Dwarf_Die& entry) {
  Dwarf_Attribute attribute;
  Dwarf_Die type;
  if (dwarf_formref_die(dwarf_attr_integrate(&entry, DW_AT_type, &attribute), &type) == nullptr ||
      dwarf_peel_type(&type, &type) != 0)
    return std::nullopt;
  return type;
}

std::vector<Dwarf_Die> children_of(Dwarf_Die& parent) {
  std::vector<Dwarf_Die> all;
  Dwarf_Die child;
  for (int fault = dwarf_child(&parent, &child); fault == 0;
       fault = dwarf_siblingof(&child, &child))
    all.push_back(child);
  return all;
}

std::optional<VariableType> number_type(Dwarf_Die& type) {
  using enum VariableType;
  const auto encoding = number_of(type, DW_AT_encoding).value_or(DW_ATE_unsigned);
  const bool is_signed = encoding == DW_ATE_signed || encoding == DW_ATE_signed_char;
  switch (dwarf_bytesize(&type)) {
    case 1:
      return is_signed ? int8 : uint8;
    case 2:
      return is_signed ? int16 : uint16;
    case 4:
      if (encoding == DW_ATE_float) return float32;
      return is_signed ? int32 : uint32;
    default:
      return std::nullopt;
  }
}

class VariableCollector {
 public:
  void search(Dwarf_Die& scope, int depth) {
    for (Dwarf_Die& entry : children_of(scope)) {
      const char* name = dwarf_diename(&entry);
      if (dwarf_tag(&entry) != DW_TAG_variable) {
        if (depth < deepest) search(entry, depth + 1);
      } else if (const auto address = place_of(entry, DW_AT_location, DW_OP_addr)) {
        // One that the linker has dropped is left at zero.
        if (name != nullptr && *address > ram_offset && *address < eeprom_offset)
          add(name, *address - ram_offset, entry, 0);
      }
    }
  }

  std::vector<Variable> all;

 private:
  /// `owner` is what has the type.
  void add(const std::string& name, Dwarf_Word address, Dwarf_Die& owner, int depth) {
    auto type = type_of(owner);
    if (!type || depth > deepest || all.size() >= most_variables) return;
    const int tag = dwarf_tag(&*type);
    if (tag == DW_TAG_array_type) return add_elements(name, address, *type, depth);
    if (tag == DW_TAG_structure_type || tag == DW_TAG_class_type)
      return add_members(name, address, *type, depth);
    const auto number = number_type(*type);
    if (!number || (tag != DW_TAG_base_type && tag != DW_TAG_enumeration_type)) return;
    if (std::ranges::count(all, address, &Variable::address) == 0)
      all.push_back({name, static_cast<std::uint32_t>(address), size_of(*number), number});
  }

  void add_members(const std::string& name, Dwarf_Word address, Dwarf_Die& type, int depth) {
    for (Dwarf_Die& member : children_of(type)) {
      const auto offset = place_of(member, DW_AT_data_member_location, DW_OP_plus_uconst);
      if (!offset || dwarf_hasattr(&member, DW_AT_bit_size) != 0) continue;
      const char* own = dwarf_diename(&member);  // a base class has none
      add(own == nullptr ? name : fmt::format("{}.{}", name, own), address + *offset, member,
          depth + 1);
    }
  }

  void add_elements(const std::string& name, Dwarf_Word address, Dwarf_Die& type, int depth) {
    auto element = type_of(type);
    Dwarf_Word whole = 0;
    Dwarf_Word each = 0;
    if (!element || dwarf_aggregate_size(&type, &whole) != 0 ||
        dwarf_aggregate_size(&*element, &each) != 0 || each == 0 || whole / each > most_elements)
      return;
    for (Dwarf_Word i = 0; i < whole / each; ++i)
      add(fmt::format("{}[{}]", name, i), address + i * each, type, depth + 1);
  }
};

}  // namespace

std::vector<Variable> typed_variables(Elf* elf) {
  const std::unique_ptr<Dwarf, int (*)(Dwarf*)> dwarf(dwarf_begin_elf(elf, DWARF_C_READ, nullptr),
                                                      dwarf_end);
  VariableCollector collector;
  Dwarf_CU* unit = nullptr;
  Dwarf_Die root;
  while (dwarf && dwarf_get_units(dwarf.get(), unit, &unit, nullptr, nullptr, &root, nullptr) == 0)
    collector.search(root, 0);
  return std::move(collector.all);
}

}  // namespace trundle::emulation
