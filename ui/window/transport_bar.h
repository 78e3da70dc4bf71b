#pragma once

#include <QWidget>

#include "ui/document/playback.h"

class QLabel;
class QSlider;
class QToolButton;

namespace trundle::ui {

/// Play, pause, step, scrub and speed.
class TransportBar : public QWidget {
 public:
  explicit TransportBar(Playback& playback);

 private:
  QToolButton* make_step_button(int rows);
  QWidget* make_speed_list();
  void show_time();

  Playback* playback_;
  QToolButton* play_;
  QSlider* scrubber_;
  QLabel* time_;
};

}  // namespace trundle::ui
