#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/import/logs/log_table.h"

// The roles of columns that are named for a topic and a field, such as
// "/odom/twist/twist/linear/x". The field shows the message's type.
namespace trundle {

struct TopicColumn {
  std::size_t role = 0;
  std::size_t column = 0;
  std::string topic;
  std::string unit;
  int rank = 0;  ///< the least is the likeliest
};

/// Each column that a role might be read from, the likeliest first.
std::vector<TopicColumn> topic_columns(const LogLayout& layout);

/// The command of a measured speed, or the measurement of a commanded one; else `role::count`.
std::size_t counterpart(std::size_t which);

/// The part of a heading that may be a role's name: "left_pwm" of "/robot/left_pwm/data".
std::string_view telling_part(std::string_view heading);

}  // namespace trundle
