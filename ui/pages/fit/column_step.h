#pragma once

#include <QComboBox>
#include <QGridLayout>
#include <QLineEdit>

#include <bitset>
#include <map>
#include <vector>

#include "core/import/logs/log_columns.h"

namespace trundle::ui {

/// The step of the log form that says what a table's columns hold, and which topics of a bag to
/// use.
class ColumnStep : public QWidget {
  Q_OBJECT

 public:
  ColumnStep();

  void show_logs(const std::vector<LogLayout>& layouts);
  /// As `map_columns` takes them. Throws InputError.
  std::vector<std::string> choices() const;
  std::bitset<role::count> roles_used() const;

 signals:
  void changed();

 private:
  /// A table's column. The first item of its list is no role.
  struct ColumnRow {
    QString name;
    QComboBox* role;
    QLineEdit* unit;
    std::size_t table;  ///< the first that has it
    int guessed_role = 0;
    QString guessed_unit{};
  };
  /// Roles that come from one topic together.
  struct TopicRow {
    std::vector<std::size_t> roles;
    QComboBox* topic;
    std::vector<std::map<std::size_t, std::string>> columns{};  ///< by item, and then by role
  };
  /// A role that may be given any one signal. The first item of its list leaves it be.
  struct SignalRow {
    std::size_t role;
    QComboBox* signal;
    QLineEdit* unit;
  };

  QComboBox* add_row(QGridLayout& grid, const QString& caption, const QString& id,
                     QList<QWidget*>& widgets) const;
  void add_columns(QGridLayout& grid, const std::vector<LogLayout>& layouts);
  void add_row_spacing(QGridLayout& grid);
  void add_topics(QGridLayout& grid, const LogLayout& all);
  void add_signals(QGridLayout& grid, const LogLayout& all, bool is_sysid);
  void add_column_choices(std::vector<std::string>& choices) const;

  std::vector<ColumnRow> column_rows_;
  std::vector<TopicRow> topic_rows_;
  std::vector<SignalRow> signal_rows_;
  QLineEdit* spacing_ = nullptr;  ///< for a table with no clock
  std::size_t tables_ = 0;
};

}  // namespace trundle::ui
