#include <QApplication>
#include <QBoxLayout>
#include <QKeyEvent>
#include <QLineEdit>
#include <QPushButton>
#include <QSet>
#include <QWidget>

#include <algorithm>
#include <array>

#include "ui/document/free_drive.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/widgets.h"
#include "ui/window/window_parts.h"

namespace trundle::ui {
namespace {

constexpr std::array<int, 10> steering_keys{Qt::Key_Up, Qt::Key_Down, Qt::Key_Left, Qt::Key_Right,
                                            Qt::Key_W,  Qt::Key_S,    Qt::Key_A,    Qt::Key_D,
                                            Qt::Key_Q,  Qt::Key_E};

QString steering_hint(const Model& model) {
  if (model.changes_height())
    return "Steer with the arrow keys or WASD; hold Q to rise and E to crouch. Drag the robot to "
           "shove it.";
  if (model.moves_sideways())
    return "Steer with the arrow keys or WASD; Q and E go sideways. Drag the robot to shove it.";
  return "Steer with the arrow keys or WASD. Drag from the robot to shove it.";
}

/// Takes the transport bar's place in free drive, and turns held keys into steering.
class DriveBar : public QWidget {
 public:
  DriveBar(FreeDrive& free_drive, const StudyDocument& document)
      : free_drive_(&free_drive), document_(&document) {
    hint_->setWordWrap(false);  // a wrapped label would ask for height that the charts need
    QPushButton* restart = make_button("Restart", "restart");
    auto* line = new QHBoxLayout(this);
    line->setContentsMargins(12, 3, 8, 3);
    line->addWidget(hint_, 1);
    QPushButton* save = make_button("Save as scenario", "save-drive");
    save->setToolTip("Adds your steering and shoves since the last start to the study");
    line->addWidget(save);
    line->addWidget(restart);
    connect(save, &QPushButton::clicked, this, [this] {
      attempt(window(), "The drive was not saved.", [this] { free_drive_->save_as_scenario(); });
    });
    connect(restart, &QPushButton::clicked, &free_drive, &FreeDrive::restart);
    connect(&free_drive, &FreeDrive::state_changed, this, &DriveBar::refresh);
  }

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override {
    if (event->type() == QEvent::WindowDeactivate && watched == window()) {
      held_.clear();  // their release will go elsewhere
      steer();
    }
    const bool is_press = event->type() == QEvent::KeyPress;
    if (!is_press && event->type() != QEvent::KeyRelease) return false;
    const auto* target = qobject_cast<QWidget*>(watched);
    const auto* key = static_cast<QKeyEvent*>(event);
    if (target == nullptr || std::ranges::count(steering_keys, key->key()) == 0) return false;
    const bool is_typing = qobject_cast<QLineEdit*>(QApplication::focusWidget()) != nullptr ||
                           qobject_cast<QLineEdit*>(watched) != nullptr ||
                           key->modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier);
    if (is_press ? is_typing || target->window() != window() : !held_.contains(key->key())) {
      return false;
    }
    if (key->isAutoRepeat()) return true;
    if (is_press) {
      held_.insert(key->key());
    } else {
      held_.remove(key->key());
    }
    steer();
    return true;
  }

 private:
  void refresh() {
    set_role(hint_, free_drive_->has_fallen() ? "failed" : "");
    if (document_->study().model->has_floor()) {
      hint_->setText(free_drive_->has_fallen() ? "It fell. Press R to stand it up again."
                                               : steering_hint(*document_->study().model));
    } else {
      hint_->setText(free_drive_->has_fallen()
                         ? "It ran away. Press R to start again."
                         : "The arrow keys move the target. Drag from the model to shove it.");
    }
    // Watching the whole application keeps the keys steering after a click on a slider.
    if (free_drive_->is_on()) {
      qApp->installEventFilter(this);
    } else {
      qApp->removeEventFilter(this);
      held_.clear();
    }
  }

  void steer() {
    const auto held = [this](auto... keys) { return (held_.contains(keys) || ...) ? 1.0 : 0.0; };
    const double forward = held(Qt::Key_Up, Qt::Key_W) - held(Qt::Key_Down, Qt::Key_S);
    const double left = held(Qt::Key_Left, Qt::Key_A) - held(Qt::Key_Right, Qt::Key_D);
    if (document_->study().model->has_floor()) {
      free_drive_->steer(forward, left, held(Qt::Key_Q) - held(Qt::Key_E));
    } else {
      // It has one way to move, which is to the right on the screen, and heeds one of the two.
      const double onward = std::clamp(forward - left, -1.0, 1.0);
      free_drive_->steer(onward, onward);
    }
  }

  FreeDrive* free_drive_;
  const StudyDocument* document_;
  QLabel* hint_ = make_label({}, "", "drive-hint");
  QSet<int> held_;
};

}  // namespace

QWidget* make_drive_bar(Workspace& workspace) {
  return new DriveBar(workspace.free_drive, workspace.document);
}

}  // namespace trundle::ui
