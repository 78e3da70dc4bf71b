#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "core/import/urdf/collections.h"
#include "core/import/urdf/xml.h"
#include "core/study/input_error.h"
#include "core/study/names.h"

namespace trundle::urdf {
namespace {

Value split_text(const std::string& text, const Values& given) {
  Values parts;
  if (given.empty() || given[0].type == Value::Type::none) {
    for (std::string& word : words_of(text)) parts.push_back(Value::of_text(std::move(word)));
    return list_of(std::move(parts));
  }
  const std::string& mark = given[0].as_text();
  if (mark.empty()) throw InputError("text cannot be split at nothing");
  for (std::size_t from = 0; from <= text.size();) {
    const std::size_t to = std::min(text.find(mark, from), text.size());
    parts.push_back(Value::of_text(text.substr(from, to - from)));
    from = to + mark.size();
  }
  return list_of(std::move(parts));
}

Value joined_text(const std::string& between, const Value& parts) {
  Value whole;
  bool is_first = true;
  for (const Value& part : elements_of(parts)) {
    if (!std::exchange(is_first, false)) whole.text += between;
    whole.text += part.as_text();
    whole.within_length();
  }
  return whole;
}

Value stripped_text(std::string text, std::string_view method, const Values& given) {
  const std::string letters = given.empty() ? " \t\r\n" : given[0].as_text();
  if (method != "lstrip") text.erase(text.find_last_not_of(letters) + 1);
  if (method != "rstrip") text.erase(0, text.find_first_not_of(letters));
  return Value::of_text(std::move(text));
}

std::optional<Value> text_method(std::string text, std::string_view name, const Values& given) {
  if (name == "replace" && given.size() == 2)
    return joined_text(given[1].as_text(), split_text(text, {Value::of_text(given[0].as_text())}));
  if (given.size() > 1) return std::nullopt;
  if (name == "split") return split_text(text, given);
  if (name == "strip" || name == "lstrip" || name == "rstrip")
    return stripped_text(std::move(text), name, given);
  if (given.empty()) {
    if (name == "lower") return Value::of_text(lower_case(text));
    if (name != "upper") return std::nullopt;
    for (char& c : text) c = static_cast<char>(std::toupper(static_cast<unsigned char>(c)));
    return Value::of_text(std::move(text));
  }
  if (name == "join") return joined_text(text, given[0]);
  if (name == "startswith") return Value::of_truth(text.starts_with(given[0].as_text()));
  if (name == "endswith") return Value::of_truth(text.ends_with(given[0].as_text()));
  if (name != "find") return std::nullopt;
  const std::size_t at = text.find(given[0].as_text());
  if (at == std::string::npos) return Value::of_number(-1, true);
  return collection_function("len", {Value::of_text(text.substr(0, at))});
}

std::optional<Value> dictionary_method(const Items& items, std::string_view name,
                                       const Values& given) {
  if (name == "get" && (given.size() == 1 || given.size() == 2)) {
    if (const Value* entry = entry_of(items, given[0])) return *entry;
    return given.size() == 2 ? given[1] : Value::none();
  }
  if (!given.empty()) return std::nullopt;
  if (name == "keys") return list_of(items.keys);
  if (name == "values") return list_of(items.values);
  if (name != "items") return std::nullopt;
  return collection_function("zip", {list_of(items.keys), list_of(items.values)});
}

std::optional<Value> list_method(const Value& list, std::string_view name, const Values& given) {
  Values& all = list.items->values;
  if (name == "pop" && list.type == Value::Type::list && given.size() <= 1) {
    const Value index = given.empty() ? Value::of_number(-1, true) : given[0];
    Value item = item_of(list, index);
    all.erase((index.number < 0 ? all.end() : all.begin()) + index.as_index());
    return item;
  }
  if (given.size() != 1) return std::nullopt;
  const auto is_it = [&](const Value& each) { return are_equal(each, given[0]); };
  if (name == "count")
    return Value::of_number(static_cast<double>(std::ranges::count_if(all, is_it)), true);
  if (name != "index") return std::nullopt;
  const auto found = std::ranges::find_if(all, is_it);
  if (found == all.end()) throw InputError(cited(given[0].printed()) + " is not in the list");
  return Value::of_number(static_cast<double>(found - all.begin()), true);
}

/// `form` is what follows a "%", such as "s" or ".2f".
std::string in_form(std::string_view form, const Value& value) {
  if (form == "s") return value.printed();
  if (form == "d") return Value::of_number(std::trunc(value.as_number()), true).printed();
  if (form == "f") return fmt::format("{:f}", value.as_number());
  if (form.size() == 3 && form[0] == '.' && form[1] != '.' && form[2] == 'f')
    return fmt::format("{:.{}f}", value.as_number(), form[1] - '0');
  throw InputError(unsupported("the format " + cited("%" + std::string(form))));
}

}  // namespace

Value method_called(const Value& owner, std::string_view name, const Values& given) {
  std::optional<Value> result;
  if (owner.type == Value::Type::text) {
    result = text_method(owner.text, name, given);
  } else if (owner.type == Value::Type::dictionary) {
    result = dictionary_method(*owner.items, name, given);
  } else if (owner.items) {
    result = list_method(owner, name, given);
  }
  if (!result) throw InputError(unsupported(fmt::format("the method {}", cited(name))));
  return *result;
}

Value formatted(const std::string& pattern, const Value& given) {
  const Values all = given.type == Value::Type::tuple ? given.items->values : Values{given};
  Value result;
  std::size_t used = 0;
  for (std::size_t i = 0; i < pattern.size(); ++i) {
    if (pattern[i] != '%' || pattern[++i] == '%') {
      result.text += pattern[i];
      continue;
    }
    const std::size_t end = std::min(pattern.find_first_not_of(".0123456789", i), pattern.size());
    if (used == all.size()) throw InputError("the format has too few values");
    result.text += in_form(pattern.substr(i, end + 1 - i), all[used++]);
    result.within_length();
    i = end;
  }
  if (used < all.size()) throw InputError("the format has too many values");
  return result;
}

}  // namespace trundle::urdf
