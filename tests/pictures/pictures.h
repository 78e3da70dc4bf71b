#pragma once

#include "tests/ui/support/every_page.h"
#include "ui/widgets/theme/presentation.h"

namespace trundle::ui {

/// Saves pictures of the real window, in the current folder.
class Pictures : public EveryPage {
 protected:
  void TearDown() override { set_presenting(false); }

  void open(const QString& study, QSize size = {1440, 860}) {
    launch(study);
    window->resize(size);
  }

  void pause_at(double time) const {
    shown();
    playback().set_playing(false);
    playback().seek(time);
  }

  bool is_at_rest() const {
    const Workspace& state = workspace();
    const auto* live = qobject_cast<LivePage*>(&pages().current());
    return !state.document.is_being_analysed() && state.runner.is_current() &&
           state.envelope.is_current() && !state.envelope.is_refining() &&
           (live == nullptr || live->is_current());
  }

  /// Some work starts only after a pause, so the rest must last.
  void finish() const {
    constexpr int patience_ms = 30 * 60'000;
    constexpr int pause_ms = 1500;
    do {
      if (!QTest::qWaitFor([this] { return is_at_rest(); }, patience_ms))
        throw std::runtime_error("the window's work does not end");
    } while (QTest::qWaitFor([this] { return !is_at_rest(); }, pause_ms));
  }

  void save(const QString& name, int height = -1) const {
    finish();
    save_now(name, height);
  }

  void save_now(const QString& name, int height = -1) const {
    QApplication::processEvents();
    for (QWidget* ring : window->findChildren<QWidget*>("focus-ring")) ring->hide();
    for (const QLabel* label : window->findChildren<QLabel*>()) {
      if (label->isVisible() && label->property("role").toString() == "error")
        ADD_FAILURE() << name.toStdString() << " shows an error: " << label->text().toStdString();
    }
    EXPECT_TRUE(window->grab({0, 0, window->width(), height}).save(name + ".png"));
  }
};

}  // namespace trundle::ui
