#include "ui/pages/import/import_form.h"

#include <QFileDialog>
#include <QProcess>

#include <algorithm>

#include "core/files/files.h"
#include "core/study/guesses.h"
#include "core/study/input_error.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/text.h"
#include "ui/widgets/widgets.h"

namespace trundle::ui {
namespace {

constexpr const char* as_found = "as found";

std::string chosen_name(const QComboBox& list) {
  return list.currentIndex() > 0 ? list.currentText().toStdString() : "";
}

/// Nothing for an empty field.
std::optional<double> typed_answer(const QLineEdit& field, const Parameter& parameter) {
  if (field.text().trimmed().isEmpty()) return std::nullopt;
  try {
    const double value = typed_value(field.text().toStdString(), parameter.unit);
    parameter.check(value);
    return value;
  } catch (const InputError& error) {
    throw InputError(error.cause(), field.accessibleName().toStdString());
  }
}

}  // namespace

ImportForm::ImportForm()
    : answers_(new QFormLayout),
      joint_rows_(new QFormLayout),
      joints_heading_(make_label("Tick the wheels, and pose the joints that are locked.", "muted")),
      base_(add_list("Base", "import-base", urdf::base_kinds)),
      forward_(add_list("Forward", "import-forward", urdf::axis_names)),
      up_(add_list("Up", "import-up", urdf::axis_names)),
      radius_(make_field("Wheel radius", "import-radius")),
      mass_(make_field("Mass", "import-mass")),
      arguments_(make_field("Arguments", "import-arguments")),
      top_speed_(make_field("Top speed", "import-top-speed")),
      torque_(make_field("Torque", "import-torque")),
      counts_(make_field("Encoder counts", "import-encoder-counts")),
      packages_(make_button({}, "import-packages")),
      settings_(make_combo("import-settings")) {
  for (QLineEdit* field : {radius_, mass_, arguments_})
    answers_->addRow(field->accessibleName(), field);
  answers_->addRow("Packages", packages_);
  answers_->addRow("ROS settings", settings_);
  settings_->setAccessibleName("ROS settings");
  settings_->setToolTip("The robot's ros2_control and Nav2 files, for its rates and limits");
  settings_->addItems({as_found, "none", ""});
  connect(settings_, &QComboBox::activated, this, &ImportForm::choose_settings);
  QLabel* rest = make_label("What else you can tell it", "heading");
  rest->setContentsMargins(0, 8, 0, 0);
  answers_->insertRow(0, rest);
  for (QLineEdit* field : {counts_, torque_, top_speed_})
    answers_->insertRow(0, field->accessibleName(), field);
  top_speed_->setToolTip("Of the robot in m/s, or of a wheel in rpm or rad/s");
  torque_->setToolTip("The most at one wheel, after its gears");
  counts_->setToolTip("In one turn of a wheel");
  arguments_->setPlaceholderText("name=value …");
  packages_->setToolTip("Where else $(find NAME) looks, besides the folders above the file");
  connect(packages_, &QPushButton::clicked, this, &ImportForm::choose_package_folder);
  joint_rows_->setRowWrapPolicy(QFormLayout::WrapLongRows);

  auto* column = new QVBoxLayout(this);
  column->setContentsMargins(12, 6, 10, 6);
  column->addWidget(make_label("What does its data sheet say?", "heading"));
  column->addLayout(answers_);
  column->addSpacing(8);
  column->addWidget(joints_heading_);
  column->addLayout(joint_rows_);
  column->addStretch();
  reset();
}

void ImportForm::reset() {
  for (QComboBox* list : {base_, forward_, up_, settings_}) {
    const QSignalBlocker quiet(list);
    list->setCurrentIndex(0);
  }
  for (QLineEdit* field : {radius_, mass_, arguments_, top_speed_, torque_, counts_})
    field->clear();
  settings_files_.clear();
  name_settings();
  package_paths_.clear();
  packages_->setText("Add a folder…");
  show_import({});
}

urdf::Request ImportForm::request(const std::filesystem::path& file) const {
  std::vector<std::string> arguments;
  for (const QString& each : QProcess::splitCommand(arguments_->text()))
    arguments.push_back(each.toStdString());
  urdf::Request request{.file = file,
                        .package_paths = package_paths_,
                        .arguments = urdf::assignments(arguments, "Arguments"),
                        .base = chosen_name(*base_),
                        .forward = chosen_name(*forward_),
                        .up = chosen_name(*up_),
                        .wheel_radius = typed_answer(*radius_, urdf::given_radius),
                        .mass = typed_answer(*mass_, urdf::given_mass),
                        .torque = typed_answer(*torque_, urdf::given_torque),
                        .encoder_counts = typed_answer(*counts_, urdf::given_counts),
                        .settings_files = settings_files_,
                        .seeks_settings = settings_->currentIndex() == 0};
  if (const QString speed = top_speed_->text().trimmed(); !speed.isEmpty())
    request.top_speed = urdf::top_speed_from(speed.toStdString(), "Top speed");
  for (const JointRow& row : joints_) {
    if (are_wheels_chosen_ && row.is_wheel->isChecked()) request.wheel_joints.push_back(row.name);
    if (const auto position =
            typed_answer(*row.position, {"", "", row.unit, 0, {-100, 100}, {}, ""}))
      request.pose[row.name] =
          format_exact(*position) + (row.unit.dimension == Dimension::angle ? " rad" : " m");
  }
  return request;
}

void ImportForm::show_import(const urdf::Import& result) {
  using Topic = urdf::Question::Topic;
  const auto show_found = [&](QLineEdit* field, Topic topic, KeyRole key, const Parameter& given) {
    const bool is_asked =
        std::ranges::count(result.notes.questions, topic, &urdf::Question::topic) > 0;
    set_role(field, is_asked ? "refused" : "");
    field->setPlaceholderText(is_asked ? "type it, in " + qt(given.unit.symbol)
                                       : QString(as_found));
    if (!result.study) return;
    const Study& study = *result.study;
    field->setPlaceholderText(quantity(study.robot[study.model->robot.index(key)], given.unit, 5));
  };
  show_found(radius_, Topic::wheel_radius, KeyRole::wheel_radius, urdf::given_radius);
  show_found(mass_, Topic::mass, KeyRole::mass, urdf::given_mass);
  QStringList declared;
  for (const auto& [name, value] : result.arguments) declared << qt(name) + '=' + qt(value);
  arguments_->setToolTip(plain_tip("Xacro arguments. " + declared.join(' ')));
  show_data_sheet(result);
  list_joints(result.joints);
}

void ImportForm::show_data_sheet(const urdf::Import& result) {
  const auto offer = [&](QLineEdit* field, std::string_view key, const Unit& unit, double scale,
                         const char* example) {
    const auto index = result.study ? result.study->model->robot.find(key) : std::nullopt;
    if (!index) {
      field->setPlaceholderText(example);
      return;
    }
    const QString value =
        quantity(result.study->robot[*index] * scale, unit, unit.symbol.empty() ? 9 : 3);
    field->setPlaceholderText(is_guessed(*result.study, *index) ? value + ", guessed" : value);
  };
  const double radius =
      result.study ? result.study->robot[result.study->model->robot.index(KeyRole::wheel_radius)]
                   : 0;
  offer(top_speed_, "free_speed", unit::m_s, radius, "in m/s or rpm");
  offer(torque_, "max_torque", unit::n_m, 1, "at a wheel, in N·m");
  offer(counts_, "encoder_counts", unit::none, 1, "in a wheel's turn");
}

QComboBox* ImportForm::add_list(const QString& label, const QString& id,
                                std::span<const std::string_view> items) {
  QComboBox* list = make_combo(id);
  list->setAccessibleName(label);
  list->addItem(as_found);
  for (const std::string_view item : items) list->addItem(qt(item));
  answers_->addRow(label, list);
  connect(list, &QComboBox::currentIndexChanged, this, &ImportForm::changed);
  return list;
}

QLineEdit* ImportForm::make_field(const QString& label, const QString& id) {
  auto* field = new QLineEdit;
  field->setObjectName(id);
  field->setAccessibleName(label);
  connect(field, &QLineEdit::editingFinished, this, [this, field] {
    if (!field->isModified()) return;
    field->setModified(false);
    if (field == arguments_) list_joints({});  // they may give the robot other joints
    emit changed();
  });
  return field;
}

void ImportForm::choose_package_folder() {
  const QString folder = QFileDialog::getExistingDirectory(this, "Choose a folder of ROS packages");
  if (folder.isEmpty()) return;
  package_paths_.push_back(path_from(folder.toStdString()));
  packages_->setText(counted(package_paths_.size(), "folder") + "; add…");
  emit changed();
}

void ImportForm::choose_settings() {
  settings_files_.clear();
  if (settings_->currentIndex() == settings_->count() - 1) {
    for (const QString& file :
         QFileDialog::getOpenFileNames(this, "Choose ros2_control and Nav2 files", last_folder(),
                                       "YAML (*.yaml *.yml);;All files (*)"))
      settings_files_.push_back(path_from(file.toStdString()));
    if (settings_files_.empty()) settings_->setCurrentIndex(0);
  }
  name_settings();
  emit changed();
}

void ImportForm::name_settings() {
  settings_->setItemText(settings_->count() - 1,
                         settings_files_.empty()
                             ? "choose files…"
                             : counted(settings_files_.size(), "file") + "; change…");
}

void ImportForm::list_joints(const std::vector<urdf::MovingJoint>& joints) {
  if (!std::ranges::equal(joints, joints_, {}, &urdf::MovingJoint::name, &JointRow::name)) {
    joints_.clear();
    are_wheels_chosen_ = false;
    while (joint_rows_->rowCount() > 0) joint_rows_->removeRow(0);
    for (const urdf::MovingJoint& joint : joints) {
      const QString name = qt(joint.name);
      const JointRow row{joint.name, joint.slides ? unit::mm : unit::deg,
                         new QCheckBox(plain_menu_text(name)), make_field(name, "pose:" + name)};
      row.is_wheel->setObjectName("wheel:" + name);
      row.is_wheel->setEnabled(!joint.slides);
      row.is_wheel->setMinimumHeight(row.position->sizeHint().height());
      connect(row.is_wheel, &QCheckBox::clicked, this, [this] {
        are_wheels_chosen_ = true;
        emit changed();
      });
      joint_rows_->addRow(row.is_wheel, row.position);
      joints_.push_back(row);
    }
  }
  joints_heading_->setVisible(!joints.empty());
  for (std::size_t i = 0; i < joints.size(); ++i) {
    using Role = urdf::MovingJoint::Role;
    constexpr std::array roles{"wheel", "steers", "caster"};
    const JointRow& row = joints_[i];
    const Role role = joints[i].role;
    row.is_wheel->setChecked(role == Role::wheel);
    row.position->setEnabled(role == Role::locked || !row.position->text().isEmpty());
    row.position->setPlaceholderText(
        role == Role::locked ? quantity(0, row.unit) : roles.at(static_cast<std::size_t>(role)));
  }
}

}  // namespace trundle::ui
