#pragma once

#include <gtest/gtest.h>

#include <filesystem>

#include "core/run/plugin/child_process.h"

namespace trundle::test {

/// Ends the test as skipped. Unlike GTEST_SKIP, it works from any function that the test calls.
inline void skip_unless(bool is_possible, const char* why_not) {
  if (is_possible) return;
  [&] { GTEST_SKIP() << why_not; }();
  throw testing::AssertionException({testing::TestPartResult::kSkip, __FILE__, __LINE__, why_not});
}

inline void skip_without_emulator() {
  skip_unless(exists(host_program("trundle-firmware-host")), "Trundle was built without simavr");
}

}  // namespace trundle::test
