#pragma once

#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "core/import/urdf/value.h"

namespace trundle::urdf {

/// Counts one level of nesting while it lives. Throws InputError past a depth that no real file
/// has.
class Nesting {
 public:
  explicit Nesting(int& depth);
  ~Nesting() { --*depth_; }
  Nesting(const Nesting&) = delete;
  Nesting& operator=(const Nesting&) = delete;

 private:
  int* depth_;
};

/// A call of xacro.fatal(). It is no InputError yet, so that nothing passes over it.
struct Halt : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// What an expression can reach. Only `spend` and `depth` must be set.
struct Surroundings {
  /// By a name, which has dots if it lies in a namespace.
  std::function<std::optional<Value>(const std::string& name)> property{};
  /// Those of xacro's functions that reach beyond the expression; nothing for any other name.
  std::function<std::optional<Value>(std::string_view name, const std::vector<Value>& given)>
      function{};
  /// Throws InputError once the work adds up to too much.
  std::function<void(std::size_t work)> spend{};
  int* depth = nullptr;
};

/// The inside of "${…}": arithmetic, comparisons, logic, lists and a fixed set of functions. It has
/// no way to run anything else. Throws InputError or Halt.
Value evaluate(std::string_view expression, const Surroundings& surroundings);

/// Whether a property may have that name.
bool is_identifier(std::string_view name);

}  // namespace trundle::urdf
