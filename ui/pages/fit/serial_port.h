#pragma once

#include <QIODevice>
#include <QStringList>

#include <functional>

namespace trundle::ui {

/// False in a build without Qt Serial Port, where no port is listed and none opens.
bool has_serial_ports();

/// Those on USB first.
QStringList serial_port_names();

/// A port that is open for reading, and belongs to `owner`. Throws InputError if it cannot be
/// opened.
QIODevice* open_serial_port(const QString& name, int baud_rate, QObject* owner,
                            const std::function<void()>& when_unplugged);

}  // namespace trundle::ui
