#pragma once

#include "ui/document/runner.h"

namespace trundle::ui {

/// Runs the selected robot in real time on the selected scenario's ground, under the user's hand.
class FreeDrive : public QObject {
  Q_OBJECT
 public:
  static constexpr double history = 15;  ///< s of trace that are kept

  FreeDrive(StudyDocument& document, Selection& selection, Runner& runner, Playback& playback);

  bool is_on() const { return link_ != nullptr; }
  bool has_fallen() const { return has_fallen_; }
  void set_on(bool on);
  void restart();

  /// Each from −1 to 1, as a share of Looks::free_drive. On legs, `sideways` is upward.
  void steer(double forward, double left, double sideways = 0);
  /// Along the world's axes, as multiples of Model::shove.
  void shove(double x, double y);
  /// These two are for a firmware.
  void type(const std::string& text);
  void press(const std::string& button);
  /// Adds all that has been done since the last start to the study, and leaves free drive to show
  /// it. Throws InputError.
  void save_as_scenario();

 signals:
  void state_changed();
  /// The last line from a firmware's serial port.
  void printed(const QString& line);

 private:
  struct Link;
  static void drive(const ShownRun& setup, Link& link, const std::stop_token& stop);
  void start();
  void follow_edit();
  void collect();

  StudyDocument* document_;
  Selection* selection_;
  Runner* runner_;
  Playback* playback_;
  std::shared_ptr<Link> link_;
  ShownRun live_;
  Command command_;
  bool has_fallen_ = false;
  QTimer frame_;
  Worker worker_;
};

}  // namespace trundle::ui
