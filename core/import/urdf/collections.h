#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/import/urdf/value.h"

// Python's lists, tuples and dictionaries, and text as a sequence. Each function throws InputError
// where Python would fail, and past a size that no real file has.
namespace trundle::urdf {

using Values = std::vector<Value>;

inline constexpr std::size_t heaviest_value = 100'000;

struct Items {
  Values values{};
  Values keys{};           ///< of a dictionary, in the order of its values
  bool is_dotted = false;  ///< as YAML's are, whose keys may be written `a.b`
  std::size_t weight = 0;  ///< the work of going through it, at about one for each value within
  int depth = 0;
};

Value collection(Value::Type type, Items items);
inline Value list_of(Values values) { return collection(Value::Type::list, {std::move(values)}); }

/// What a loop over it gives: its items, its keys or its letters.
Values elements_of(const Value& value);
bool are_equal(const Value& a, const Value& b);
bool contains(const Value& whole, const Value& part);

/// Null if the dictionary has no such key.
const Value* entry_of(const Items& dictionary, const Value& key);
void set_entry(Items& dictionary, const Value& key, Value value);

Value item_of(const Value& whole, const Value& index);
/// A bound that is None is left out.
Value slice_of(const Value& whole, const Value& from, const Value& to, const Value& step);

/// `+` or `*` of sequences. Nothing for other operands.
std::optional<Value> sequences_combined(std::string_view sign, const Value& a, const Value& b);
/// Such as len(), dict() and range(). Nothing for other functions.
std::optional<Value> collection_function(std::string_view name, const Values& given);
/// Such as split() and get().
Value method_called(const Value& owner, std::string_view name, const Values& given);
/// `pattern % given`, for %s, %d and %f.
Value formatted(const std::string& pattern, const Value& given);

/// As Python's repr() gives it.
std::string represented(const Value& value);

}  // namespace trundle::urdf
