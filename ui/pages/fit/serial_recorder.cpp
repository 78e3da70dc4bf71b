#include "ui/pages/fit/serial_recorder.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/study/input_error.h"
#include "ui/widgets/text.h"

namespace trundle::ui {
namespace {

constexpr std::size_t longest_serial_line = 4096;

}  // namespace

bool SerialRecorder::is_on() const { return port_ != nullptr; }

void SerialRecorder::start(const QString& port, int baud_rate) {
  stop();
  port_ = open_serial_port(port, baud_rate, this,
                           [this] { break_off("The port has gone; was the board unplugged?"); });
  connect(port_, &QIODevice::readyRead, this, &SerialRecorder::take_bytes);
  table_ = {};
  line_.clear();
  last_line_.clear();
  bytes_ = 0;
  is_first_line_ = true;
  clock_.start();
}

void SerialRecorder::stop() {
  if (!is_on()) return;
  port_->disconnect(this);
  port_->close();
  std::exchange(port_, nullptr)->deleteLater();  // this may be a call from one of its signals
}

void SerialRecorder::break_off(const QString& why) {
  stop();
  emit broke_off(why);
}

void SerialRecorder::take_bytes() try {
  const QByteArray arrived = port_->readAll();
  bytes_ += static_cast<std::size_t>(arrived.size());
  for (const char byte : arrived) {
    if (byte == '\n' || byte == '\r') {
      take_line();
    } else if (line_.size() <= longest_serial_line) {
      line_ += byte;
    }
  }
  if (table_.rows() >= most_rows)
    break_off("The recording has reached its limit of 1,000,000 rows.");
} catch (const InputError& error) {
  break_off("The recording " + qt(error.cause()) + '.');
}

void SerialRecorder::take_line() {
  const std::string line = std::exchange(line_, {});
  const bool may_lack_start = std::exchange(is_first_line_, false);
  if (line.empty() || line.size() > longest_serial_line) return;
  const QString text = qt(line);
  const bool is_text = std::ranges::all_of(text, [](QChar letter) {
    return letter == '\t' || (letter.isPrint() && letter != QChar::ReplacementCharacter);
  });
  last_line_ = is_text ? text : QString();
  // Half a number would pass for a whole one, but half a header does no harm.
  if (!is_text || (may_lack_start && line.find_first_of("0123456789") != std::string::npos)) return;
  table_.add_line(line, std::round(1e-3 * static_cast<double>(clock_.nsecsElapsed())) / 1e6);
}

}  // namespace trundle::ui
