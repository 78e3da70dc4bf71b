#include "ui/pages/fit/serial_port.h"

#include <algorithm>
#include <chrono>
#include <memory>

#include "core/study/input_error.h"

#ifdef QT_SERIALPORT_LIB
#include <QSerialPort>
#include <QSerialPortInfo>
#include <QTimer>
#endif

namespace trundle::ui {

#ifdef QT_SERIALPORT_LIB

namespace {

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

bool has_serial_ports() { return true; }

QStringList serial_port_names() {
  QList<QSerialPortInfo> ports = QSerialPortInfo::availablePorts();
  std::stable_partition(ports.begin(), ports.end(),
                        [](const QSerialPortInfo& port) { return port.hasVendorIdentifier(); });
  QStringList names;
  for (const QSerialPortInfo& port : ports) names << port.systemLocation();
  return names;
}

QIODevice* open_serial_port(const QString& name, int baud_rate, QObject* owner,
                            const std::function<void()>& when_unplugged) {
  auto port = std::make_unique<QSerialPort>(name, owner);
  port->setBaudRate(baud_rate);
  if (!port->open(QIODevice::ReadOnly))
    throw InputError(why_not_opened(*port), {}, name.toStdString());
  port->clear(QSerialPort::Input);  // what was printed before
  QObject::connect(port.get(), &QSerialPort::errorOccurred, owner,
                   [when_unplugged](QSerialPort::SerialPortError error) {
                     if (error == QSerialPort::ResourceError || error == QSerialPort::ReadError)
                       when_unplugged();
                   });
  // Qt 6.8 takes a port that has gone for one with nothing to read. Clearing the output, which is
  // always empty, raises the error.
  auto* watch = new QTimer(port.get());
  watch->callOnTimeout([&port = *port] {
    if (port.isOpen()) port.clear(QSerialPort::Output);
  });
  watch->start(std::chrono::milliseconds(250));
  return port.release();
}

#else

bool has_serial_ports() { return false; }

QStringList serial_port_names() { return {}; }

QIODevice* open_serial_port(const QString& /*name*/, int /*baud_rate*/, QObject* /*owner*/,
                            const std::function<void()>& /*when_unplugged*/) {
  throw InputError(
      "This copy of Trundle was built without Qt Serial Port, so it cannot record. Save what the "
      "board prints with a serial monitor, and choose that file as the log.");
}

#endif

}  // namespace trundle::ui
