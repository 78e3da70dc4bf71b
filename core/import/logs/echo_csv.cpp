#include "core/import/logs/echo_csv.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/files/files.h"
#include "core/import/logs/bags/messages.h"
#include "core/import/logs/log_text.h"
#include "core/import/logs/signals/byte_source.h"

namespace trundle {
namespace {

constexpr std::size_t echo_header_cells = 3;  // seconds, nanoseconds and a frame
constexpr std::size_t fewest_echo_cells = 5;

bool is_word(std::string_view cell) { return !cell_number(cell); }

class EchoFields : public MessageFields {
 public:
  explicit EchoFields(std::span<const std::string_view> cells) : rest_(cells) {}

  double number(Number /*type*/) override {
    const auto written = cell_number(next());
    if (!written) throw CutShort{};
    return written->value;
  }
  std::string text() override { return std::string(next()); }
  /// A sequence of names comes first. Each later one is as long, or is one empty cell.
  std::size_t length() override {
    if (!names_) {
      names_ = static_cast<std::size_t>(std::ranges::find_if_not(rest_, is_word) - rest_.begin());
    } else if (rest_.empty() || rest_.front().empty()) {
      rest_ = rest_.subspan(rest_.empty() ? 0 : 1);
      return 0;
    }
    return *names_;
  }

 private:
  std::string_view next() {
    if (rest_.empty()) throw CutShort{};
    const std::string_view cell = rest_.front();
    rest_ = rest_.subspan(1);
    return cell;
  }

  std::span<const std::string_view> rest_;
  std::optional<std::size_t> names_;
};

const MessageType* echoed_type(std::span<const std::string_view> cells) {
  const auto is_count = [](std::string_view cell, std::size_t most_digits) {
    return !cell.empty() && cell.size() <= most_digits &&
           cell.find_first_not_of("0123456789") == std::string_view::npos;
  };
  if (cells.size() < fewest_echo_cells || !is_count(cells[0], 10) || !is_count(cells[1], 9) ||
      !(cells[2].empty() || is_word(cells[2])))
    return nullptr;
  const auto fields = cells.subspan(echo_header_cells);
  if (fields.size() == 86) return find_message_type("nav_msgs/msg/Odometry");
  if (is_word(fields[0])) return find_message_type("sensor_msgs/msg/JointState");
  if (fields.size() > 10 && (fields[10] == "True" || fields[10] == "False"))
    return find_message_type("sensor_msgs/msg/BatteryState");
  switch (fields.size()) {
    case 5:
      return find_message_type("ackermann_msgs/msg/AckermannDriveStamped");
    case 6:
      return find_message_type("geometry_msgs/msg/TwistStamped");
    case 7:
      return find_message_type("geometry_msgs/msg/PoseStamped");
    case 37:
      return find_message_type("sensor_msgs/msg/Imu");
    case 42:
      return find_message_type("geometry_msgs/msg/TwistWithCovarianceStamped");
    case 43:
      return find_message_type("geometry_msgs/msg/PoseWithCovarianceStamped");
    default:
      return nullptr;
  }
}

}  // namespace

bool is_echo_csv(std::span<const std::string> first_lines) {
  std::vector<std::string_view> cells;
  for (const std::string& line : first_lines) {
    split_cells(line, ',', cells);
    if (cells.size() < fewest_echo_cells) continue;
    if (echoed_type(cells) == nullptr) return false;
    if (cells[1].size() > 6) return true;  // nanoseconds, and not some count of a table's
  }
  return false;
}

SignalSet read_echo_csv(const std::filesystem::path& path) {
  SignalSet set;
  SignalGroup& topic = set.group('/' + path_text(path.stem()));
  const MessageType* type = nullptr;
  std::size_t left_out = 0;
  std::vector<std::string_view> cells;
  LineReader reader(path);
  while (const auto line = reader.next()) {
    split_cells(*line, ',', cells);
    if (cells.empty()) continue;
    if (type == nullptr) type = echoed_type(cells);
    try {
      if (type == nullptr || echoed_type(cells) != type) throw CutShort{};
      EchoFields fields(cells);
      read_message(*type, fields, std::nullopt, set, topic);
    } catch (const CutShort&) {
      ++left_out;
    }
  }
  if (type != nullptr) set.notes.push_back(fmt::format("it is read as {}.", type->name));
  if (left_out > 0)
    set.notes.push_back(
        fmt::format("lines that are not whole messages are left out: {}.", left_out));
  clear_unfilled_fields(topic);
  set.finish();
  return set;
}

}  // namespace trundle
