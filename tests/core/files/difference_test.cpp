#include "core/files/difference.h"

#include <fmt/format.h>

#include <cstdlib>

#include "tests/support/property.h"
#include "tests/support/support.h"

namespace trundle::test {
namespace {

TEST(Difference, HasTheHunksOfTheSystemsDiff) {
  const Folder folder;
  const std::string command = fmt::format("diff -u --label f --label f '{}' '{}' >'{}'",
                                          folder / "before", folder / "after", folder / "hunks");
  check_property(
      [&] {
        // No line repeats, so there is one shortest answer.
        std::string before = "first\nsecond\n";
        std::string after = before;
        for (int line = 0; line < 60; ++line) {
          const std::size_t fate = any_index(20);
          if (fate != 0) before += fmt::format("line {}\n", line);
          if (fate != 1) after += fmt::format("{} {}\n", fate == 2 ? "changed" : "line", line);
        }
        if (any_index(4) == 0) after.pop_back();
        folder.write("before", before);
        folder.write("after", after);
        RC_ASSERT((std::system(command.c_str()) == 0) == (before == after));
        RC_ASSERT(difference("f", before, after) == text_of(folder / "hunks"));
      },
      50);
}

TEST(Difference, NamesAnEmptySideByTheLineBeforeIt) {
  EXPECT_EQ(difference("f", "", "a\nb\n"), "--- f\n+++ f\n@@ -0,0 +1,2 @@\n+a\n+b\n");
  EXPECT_THAT(difference("my f", "", "a\n"), testing::StartsWith("--- my f\t\n+++ my f\t\n"));
}

}  // namespace
}  // namespace trundle::test
