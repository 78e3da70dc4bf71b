#include <QBoxLayout>
#include <QComboBox>
#include <QLineEdit>
#include <QPushButton>

#include "core/study/firmware/wiring.h"
#include "ui/widgets/text.h"
#include "ui/widgets/widgets.h"
#include "ui/window/window_parts.h"

namespace trundle::ui {
namespace {

/// In free drive, types into a firmware's serial port, presses its buttons, and shows its last
/// line.
class SerialBar : public QWidget {
 public:
  SerialBar(FreeDrive& free_drive, const StudyDocument& document)
      : free_drive_(&free_drive), document_(&document) {
    auto* field = new QLineEdit;
    field->setObjectName("serial-input");
    field->setAccessibleName("Send to the firmware");
    field->setPlaceholderText("Send to the firmware");
    field->setMaxLength(200);
    QComboBox* ending = make_combo("line-ending");
    ending->setAccessibleName("Line ending");
    ending->addItem("New line", "\n");
    ending->addItem("Carriage return", "\r");
    ending->addItem("No ending", "");
    printed_->setWordWrap(false);
    printed_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);

    auto* line = new QHBoxLayout(this);
    line->setContentsMargins(12, 3, 8, 3);
    line->addWidget(field, 1);
    line->addWidget(ending);
    line->addLayout(buttons_);
    line->addWidget(printed_, 2);
    connect(field, &QLineEdit::returnPressed, this, [this, field, ending] {
      free_drive_->type((field->text() + ending->currentData().toString()).toStdString());
      field->clear();
    });
    connect(&free_drive, &FreeDrive::printed, printed_, &QLabel::setText);
    connect(&free_drive, &FreeDrive::state_changed, this, &SerialBar::refresh);
    hide();
  }

 private:
  void refresh() {
    const Study& study = document_->study();
    setVisible(free_drive_->is_on() && study.controller_type() == "firmware");
    qDeleteAll(findChildren<QPushButton*>());
    for (const ButtonWiring& each : study.table<Wiring>().buttons) {
      QPushButton* button = make_button(plain_menu_text(qt(each.name)), "press:" + qt(each.name));
      button->setToolTip("Presses this button of the robot");
      connect(button, &QPushButton::clicked, this,
              [this, name = each.name] { free_drive_->press(name); });
      buttons_->addWidget(button);
    }
  }

  FreeDrive* free_drive_;
  const StudyDocument* document_;
  QHBoxLayout* buttons_ = new QHBoxLayout;
  QLabel* printed_ = make_label({}, "muted", "serial-output");
};

}  // namespace

QWidget* make_serial_bar(Workspace& workspace) {
  return new SerialBar(workspace.free_drive, workspace.document);
}

}  // namespace trundle::ui
