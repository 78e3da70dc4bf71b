#pragma once

#include <QElapsedTimer>
#include <QObject>

#include "core/import/logs/prints.h"
#include "ui/pages/fit/serial_port.h"

namespace trundle::ui {

/// Gathers what a board prints on a serial port. It never writes to the port.
class SerialRecorder : public QObject {
  Q_OBJECT

 public:
  static constexpr std::size_t most_rows = 1'000'000;

  /// Forgets the last recording, unless the port cannot be opened: then it throws InputError.
  void start(const QString& port, int baud_rate);
  void stop();

  bool is_on() const;
  const PrintTable& table() const { return table_; }
  /// Empty if it was not text.
  const QString& last_line() const { return last_line_; }
  std::size_t bytes() const { return bytes_; }

 signals:
  /// It stopped by itself. What it has recorded is kept.
  void broke_off(const QString& why);

 private:
  void take_bytes();
  void take_line();
  void break_off(const QString& why);

  QIODevice* port_ = nullptr;
  QElapsedTimer clock_;
  PrintTable table_;
  std::string line_;
  QString last_line_;
  std::size_t bytes_ = 0;
  bool is_first_line_ = true;
};

}  // namespace trundle::ui
