#include "core/study/units.h"

#include <numbers>

#include "tests/support/property.h"
#include "tests/support/support.h"

namespace trundle::test {
namespace {

using testing::HasSubstr;

TEST(Units, ReadAsPeopleWriteThem) {
  EXPECT_EQ(parse_quantity("140 mm", Dimension::length).si, 0.14);
  EXPECT_EQ(parse_quantity("0,14", Dimension::length).si, 0.14);
  EXPECT_EQ(parse_quantity("−3kg", Dimension::mass).si, -3);
  EXPECT_DOUBLE_EQ(parse_quantity("180°", Dimension::angle).si, std::numbers::pi);
  EXPECT_DOUBLE_EQ(parse_quantity("60 RPM", Dimension::turn_rate).si, 2 * std::numbers::pi);
  EXPECT_DOUBLE_EQ(parse_quantity("2 m/s^2", Dimension::acceleration).si, 2);
  EXPECT_DOUBLE_EQ(parse_quantity("14 kgf*cm", Dimension::torque).si, 1.372931);
}

TEST(Units, RefuseWhatIsNotAQuantityOfTheRightKind) {
  EXPECT_THAT(error_of([] { parse_quantity("3 m", Dimension::mass); }), HasSubstr("wrong unit"));
  EXPECT_THAT(error_of([] { parse_quantity("3 stone", Dimension::mass); }), HasSubstr("kg"));
  for (const char* text : {"", "nan", "inf", "1e999", "1.2.3", "kg"}) {
    EXPECT_THAT(error_of([&] { parse_quantity(text, Dimension::mass); }), HasSubstr("not a finite"))
        << text;
  }
}

TEST(Units, ExactTextReadsBackAsTheSameNumber) {
  check_property([](double value) { RC_ASSERT(*parse_number(format_exact(value)) == value); });
}

}  // namespace

}  // namespace trundle::test
