#include "core/import/logs/bags/messages.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <vector>

#include "core/import/logs/signals/byte_source.h"

namespace trundle {

/// Takes a message's fields into the latest row of its topic.
class MessageReading {
 public:
  using Number = MessageFields::Number;

  MessageReading(MessageFields& fields, SignalSet& set, SignalGroup& topic)
      : fields_(&fields), set_(&set), topic_(&topic) {}

  MessageFields& fields() const { return *fields_; }
  void put(const std::string& field, double value, std::string_view unit) {
    set_->set(*topic_, field, value, unit);
  }
  void keep(const std::string& field, std::string_view unit, Number type = Number::float64) {
    put(field, fields_->number(type), unit);
  }
  void pass(int count, Number type = Number::float64) {
    while (count-- > 0) fields_->number(type);
  }

 private:
  MessageFields* fields_;
  SignalSet* set_;
  SignalGroup* topic_;
};

namespace {

using enum MessageFields::Number;

constexpr int pose_covariances = 36;
constexpr std::size_t most_sequence_items = 1000;

struct Attitude {
  double pitch = std::numeric_limits<double>::quiet_NaN();
  double yaw = std::numeric_limits<double>::quiet_NaN();
};

Attitude read_quaternion(MessageFields& fields) {
  const double x = fields.number();
  const double y = fields.number();
  const double z = fields.number();
  const double w = fields.number();
  const double norm = x * x + y * y + z * z + w * w;
  if (!(norm > 0.25)) return {};  // never filled in
  return {std::asin(std::clamp(2 * (w * y - z * x) / norm, -1.0, 1.0)),
          std::atan2(2 * (w * z + x * y), norm - 2 * (y * y + z * z))};
}

void read_twist(MessageReading& message, const std::string& at) {
  message.keep(at + "/linear/x", "m/s");
  message.keep(at + "/linear/y", "m/s");
  message.pass(3);
  message.keep(at + "/angular/z", "rad/s");
}

void read_pose(MessageReading& message, const std::string& at) {
  message.keep(at + "/position/x", "m");
  message.keep(at + "/position/y", "m");
  message.pass(1);
  message.put(at + "/orientation/yaw", read_quaternion(message.fields()).yaw, "rad");
}

void read_odometry(MessageReading& message) {
  message.fields().text();  // the child's frame
  read_pose(message, "/pose/pose");
  message.pass(pose_covariances);
  read_twist(message, "/twist/twist");
}

void read_imu(MessageReading& message) {
  const Attitude attitude = read_quaternion(message.fields());
  // A first covariance of -1 says that the sensor does not measure this.
  if (message.fields().number() != -1) message.put("/orientation/pitch", attitude.pitch, "rad");
  message.pass(8 + 1);
  const double pitch_rate = message.fields().number();
  const double yaw_rate = message.fields().number();
  if (message.fields().number() == -1) return;
  message.put("/angular_velocity/y", pitch_rate, "rad/s");
  message.put("/angular_velocity/z", yaw_rate, "rad/s");
}

std::size_t checked_length(MessageFields& fields) {
  const std::size_t length = fields.length();
  if (length > most_sequence_items) throw CutShort{};
  return length;
}

void read_joints(MessageReading& message) {
  std::vector<std::string> names(checked_length(message.fields()));
  for (std::string& name : names) name = '/' + message.fields().text();
  for (const auto& [field, unit] :
       {std::pair{"/position", "rad"}, {"/velocity", "rad/s"}, {"/effort", "N·m"}}) {
    const std::size_t length = checked_length(message.fields());
    for (std::size_t i = 0; i < length; ++i) {
      const double value = message.fields().number();
      if (i < names.size()) message.put(names[i] + field, value, unit);
    }
  }
}

void read_battery(MessageReading& message) {
  message.keep("/voltage", "V", float32);
  message.pass(1, float32);
  message.keep("/current", "A", float32);
}

void read_ackermann(MessageReading& message, const std::string& at) {
  message.keep(at + "/steering_angle", "rad", float32);
  message.pass(1, float32);
  message.keep(at + "/speed", "m/s", float32);
}

template <MessageFields::Number type>
void read_datum(MessageReading& message) {
  message.keep("/data", "", type);
}

// clang-format off
constexpr auto message_types = std::to_array<MessageType>({
    {"geometry_msgs/msg/Twist", false, [](MessageReading& m) { read_twist(m, ""); }},
    {"geometry_msgs/msg/TwistStamped", true, [](MessageReading& m) { read_twist(m, "/twist"); }},
    {"geometry_msgs/msg/TwistWithCovarianceStamped", true, [](MessageReading& m) { read_twist(m, "/twist/twist"); }},
    {"geometry_msgs/msg/PoseStamped", true, [](MessageReading& m) { read_pose(m, "/pose"); }},
    {"geometry_msgs/msg/PoseWithCovarianceStamped", true, [](MessageReading& m) { read_pose(m, "/pose/pose"); }},
    {"nav_msgs/msg/Odometry", true, read_odometry},
    {"sensor_msgs/msg/Imu", true, read_imu},
    {"sensor_msgs/msg/JointState", true, read_joints},
    {"sensor_msgs/msg/BatteryState", true, read_battery},
    {"ackermann_msgs/msg/AckermannDrive", false, [](MessageReading& m) { read_ackermann(m, ""); }},
    {"ackermann_msgs/msg/AckermannDriveStamped", true, [](MessageReading& m) { read_ackermann(m, "/drive"); }},
    {"std_msgs/msg/Float64", false, read_datum<float64>},
    {"std_msgs/msg/Float32", false, read_datum<float32>},
    {"std_msgs/msg/Int64", false, read_datum<int64>},
    {"std_msgs/msg/Int32", false, read_datum<int32>},
    {"std_msgs/msg/Int16", false, read_datum<int16>},
});
// clang-format on

}  // namespace

const MessageType* find_message_type(std::string_view name) {
  const auto* found = std::ranges::find(message_types, name, &MessageType::name);
  return found == message_types.end() ? nullptr : found;
}

double read_message(const MessageType& type, MessageFields& fields, std::optional<double> arrival,
                    SignalSet& set, SignalGroup& topic) {
  double stamp = std::numeric_limits<double>::quiet_NaN();
  if (type.has_header) {
    stamp = fields.number(int32);
    stamp += 1e-9 * fields.number(int32);
    fields.text();  // its frame
  }
  if (!arrival && !std::isfinite(stamp)) throw CutShort{};
  set.add_row(topic, arrival.value_or(stamp));
  MessageReading message(fields, set, topic);
  type.read(message);
  return stamp;
}

void clear_unfilled_fields(SignalGroup& topic) {
  constexpr std::array<std::string_view, 9> optional_fields{
      "/linear/y",   "/position", "/velocity",           "/effort", "/position/x",
      "/position/y", "/pitch",    "/angular_velocity/y", "/voltage"};
  const auto is_silent = [](const LoggedSignal& signal) {
    return std::ranges::none_of(signal.values, [](double value) { return std::abs(value) > 0; });
  };
  // A run along one axis has a true zero on the other.
  const bool has_place = std::ranges::any_of(topic.fields, [&](const LoggedSignal& signal) {
    return signal.unit == "m" && !is_silent(signal);
  });
  for (LoggedSignal& signal : topic.fields) {
    const auto is_it = [&](std::string_view field) { return signal.name.ends_with(field); };
    if (std::ranges::any_of(optional_fields, is_it) && is_silent(signal) &&
        !(has_place && signal.unit == "m"))
      std::ranges::fill(signal.values, std::numeric_limits<double>::quiet_NaN());
  }
}

}  // namespace trundle
