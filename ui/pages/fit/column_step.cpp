#include "ui/pages/fit/column_step.h"

#include <QStringListModel>

#include <algorithm>
#include <set>

#include "core/import/logs/sysid.h"
#include "core/import/logs/topics.h"
#include "core/study/input_error.h"
#include "ui/pages/fit/form_steps.h"
#include "ui/widgets/text.h"
#include "ui/widgets/widgets.h"

namespace trundle::ui {
namespace {

struct TopicKind {
  const char* caption;
  std::vector<std::size_t> roles;  ///< a topic is offered if it has the first
};

const std::vector<TopicKind>& topic_kinds() {
  using namespace role;
  static const std::vector<TopicKind> kinds{
      {"Commands", {commanded_speed, commanded_sideways_speed, commanded_yaw_rate, steering}},
      {"Speed", {speed, sideways_speed}},
      {"Turn rate", {yaw_rate}},
      {"Pitch", {pitch_rate, pitch}},
      {"Pose", {x, y, yaw}},
      {"Left wheel", {left_wheel_angle, left_wheel_speed, left_torque}},
      {"Right wheel", {right_wheel_angle, right_wheel_speed, right_torque}},
      {"Battery", {battery_voltage}}};
  return kinds;
}

QLineEdit* add_unit_field(QGridLayout& grid, const QString& name, QList<QWidget*>& widgets) {
  auto* field = new QLineEdit;
  field->setObjectName("unit." + name);
  field->setAccessibleName("Unit of " + name);
  field->setToolTip("A unit, such as mm/s, or a factor to SI, such as -0.001 or 1/255");
  field->setPlaceholderText("unit");
  field->setFixedWidth(grid.parentWidget()->fontMetrics().horizontalAdvance("deg/s") + 18);
  grid.addWidget(field, grid.rowCount() - 1, 2);
  widgets << field;
  return field;
}

/// So that long names do not widen the form.
void keep_narrow(QComboBox& list) {
  list.setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
  list.setMinimumContentsLength(12);
  QObject::connect(&list, &QComboBox::currentTextChanged, &list,
                   [&list](const QString& text) { list.setToolTip(plain_tip(text)); });
}

/// The signals of every log that is not a table, each once.
LogLayout all_signals(const std::vector<LogLayout>& layouts) {
  LogLayout all;
  std::set<std::string_view> seen{"time"};
  for (const LogLayout& layout : layouts) {
    for (const LogHeading& heading : layout.headings) {
      if (layout.timed && seen.insert(heading.name).second) all.headings.push_back(heading);
    }
  }
  return all;
}

bool has_input(const ColumnMap& map) {
  for (std::size_t i = 0; i < role::count; ++i) {
    if (map.at(i) && is_input(i)) return true;
  }
  return false;
}

std::string choice_of(std::size_t which, const std::string& column) {
  return std::string(roles.at(which).name) + '=' + column;
}

}  // namespace

ColumnStep::ColumnStep() { show_logs({}); }

void ColumnStep::show_logs(const std::vector<LogLayout>& layouts) {
  column_rows_.clear();
  topic_rows_.clear();
  signal_rows_.clear();
  spacing_ = nullptr;
  const LogLayout all = all_signals(layouts);
  QGridLayout* grid = restart_step(
      this, all.headings.empty() ? "2. What each column holds" : "2. Which topics to read");
  add_columns(*grid, layouts);
  const bool is_sysid = std::ranges::any_of(layouts, has_sysid_tests);
  if (!is_sysid) add_topics(*grid, all);
  if (!all.headings.empty()) add_signals(*grid, all, is_sysid);
  if (grid->rowCount() == 1) {
    grid->addWidget(
        make_label(layouts.empty() ? "Guessed from the headings" : "A SysId log says that itself",
                   "muted"),
        1, 0, 1, 3);
  }
  grid->setColumnStretch(all.headings.empty() ? 0 : 1, 1);
}

QComboBox* ColumnStep::add_row(QGridLayout& grid, const QString& caption, const QString& id,
                               QList<QWidget*>& widgets) const {
  // A zero-width space lets a long name wrap.
  QLabel* label = make_label(
      QString(caption).replace('_', "_\u200b").replace('.', ".\u200b").replace('/', "/\u200b"));
  label->setToolTip(plain_tip(caption));
  label->setMinimumWidth(40);
  QComboBox* list = make_combo(id);
  const int line = grid.rowCount();
  grid.addWidget(label, line, 0);
  grid.addWidget(list, line, 1);
  connect(list, &QComboBox::currentIndexChanged, this, &ColumnStep::changed);
  widgets << list << label;
  return list;
}

void ColumnStep::add_columns(QGridLayout& grid, const std::vector<LogLayout>& layouts) {
  const QSignalBlocker quiet(this);
  QList<QWidget*> unused;
  QList<QWidget*> used;
  bool lacks_clock = false;
  bool is_understood = false;
  tables_ = 0;
  for (const LogLayout& layout : layouts) {
    if (layout.timed || layout.headings.empty()) continue;
    const ColumnMap guess = map_columns(layout, {});
    lacks_clock = lacks_clock || !(guess[role::time] || guess[role::time_step]);
    // With no command or effort found, the columns that matter are among the others.
    is_understood = is_understood || has_input(guess);
    for (std::size_t i = 0; i < layout.headings.size(); ++i) {
      const LogHeading& heading = layout.headings[i];
      const QString name = heading.name.empty() ? QString::number(i + 1) : qt(heading.name);
      if (std::ranges::count(column_rows_, name, &ColumnRow::name) > 0) continue;
      const auto* mapped =
          std::ranges::find_if(guess, [&](const auto& each) { return each && each->column == i; });
      const bool is_used = mapped != guess.end();
      QList<QWidget*>& widgets = is_used ? used : unused;
      QComboBox* list = add_row(grid, name, "role." + name, widgets);
      const ColumnRow& row = column_rows_.emplace_back(
          ColumnRow{name, list, add_unit_field(grid, name, widgets), tables_,
                    is_used ? static_cast<int>(mapped - guess.begin()) + 1 : 0,
                    qt(is_used ? (*mapped)->unit : heading.unit)});
      list->addItem("not used");
      for (const Role& each : roles) list->addItem(qt(each.name));
      list->setAccessibleName("What " + name + " holds");
      keep_narrow(*list);
      list->setMinimumContentsLength(16);
      list->setCurrentIndex(row.guessed_role);
      row.unit->setText(row.guessed_unit);
    }
    ++tables_;
  }
  if (lacks_clock) add_row_spacing(grid);
  if (is_understood && column_rows_.size() > 12 && !unused.empty())
    fold_away(grid, "other-columns", "columns", unused);
}

void ColumnStep::add_row_spacing(QGridLayout& grid) {
  spacing_ = new QLineEdit;
  spacing_->setObjectName("row-spacing");
  spacing_->setAccessibleName("Time between rows");
  spacing_->setPlaceholderText("such as 10 ms");
  spacing_->setToolTip("For a log in which no column is time");
  const int line = grid.rowCount();
  grid.addWidget(make_label("Time between rows"), line, 0);
  grid.addWidget(spacing_, line, 1, 1, 2);
}

void ColumnStep::add_topics(QGridLayout& grid, const LogLayout& all) {
  const QSignalBlocker quiet(this);
  const std::vector<TopicColumn> columns = topic_columns(all);
  QList<QWidget*> shown;
  for (const TopicKind& kind : topic_kinds()) {
    if (std::ranges::count(columns, kind.roles[0], &TopicColumn::role) == 0) continue;
    const QString caption = kind.caption;
    TopicRow& row = topic_rows_.emplace_back(
        TopicRow{kind.roles, add_row(grid, caption, "topic." + caption, shown)});
    grid.addWidget(row.topic, grid.rowCount() - 1, 1, 1, 2);
    row.topic->setAccessibleName(caption + " from");
    keep_narrow(*row.topic);
    for (const TopicColumn& lead : columns) {
      if (lead.role != kind.roles[0]) continue;
      row.topic->addItem(qt(lead.topic));
      auto& by_role = row.columns.emplace_back();
      for (const TopicColumn& each : columns) {
        if (each.topic == lead.topic) by_role[each.role] = all.headings[each.column].name;
      }
    }
    row.topic->addItem("not used");
    row.columns.emplace_back();
  }
}

void ColumnStep::add_signals(QGridLayout& grid, const LogLayout& all, bool is_sysid) {
  const QSignalBlocker quiet(this);
  QStringList names{"as found"};
  for (const LogHeading& heading : all.headings) names << qt(heading.name);
  names.sort(Qt::CaseInsensitive);
  names.move(names.indexOf("as found"), 0);
  auto* model = new QStringListModel(names, &grid);
  const ColumnMap guess = map_columns(all, {});
  const std::vector<TopicColumn> topics = topic_columns(all);
  QList<QWidget*> shown;
  QList<QWidget*> others;
  for (std::size_t i = role::time_step + 1; i < role::count; ++i) {
    const bool is_basic = i == role::voltage || i == role::speed;
    if (is_sysid && !is_basic) continue;
    const bool is_named =
        !is_sysid && guess.at(i) &&
        std::ranges::count(topics, guess.at(i)->column, &TopicColumn::column) == 0;
    QList<QWidget*>& widgets = is_named || (is_basic && topic_rows_.empty()) ? shown : others;
    const QString name = qt(roles.at(i).name);
    QComboBox* list = add_row(grid, name, "signal." + name, widgets);
    list->setAccessibleName("Signal for " + name);
    keep_narrow(*list);
    list->setModel(model);
    if (is_named) list->setCurrentText(qt(all.headings[guess.at(i)->column].name));
    signal_rows_.push_back({i, list, add_unit_field(grid, name, widgets)});
  }
  if (!others.empty()) fold_away(grid, "other-signals", "signals", others);
}

void ColumnStep::add_column_choices(std::vector<std::string>& choices) const {
  const auto role_of = [](int item) { return static_cast<std::size_t>(item - 1); };
  for (const ColumnRow& row : column_rows_) {
    if (row.guessed_role > 0 && row.role->currentIndex() != row.guessed_role)
      choices.push_back(choice_of(role_of(row.guessed_role), ""));
  }
  std::set<std::pair<std::size_t, int>> given;
  for (const ColumnRow& row : column_rows_) {
    const int item = row.role->currentIndex();
    if (item == 0) continue;
    if (!given.emplace(row.table, item).second)
      throw InputError("is given to two columns", row.role->currentText().toStdString());
    // Another table may have a unit of its own under the same name.
    if (tables_ > 1 && item == row.guessed_role && row.unit->text() == row.guessed_unit) continue;
    choices.push_back(choice_of(role_of(item), (row.name + ':' + row.unit->text()).toStdString()));
  }
  if (spacing_ != nullptr && !spacing_->text().trimmed().isEmpty()) {
    const double step = typed_value(spacing_->text().toStdString(), unit::ms);
    choices.push_back(choice_of(role::time, "row:" + format_exact(step)));
  }
}

std::vector<std::string> ColumnStep::choices() const {
  std::vector<std::string> choices;
  for (const TopicRow& row : topic_rows_) {
    if (row.columns.size() == 2 && row.topic->currentIndex() == 0) continue;  // it is the guess
    const auto& columns = row.columns.at(static_cast<std::size_t>(row.topic->currentIndex()));
    for (const std::size_t which : row.roles)
      choices.push_back(choice_of(which, columns.contains(which) ? columns.at(which) : ""));
  }
  add_column_choices(choices);
  for (const auto& [which, list, symbol] : signal_rows_) {
    if (list->currentIndex() == 0) continue;
    const QString ending = symbol->text().isEmpty() ? "" : ':' + symbol->text();
    choices.push_back(choice_of(which, (list->currentText() + ending).toStdString()));
  }
  return choices;
}

std::bitset<role::count> ColumnStep::roles_used() const {
  std::bitset<role::count> used;
  for (const ColumnRow& row : column_rows_) {
    if (const int item = row.role->currentIndex(); item > 0)
      used.set(static_cast<std::size_t>(item - 1));
  }
  for (const TopicRow& row : topic_rows_) {
    const auto& columns = row.columns.at(static_cast<std::size_t>(row.topic->currentIndex()));
    for (const std::size_t which : row.roles) used[which] = used[which] || columns.contains(which);
  }
  for (const SignalRow& row : signal_rows_)
    used[row.role] = used[row.role] || row.signal->currentIndex() > 0;
  return used;
}

}  // namespace trundle::ui
