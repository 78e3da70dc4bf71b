#include "ui/pages/fit/serial_recorder.h"

#include <QSerialPort>
#include <QSerialPortInfo>

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/study/input_error.h"
#include "ui/widgets/text.h"

namespace trundle::ui {
namespace {

constexpr std::size_t longest_serial_line = 4096;

std::string why_not_opened(const QSerialPort& port) {
  switch (port.error()) {
    case QSerialPort::DeviceNotFoundError:
      return "there is no such port; is the board plugged in?";
    case QSerialPort::PermissionError:
      return "another program has it open, or you may not use it (on Linux, join the group "
             "dialout)";
    default:
      return "cannot be opened as a serial port: " + port.errorString().toStdString();
  }
}

}  // namespace

QStringList serial_port_names() {
  QList<QSerialPortInfo> ports = QSerialPortInfo::availablePorts();
  std::stable_partition(ports.begin(), ports.end(),
                        [](const QSerialPortInfo& port) { return port.hasVendorIdentifier(); });
  QStringList names;
  for (const QSerialPortInfo& port : ports) names << port.systemLocation();
  return names;
}

SerialRecorder::SerialRecorder() : port_(new QSerialPort(this)) {
  connect(port_, &QSerialPort::readyRead, this, &SerialRecorder::take_bytes);
  connect(port_, &QSerialPort::errorOccurred, this, [this](QSerialPort::SerialPortError error) {
    if (is_on() && (error == QSerialPort::ResourceError || error == QSerialPort::ReadError))
      break_off("The port has gone; was the board unplugged?");
  });
}

bool SerialRecorder::is_on() const { return port_->isOpen(); }

void SerialRecorder::start(const QString& port, int baud_rate) {
  stop();
  port_->setPortName(port);
  port_->setBaudRate(baud_rate);
  if (!port_->open(QIODevice::ReadOnly))
    throw InputError(why_not_opened(*port_), {}, port.toStdString());
  port_->clear(QSerialPort::Input);  // what was printed before
  table_ = {};
  line_.clear();
  last_line_.clear();
  bytes_ = 0;
  is_first_line_ = true;
  clock_.start();
}

void SerialRecorder::stop() {
  if (is_on()) port_->close();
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
