#pragma once

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <sstream>

namespace trundle::test {

/// Checks a RapidCheck property from a fixed seed, so that a failure repeats.
template <class Property>
void check_property(Property property, int cases = 100) {
  rc::detail::TestParams settings;
  settings.seed = 1;
  settings.maxSuccess = cases;
  const auto result = rc::detail::checkTestable(property, rc::detail::TestMetadata{}, settings);
  std::ostringstream message;
  rc::detail::printResultMessage(result, message);
  EXPECT_TRUE(result.template is<rc::detail::SuccessResult>()) << message.str();
}

/// Inside a property: a number from `low` to `high`.
inline double any_between(double low, double high) {
  constexpr int steps = 1'000'000;
  return low + (high - low) * *rc::gen::resize(100, rc::gen::inRange(0, steps + 1)) / steps;
}

/// Inside a property: an index below `size`.
inline std::size_t any_index(std::size_t size) {
  return *rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, size));
}

}  // namespace trundle::test
