#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "core/import/logs/signals/signal_set.h"

// The ROS messages that say how a robot moves. Their signals are named as PlotJuggler names them.
namespace trundle {

/// One message's fields in their order, however they are written. Throws CutShort at their end.
class MessageFields {
 public:
  enum class Number { int16, int32, int64, float32, float64 };

  virtual ~MessageFields() = default;
  virtual double number(Number type = Number::float64) = 0;
  virtual std::string text() = 0;
  /// Of the sequence that comes next.
  virtual std::size_t length() = 0;
};

class MessageReading;

struct MessageType {
  std::string_view name;  ///< such as "geometry_msgs/msg/Twist"
  bool has_header = false;
  void (*read)(MessageReading&) = nullptr;
};

/// Null if Trundle has no use for it.
const MessageType* find_message_type(std::string_view name);

/// Adds a row to `topic` at `arrival`, or at the header's stamp if there is none. Gives that stamp,
/// or NaN. Throws CutShort.
double read_message(const MessageType& type, MessageFields& fields, std::optional<double> arrival,
                    SignalSet& set, SignalGroup& topic);

/// Empties the signals that publishers fill with zeros when they have nothing to say.
void clear_unfilled_fields(SignalGroup& topic);

}  // namespace trundle
