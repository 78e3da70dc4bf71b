#include "ui/pages/fit/log_form.h"

#include <QFileDialog>
#include <QPushButton>

#include "core/analysis/fit/fit.h"
#include "core/analysis/fit/fit_analysis.h"
#include "core/files/files.h"
#include "core/import/logs/sysid.h"
#include "core/study/reach.h"
#include "ui/pages/fit/form_steps.h"
#include "ui/pages/fit/recording_dialog.h"
#include "ui/pages/option_fields.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/text.h"
#include "ui/widgets/without_flags.h"

namespace trundle::ui {
namespace {

/// More than this is read in the background.
constexpr std::uintmax_t most_bytes_at_once = std::uintmax_t{4} << 20U;

std::uintmax_t bytes_in(const std::vector<std::filesystem::path>& logs) {
  std::uintmax_t sum = 0;
  for (const auto& log : logs) {
    for (const auto& file : files_of_log(log)) {
      std::error_code absent;
      if (const auto bytes = file_size(file, absent); !absent) sum += bytes;
    }
  }
  return sum;
}

std::vector<ListItem> surroundings_options(const Study& study) {
  std::vector<ListItem> options{{"A level, empty floor"}};
  options.reserve(1 + study.scenarios.size());
  for (std::size_t i = 0; i < study.scenarios.size(); ++i)
    options.push_back({qt(study.scenarios[i].name), static_cast<int>(i)});
  return options;
}

Table topics_table(const SignalSet& set) {
  constexpr std::size_t most_shown = 100;
  Table table;
  for (const char* heading : {"Topic", "Messages", "Rate"})
    table.columns.push_back(named({"", heading}));
  for (const SignalGroup& group : set.groups()) {
    if (table.rows.size() == most_shown) break;
    const double step = usual_step(group.times);
    table.add({group.name, std::to_string(group.times.size()),
               step > 0 ? format_quantity(1 / step, unit::hz, 3) : std::string()});
  }
  return table;
}

Table preview_of(const LogLayout& layout) {
  if (layout.headings.empty())
    return {"", {{"", ""}}, {{"A SysId log, which gives Ks, Kv and Ka."}}};
  if (layout.timed) return topics_table(*layout.timed);
  Table table;
  for (const LogHeading& heading : layout.headings)
    table.columns.push_back(named({"", heading.name}));
  for (const auto& cells : layout.first_rows) table.add({cells.begin(), cells.end()});
  return table;
}

}  // namespace

std::vector<std::filesystem::path> ask_for_logs(QWidget* parent, const QString& title) {
  std::vector<std::filesystem::path> files;
  for (const QString& name :
       QFileDialog::getOpenFileNames(parent, title, last_folder(),
                                     "Logs and bags (*.csv *.tsv *.txt *.log *.json *.wpilog "
                                     "*.mcap *.db3 *.zstd *.lz4 metadata.yaml);;"
                                     "ROS 2 bags (metadata.yaml *.mcap *.db3 *.zstd *.lz4);;WPILib "
                                     "logs (*.wpilog *.json *.csv);;All files (*)")) {
    remember_folder_of(name);
    files.push_back(path_from(name.toStdString()));
  }
  return files;
}

QString names_of(const std::vector<std::filesystem::path>& files) {
  if (files.empty()) return "None chosen";
  const QString first = qt(log_name(files[0]));
  return files.size() == 1 ? first : first + QString(" and %1 more").arg(files.size() - 1);
}

LogForm::LogForm(StudyDocument& document, Notice& refusal)
    : document_(&document),
      refusal_(&refusal),
      names_(make_label(names_of({}), "muted")),
      column_step_(new ColumnStep),
      parameter_step_(new QWidget),
      scenario_(make_study_list("fit-scenario", document, surroundings_options)) {
  QPushButton* choose = make_button("Choose logs…", "choose-logs");
  add(make_label("1. Logs", "heading"));
  auto* buttons = new QWidget;
  sources_ = new QHBoxLayout(buttons);
  sources_->setContentsMargins(0, 0, 0, 0);
  sources_->addWidget(choose, 1);
  choose->setToolTip("Tables, serial prints, WPILib logs, or a ROS 2 bag's metadata.yaml");
  add(buttons);
  add(names_);
  add(column_step_);
  add(parameter_step_);
  QLabel* heading = make_label("4. What the robot met", "heading");
  heading->setContentsMargins(0, 8, 0, 0);
  add(heading);
  add(scenario_);
  scenario_->setAccessibleName("What the robot met");
  scenario_->setToolTip("A scenario lends its ground, pushes and events");
  connect(choose, &QPushButton::clicked, this,
          [this] { take_logs(ask_for_logs(this, "Choose logs")); });
  connect(&reader_, &Worker::failed, this, &LogForm::refuse);
  connect(column_step_, &ColumnStep::changed, this, &LogForm::tick_usual);
  connect(&document, &StudyDocument::opened, this, &LogForm::show_parameters);
  show_parameters();
}

LogForm::LogForm(Workspace& workspace, Notice& refusal) : LogForm(workspace.document, refusal) {
  QPushButton* button = make_button("Record…", "record-log");
  button->setToolTip("Records a log from a serial port");
  sources_->addWidget(button, 1);
  connect(button, &QPushButton::clicked, this, [this, &workspace] { record(workspace); });
}

Arguments LogForm::arguments() const {
  const Study& study = document_->study();
  std::vector<std::string> logs(files_.size());
  std::ranges::transform(files_, logs.begin(), path_text);
  std::vector<std::string> keys;
  for (const auto& [index, tick] : ticks_) {
    if (tick->isChecked()) keys.emplace_back(study.model->robot[index].key);
  }
  Arguments given;
  given.set(option::logs, std::move(logs));
  given.set(option::log_column, column_step_->choices());
  given.set(option::fitted_key, std::move(keys));
  if (const auto index = chosen_index(*scenario_))
    given.set(option::met_scenario, {study.scenarios.at(*index).name});
  return given;
}

void LogForm::take_logs(const std::vector<std::filesystem::path>& files) {
  if (files.empty()) return;
  reader_.cancel();
  if (bytes_in(files) < most_bytes_at_once) {
    try {
      show_logs(files, read_layouts(files));
    } catch (const InputError& error) {
      refuse(qt(error.what()));
    }
    return;
  }
  names_->setText("Reading " + names_of(files) + "…");
  reader_.start([this, files](const Task& task) {
    task.post([this, files, layouts = read_layouts(files)] { show_logs(files, layouts); });
  });
}

void LogForm::refuse(const QString& message) {
  names_->setText(names_of(files_));
  refusal_->say(without_flags(message));
}

void LogForm::show_logs(const std::vector<std::filesystem::path>& files,
                        const std::vector<LogLayout>& layouts) {
  files_ = files;
  refusal_->say({});
  names_->setText(names_of(files_));
  column_step_->show_logs(layouts);
  tick_usual();
  const bool is_sysid = layouts[0].headings.empty() || has_sysid_tests(layouts[0]);
  parameter_step_->setEnabled(!is_sysid);
  scenario_->setEnabled(!is_sysid);
  emit logs_chosen(preview_of(layouts[0]));
}

void LogForm::record(Workspace& workspace) {
  if (recorder_ == nullptr) {
    recorder_ = new RecordingDialog(workspace, window());
    connect(recorder_, &RecordingDialog::saved, this,
            [this](const QString& file) { take_logs({path_from(file.toStdString())}); });
  }
  recorder_->show();
  recorder_->raise();
}

void LogForm::show_parameters() {
  ticks_.clear();
  const Model& model = *document_->study().model;
  QGridLayout* grid = restart_step(parameter_step_, "3. What to fit");
  const std::vector<std::size_t> usual = usual_fitted(model, true);
  std::vector<std::size_t> offered = usual;
  for (std::size_t i = 0; i < model.robot.size(); ++i) {
    if (model.robot[i].varies != Varies::never && std::ranges::count(usual, i) == 0 &&
        !is_out_of_use(document_->study(), {false, i}))
      offered.push_back(i);
  }
  QList<QWidget*> others;
  for (const std::size_t index : offered) {
    auto* tick = new QCheckBox(qt(model.robot[index].label));
    tick->setObjectName("fitted." + qt(model.robot[index].key));
    tick->setToolTip(plain_tip(qt(model.robot[index].help)));
    if (ticks_.size() >= usual.size()) others << tick;
    grid->addWidget(tick, grid->rowCount(), 0, 1, 3);
    ticks_.emplace_back(index, tick);
  }
  if (!others.empty()) fold_away(*grid, "other-parameters", "parameters", others);
  are_ticks_chosen_ = false;
  for (const auto& [index, tick] : ticks_)
    connect(tick, &QCheckBox::clicked, this, [this] { are_ticks_chosen_ = true; });
  tick_usual();
}

void LogForm::tick_usual() {
  if (are_ticks_chosen_) return;
  const auto usual = usual_fitted(document_->study(), column_step_->roles_used(), source_);
  for (const auto& [index, tick] : ticks_) {
    tick->setChecked(std::ranges::count(usual, index) > 0);
    if (tick->isChecked()) tick->show();  // efforts show keys that are otherwise folded away
  }
}

void LogForm::set_source(std::optional<FitSource> source) {
  source_ = source;
  tick_usual();
}

}  // namespace trundle::ui
