#pragma once

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QWidget>

#include <string>
#include <vector>

#include "core/import/urdf/import.h"

namespace trundle::ui {

/// What the user can tell an import: its answers, and the pose of the locked joints.
class ImportForm : public QWidget {
  Q_OBJECT

 public:
  ImportForm();

  /// Forgets every answer.
  void reset();
  /// Throws InputError if something that is typed cannot be read.
  urdf::Request request(const std::filesystem::path& file) const;
  /// Lists the robot's joints, shows what was found in each empty field, and marks those asked for.
  void show_import(const urdf::Import& result);

 signals:
  void changed();

 private:
  struct JointRow {
    std::string name;
    Unit unit;
    QCheckBox* is_wheel;
    QLineEdit* position;
  };

  QComboBox* add_list(const QString& label, const QString& id,
                      std::span<const std::string_view> items);
  QLineEdit* make_field(const QString& label, const QString& id);
  void choose_package_folder();
  void choose_settings();
  void name_settings();
  void show_data_sheet(const urdf::Import& result);
  void list_joints(const std::vector<urdf::MovingJoint>& joints);

  QFormLayout* answers_;
  QFormLayout* joint_rows_;
  QWidget* joints_heading_;
  QComboBox* base_;
  QComboBox* forward_;
  QComboBox* up_;
  QLineEdit* radius_;
  QLineEdit* mass_;
  QLineEdit* arguments_;
  QLineEdit* top_speed_;
  QLineEdit* torque_;
  QLineEdit* counts_;
  QPushButton* packages_;
  QComboBox* settings_;
  std::vector<std::filesystem::path> package_paths_;
  std::vector<std::filesystem::path> settings_files_;
  std::vector<JointRow> joints_;
  bool are_wheels_chosen_ = false;
};

}  // namespace trundle::ui
