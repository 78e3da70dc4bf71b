#pragma once

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QScrollArea>
#include <QWidget>

#include <optional>

#include "ui/document/playback.h"
#include "ui/document/study_document.h"
#include "ui/widgets/widgets.h"
#include "ui/window/lessons/lesson_shelf.h"
#include "ui/window/lessons/lesson_text.h"

namespace trundle::ui {

class ParameterRow;

/// The open lesson: its words, which scroll, above its sliders, which stay in reach.
class LessonPanel : public QWidget {
  Q_OBJECT

 public:
  LessonPanel(StudyDocument& document, const Playback& playback);

 signals:
  void editors_wanted();
  void lesson_wanted(const trundle::ui::ShelvedLesson& lesson);

 private:
  QWidget* make_words();
  QWidget* make_buttons();
  void start_over();
  void follow_study();
  void make_sliders();
  void find_neighbours();
  void show_words();
  void show_verdict(const ShownRun* shown);

  StudyDocument* document_;
  QLabel* title_ = make_label({}, "headline", "lesson-title");
  QPushButton* show_text_;
  LessonText* text_ = new LessonText("lesson-text");
  QWidget* question_ = new QFrame;
  LessonText* predict_ = new LessonText("lesson-predict");
  QPushButton* show_answer_;
  LessonText* answer_ = new LessonText("lesson-answer");
  QScrollArea* scroll_ = new QScrollArea;
  QVBoxLayout* sliders_ = new QVBoxLayout;
  QLabel* verdict_ = make_label({}, "muted", "lesson-verdict");
  QPushButton* previous_;
  QPushButton* next_;
  std::vector<ParameterRow*> rows_;
  QString rows_shape_;  ///< differs whenever the rows would
  std::optional<ShelvedLesson> before_;
  std::optional<ShelvedLesson> after_;
};

}  // namespace trundle::ui
