#include "core/import/urdf/collections.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "core/import/urdf/xml.h"
#include "core/study/input_error.h"

namespace trundle::urdf {
namespace {

constexpr int deepest_value = 50;
constexpr std::size_t most_keys = 1000;

void check_weight(double weight) {
  if (weight > heaviest_value) throw InputError("a list or a dictionary grows past 100,000 values");
}

bool is_sequence(const Value& value) {
  return value.type == Value::Type::text || value.type == Value::Type::list ||
         value.type == Value::Type::tuple;
}

/// A sequence of the same type as `model`.
Value sequence_like(const Value& model, Values elements) {
  if (model.items) return collection(model.type, {std::move(elements)});
  std::string text;
  for (const Value& letter : elements) text += letter.text;
  return Value::of_text(std::move(text));
}

Value dictionary_of(const Value& source) {
  if (source.type == Value::Type::dictionary)
    return collection(source.type, {source.items->values, source.items->keys});
  Items items;
  for (const Value& entry : elements_of(source)) {
    const Values pair = elements_of(entry);
    if (pair.size() != 2) throw InputError("dict() needs pairs of a key and a value");
    set_entry(items, pair[0], pair[1]);
  }
  return collection(Value::Type::dictionary, std::move(items));
}

Value range_of(const Values& given) {
  const std::ptrdiff_t from = given.size() > 1 ? given[0].as_index() : 0;
  const std::ptrdiff_t to = given[given.size() > 1 ? 1 : 0].as_index();
  const std::ptrdiff_t step = given.size() > 2 ? given[2].as_index() : 1;
  if (step == 0) throw InputError("a step cannot be 0");
  check_weight(static_cast<double>(to - from) / static_cast<double>(step));
  Values numbers;
  for (std::ptrdiff_t i = from; step > 0 ? i < to : i > to; i += step)
    numbers.push_back(Value::of_number(static_cast<double>(i), true));
  return list_of(std::move(numbers));
}

Value zipped(const Values& first, const Values& second) {
  Values pairs;
  for (std::size_t i = 0; i < std::min(first.size(), second.size()); ++i)
    pairs.push_back(collection(Value::Type::tuple, {{first[i], second[i]}}));
  return list_of(std::move(pairs));
}

Value sorted_list(Values all) {
  const auto is_text = [](const Value& each) { return each.type == Value::Type::text; };
  if (std::ranges::all_of(all, is_text)) {
    std::ranges::stable_sort(all, {}, &Value::text);
  } else {
    std::ranges::stable_sort(all, [](const Value& a, const Value& b) {
      return std::is_lt(std::weak_order(a.as_number(), b.as_number()));
    });
  }
  return list_of(std::move(all));
}

std::optional<Value> function_of_elements(std::string_view name, const Value& only) {
  const auto all = [&] { return elements_of(only); };
  const auto count = [&] { return Value::of_number(static_cast<double>(all().size()), true); };
  if (name == "len") return count();
  if (name == "list") return list_of(all());
  if (name == "tuple") return collection(Value::Type::tuple, {all()});
  if (name == "dict") return dictionary_of(only);
  if (name == "sorted") return sorted_list(all());
  if (name == "reversed") {
    return slice_of(list_of(all()), Value::none(), Value::none(), Value::of_number(-1, true));
  }
  if (name == "enumerate") return zipped(elements_of(range_of({count()})), all());
  if (name == "all") return Value::of_truth(std::ranges::all_of(all(), &Value::is_true));
  if (name == "any") return Value::of_truth(std::ranges::any_of(all(), &Value::is_true));
  if (name != "sum" && name != "min" && name != "max") return std::nullopt;
  const Values terms = all();
  if (name == "sum") {
    return std::accumulate(terms.begin(), terms.end(), Value::of_number(0, true),
                           [](const Value& a, const Value& b) { return combined("+", a, b); });
  }
  if (terms.empty()) throw InputError(fmt::format("{}() needs at least one value", name));
  return name == "min" ? *std::ranges::min_element(terms, {}, &Value::as_number)
                       : *std::ranges::max_element(terms, {}, &Value::as_number);
}

}  // namespace

Value collection(Value::Type type, Items items) {
  items.weight = items.keys.size() * items.keys.size() / 64;  // keys are sought one by one
  for (const Values* part : {&items.keys, &items.values}) {
    for (const Value& each : *part) {
      items.weight += each.weight();
      if (each.items) items.depth = std::max(items.depth, each.items->depth + 1);
    }
  }
  check_weight(static_cast<double>(items.weight));
  if (items.depth > deepest_value) throw InputError("lists are nested over 50 deep");
  return {type, 0, {}, std::make_shared<Items>(std::move(items))};
}

Values elements_of(const Value& value) {
  if (value.type == Value::Type::dictionary) return value.items->keys;
  if (value.items) return value.items->values;
  if (value.type != Value::Type::text) throw InputError(cited(value.printed()) + " has no items");
  Values letters;
  for (const char byte : value.text) {
    const bool continues = (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
    if (!continues || letters.empty()) letters.emplace_back();
    letters.back().text += byte;
  }
  return letters;
}

bool are_equal(const Value& a, const Value& b) {
  if (a.is_number() && b.is_number()) return a.number == b.number;
  if (a.type != b.type) return false;
  if (!a.items) return a.text == b.text;
  if (a.type != Value::Type::dictionary)
    return std::ranges::equal(a.items->values, b.items->values, are_equal);
  for (std::size_t i = 0; i < a.items->keys.size(); ++i) {
    const Value* other = entry_of(*b.items, a.items->keys[i]);
    if (!other || !are_equal(a.items->values[i], *other)) return false;
  }
  return a.items->keys.size() == b.items->keys.size();
}

bool contains(const Value& whole, const Value& part) {
  if (whole.type == Value::Type::text && part.type == Value::Type::text)
    return whole.text.find(part.text) != std::string::npos;
  if (!whole.items) throw InputError("\"in\" needs a list, a dictionary, or text on both sides");
  if (whole.type == Value::Type::dictionary) return entry_of(*whole.items, part) != nullptr;
  return std::ranges::any_of(whole.items->values,
                             [&](const Value& each) { return are_equal(each, part); });
}

const Value* entry_of(const Items& dictionary, const Value& key) {
  for (std::size_t i = 0; i < dictionary.keys.size(); ++i) {
    if (are_equal(dictionary.keys[i], key)) return &dictionary.values[i];
  }
  return nullptr;
}

void set_entry(Items& dictionary, const Value& key, Value value) {
  if (key.items) throw InputError("a key must be text or a number");
  if (const Value* known = entry_of(dictionary, key)) {
    dictionary.values[static_cast<std::size_t>(known - dictionary.values.data())] =
        std::move(value);
    return;
  }
  if (dictionary.keys.size() == most_keys) throw InputError("a dictionary has over 1,000 keys");
  dictionary.keys.push_back(key);
  dictionary.values.push_back(std::move(value));
}

Value item_of(const Value& whole, const Value& index) {
  Value item;
  if (whole.type == Value::Type::dictionary) {
    const Value* entry = entry_of(*whole.items, index);
    if (!entry) throw InputError("the dictionary has no key " + cited(index.printed()));
    item = *entry;
  } else {
    const Values all = elements_of(whole);
    const std::ptrdiff_t at = index.as_index() + (index.number < 0 ? std::ssize(all) : 0);
    if (at < 0 || at >= std::ssize(all))
      throw InputError(fmt::format("there is no item {} among {}", index.printed(), all.size()));
    item = all[static_cast<std::size_t>(at)];
  }
  // Xacro hands out a copy of each part of a YAML file, so pop() leaves the whole as it was.
  if (item.items && whole.items->is_dotted) {
    item.items = std::make_shared<Items>(*item.items);
    item.items->is_dotted = true;
  }
  return item;
}

Value slice_of(const Value& whole, const Value& from, const Value& to, const Value& step) {
  if (!is_sequence(whole)) throw InputError("only a list or text has slices");
  const Values all = elements_of(whole);
  const std::ptrdiff_t stride = step.type == Value::Type::none ? 1 : step.as_index();
  if (stride == 0) throw InputError("a step cannot be 0");
  const std::ptrdiff_t low = stride > 0 ? 0 : -1;
  const std::ptrdiff_t high = low + std::ssize(all);
  const auto bound = [&](const Value& given, bool is_usually_low) {
    if (given.type == Value::Type::none) return is_usually_low ? low : high;
    return std::clamp(given.as_index() + (given.number < 0 ? std::ssize(all) : 0), low, high);
  };
  const std::ptrdiff_t end = bound(to, stride < 0);
  Values part;
  for (std::ptrdiff_t i = bound(from, stride > 0); stride > 0 ? i < end : i > end; i += stride)
    part.push_back(all[static_cast<std::size_t>(i)]);
  return sequence_like(whole, std::move(part));
}

std::optional<Value> sequences_combined(std::string_view sign, const Value& a, const Value& b) {
  if (sign == "*" && a.is_number() && is_sequence(b)) return sequences_combined(sign, b, a);
  if (!is_sequence(a)) return std::nullopt;
  Values all;
  const auto append = [&](const Values& more) { all.insert(all.end(), more.begin(), more.end()); };
  if (sign == "+" && a.type == b.type) {
    if (!a.items) return Value::of_text(a.text + b.text).within_length();
    append(a.items->values);
    append(b.items->values);
  } else if (sign == "*") {
    const Values once = elements_of(a);
    check_weight(static_cast<double>(b.as_index()) * static_cast<double>(once.size() + 1));
    if (a.items) check_weight(b.number * static_cast<double>(a.weight()));
    for (std::ptrdiff_t i = 0; i < b.as_index(); ++i) append(once);
  } else {
    return std::nullopt;
  }
  return sequence_like(a, std::move(all)).within_length();
}

std::optional<Value> collection_function(std::string_view name, const Values& given) {
  if (given.empty()) {
    if (name == "dict") return collection(Value::Type::dictionary, {});
    return name == "list" ? std::optional(list_of({})) : std::nullopt;
  }
  if (name == "range" && given.size() <= 3) return range_of(given);
  if (name == "zip" && given.size() == 2)
    return zipped(elements_of(given[0]), elements_of(given[1]));
  return given.size() == 1 ? function_of_elements(name, given[0]) : std::nullopt;
}

std::string represented(const Value& value) {
  if (value.type == Value::Type::text) {
    const bool takes_double =
        value.text.find('\'') != std::string::npos && value.text.find('"') == std::string::npos;
    return fmt::format("{0}{1}{0}", takes_double ? '"' : '\'', value.text);
  }
  if (!value.items) return value.printed();
  const Items& items = *value.items;
  std::string text;
  for (std::size_t i = 0; i < items.values.size(); ++i) {
    if (i > 0) text += ", ";
    if (!items.keys.empty()) text += represented(items.keys[i]) + ": ";
    text += represented(items.values[i]);
    if (text.size() > longest_text) throw InputError("the text grows too long");
  }
  if (value.type == Value::Type::tuple) return "(" + text + (items.values.size() == 1 ? ",)" : ")");
  return value.type == Value::Type::list ? "[" + text + "]" : "{" + text + "}";
}

}  // namespace trundle::urdf
