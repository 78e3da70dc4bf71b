#include "ui/fit/log_form.h"

#include <QFileDialog>
#include <QPushButton>

#include "core/analysis/fit/fit.h"
#include "core/io/files.h"
#include "core/io/logs/log_files.h"
#include "ui/support/html_table.h"
#include "ui/support/text.h"

namespace trundle::ui {
namespace {

/// Empties a step of the form, and gives it a heading and a grid.
QGridLayout* restart_step(QWidget* step, const QString& heading) {
  qDeleteAll(step->findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
  delete step->layout();
  auto* grid = new QGridLayout(step);
  grid->setContentsMargins(0, 8, 0, 0);
  grid->setSpacing(4);
  grid->addWidget(make_label(heading, "heading"), 0, 0, 1, 3);
  return grid;
}

QString preview_html(const LogLayout& layout) {
  QStringList headings;
  for (const LogHeading& heading : layout.headings) headings << qt(heading.name);
  std::vector<TableRow> rows;
  for (const auto& cells : layout.first_rows) {
    TableRow& row = rows.emplace_back();
    for (const std::string& cell : cells) row.cells << qt(cell);
  }
  return table_html(headings, rows);
}

}  // namespace

std::vector<std::filesystem::path> ask_for_logs(QWidget* parent, const QString& title) {
  std::vector<std::filesystem::path> files;
  for (const QString& name : QFileDialog::getOpenFileNames(
           parent, title, {}, "Logs (*.csv *.tsv *.txt *.log *.json);;All files (*)"))
    files.push_back(path_from(name.toStdString()));
  return files;
}

QString names_of(const std::vector<std::filesystem::path>& files) {
  if (files.empty()) return "None chosen";
  const QString first = qt(path_text(files[0].filename()));
  return files.size() == 1 ? first : first + QString(" and %1 more").arg(files.size() - 1);
}

LogForm::LogForm(StudyDocument& document, Notice& refusal)
    : refusal_(&refusal),
      names_(make_label(names_of({}), "muted")),
      column_step_(new QWidget),
      parameter_step_(new QWidget) {
  QPushButton* choose = make_button("Choose logs…", "choose-logs");
  add(make_label("1. Logs", "heading"));
  add(choose);
  add(names_);
  add(column_step_);
  add(parameter_step_);
  connect(choose, &QPushButton::clicked, this, &LogForm::choose_logs);
  connect(&document, &StudyDocument::opened, this,
          [this, &document] { show_parameters(*document.study().model); });
  show_columns({});
  show_parameters(*document.study().model);
}

std::vector<std::string> LogForm::columns() const {
  std::vector<std::string> choices(roles.size());
  std::ranges::transform(roles, choices.begin(),
                         [](const Role& each) { return std::string(each.name) + '='; });
  for (const auto& [name, list, symbol] : rows_) {
    if (list->currentIndex() == 0) continue;
    std::string& choice = choices[static_cast<std::size_t>(list->currentIndex() - 1)];
    if (!choice.ends_with('='))
      throw InputError("is given to two columns", list->currentText().toStdString());
    choice += (name + ':' + symbol->text()).toStdString();
  }
  return choices;
}

std::vector<std::size_t> LogForm::parameters() const {
  std::vector<std::size_t> chosen;
  for (const auto& [index, tick] : ticks_) {
    if (tick->isChecked()) chosen.push_back(index);
  }
  return chosen;
}

void LogForm::choose_logs() {
  auto chosen = ask_for_logs(this, "Choose logs");
  if (chosen.empty()) return;
  try {
    const bool is_table = !is_sysid_file(chosen[0]);
    const LogLayout layout = is_table ? read_layout(chosen[0]) : LogLayout();
    files_ = std::move(chosen);
    refusal_->say({});
    names_->setText(names_of(files_));
    show_columns(layout);
    parameter_step_->setEnabled(is_table);
    emit logs_chosen(is_table ? preview_html(layout) : "A SysId log, which gives Ks, Kv and Ka.");
  } catch (const InputError& error) {
    refusal_->say(qt(error.within(path_text(chosen[0].filename())).what()));
  }
}

void LogForm::show_columns(const LogLayout& layout) {
  rows_.clear();
  QGridLayout* grid = restart_step(column_step_, "2. What each column holds");
  if (layout.headings.empty()) {
    grid->addWidget(make_label(files_.empty() ? "Guessed from the headings" : "Known", "muted"), 1,
                    0, 1, 3);
  }
  for (const LogHeading& heading : layout.headings) {
    const int line = grid->rowCount();
    const QString name = heading.name.empty() ? QString::number(line) : qt(heading.name);
    const ColumnRow& row = rows_.emplace_back(
        ColumnRow{name, make_combo("role." + name), new QLineEdit(qt(heading.unit))});
    row.role->addItem("not used");
    for (const Role& each : roles) row.role->addItem(qt(each.name));
    row.role->setAccessibleName("What " + name + " holds");
    row.unit->setObjectName("unit." + name);
    row.unit->setAccessibleName("Unit of " + name);
    row.unit->setToolTip("A unit, such as mm/s, or a factor to SI, such as -0.001");
    row.unit->setPlaceholderText("unit");
    row.unit->setFixedWidth(fontMetrics().horizontalAdvance("deg/s") + 18);
    QLabel* caption = make_label(name);
    caption->setToolTip(plain_tip(name));
    caption->setMinimumWidth(40);
    grid->addWidget(caption, line, 0);
    grid->addWidget(row.role, line, 1);
    grid->addWidget(row.unit, line, 2);
  }
  grid->setColumnStretch(0, 1);
  grid->setColumnStretch(1, 1);
  const ColumnMap guess = map_columns(layout, {});
  for (std::size_t i = 0; i < guess.size(); ++i) {
    if (!guess.at(i)) continue;
    const ColumnRow& row = rows_[guess.at(i)->column];
    row.role->setCurrentIndex(static_cast<int>(i) + 1);
    row.unit->setText(qt(guess.at(i)->unit));
  }
}

void LogForm::show_parameters(const Model& model) {
  ticks_.clear();
  QGridLayout* grid = restart_step(parameter_step_, "3. What to fit");
  const std::vector<std::size_t> usual = usual_fitted(model, false);
  std::vector<std::size_t> offered = usual;
  for (std::size_t i = 0; i < model.robot.size(); ++i) {
    if (model.robot[i].varies != Varies::never && std::ranges::count(usual, i) == 0)
      offered.push_back(i);
  }
  for (const std::size_t index : offered) {
    auto* tick = new QCheckBox(qt(model.robot[index].label));
    tick->setObjectName("fitted." + qt(model.robot[index].key));
    tick->setToolTip(plain_tip(qt(model.robot[index].help)));
    tick->setChecked(ticks_.size() < usual.size());
    grid->addWidget(tick, grid->rowCount(), 0, 1, 3);
    ticks_.emplace_back(index, tick);
  }
}

}  // namespace trundle::ui
