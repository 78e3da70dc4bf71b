#include "ui/window/lessons/lesson_panel.h"

#include <QScrollBar>

#include <algorithm>
#include <utility>

#include "core/report/words.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme/presentation.h"
#include "ui/window/lessons/lesson_sliders.h"

namespace trundle::ui {
namespace {

/// A click leaves the focus where it is, so that the space bar goes on playing and pausing.
QPushButton* make_lesson_button(const QString& text, const QString& id, const QString& tip = {}) {
  QPushButton* button = make_button(text, id);
  button->setFocusPolicy(Qt::TabFocus);
  button->setToolTip(tip);
  return button;
}

}  // namespace

LessonPanel::LessonPanel(StudyDocument& document, const Playback& playback)
    : document_(&document),
      show_text_(make_lesson_button({}, "show-text")),
      show_answer_(make_lesson_button({}, "show-answer")),
      previous_(make_lesson_button("‹", "previous-lesson")),
      next_(make_lesson_button("Next ›", "next-lesson")) {
  setObjectName("lesson");
  title_->setContentsMargins(12, 10, 8, 4);
  scroll_->setAccessibleName("Lesson");
  scroll_->setWidget(make_words());
  scroll_->setWidgetResizable(true);
  scroll_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  sliders_->setContentsMargins(12, 8, 4, 10);
  sliders_->setSpacing(6);

  // Always one line, so that the sliders stay still under a drag.
  verdict_->setWordWrap(false);
  verdict_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  verdict_->setContentsMargins(12, 0, 8, 6);

  column_of(this, {title_, {scroll_, 1}, sliders_, verdict_, make_buttons()})->insertStretch(4);

  connect(&document, &StudyDocument::opened, this, &LessonPanel::start_over);
  connect(&document, &StudyDocument::changed, this, &LessonPanel::follow_study);
  connect(&playback, &Playback::run_changed, this,
          [this, &playback] { show_verdict(playback.current()); });
  start_over();
  follow_study();
  follow_presentation(this, [this] {
    scroll_->setMaximumHeight(type_scaled(470));  // a tall screen keeps the sliders near the words
    show_words();
  });
}

QWidget* LessonPanel::make_words() {
  question_->setProperty("role", "question");
  auto* card = new QVBoxLayout(question_);
  card->addWidget(make_label("Predict", "heading"));
  card->addWidget(predict_);
  card->addWidget(show_answer_, 0, Qt::AlignLeft);
  card->addWidget(answer_);

  auto* words = new QWidget;
  auto* column = new QVBoxLayout(words);
  column->setContentsMargins(12, 4, 10, 4);
  column->setSpacing(10);
  column->addWidget(show_text_, 0, Qt::AlignLeft);
  column->addWidget(text_);
  column->addWidget(question_);
  column->addStretch();

  for (QPushButton* button : {show_text_, show_answer_}) {
    button->setCheckable(true);
    connect(button, &QPushButton::toggled, this, &LessonPanel::show_words);
  }
  connect(show_answer_, &QPushButton::toggled, this, [this] { show_text_->setChecked(false); });
  // The answer comes last, and may open out of sight.
  QScrollBar* bar = scroll_->verticalScrollBar();
  connect(bar, &QScrollBar::rangeChanged, this, [this, bar](int /*least*/, int most) {
    if (show_answer_->isChecked() && !show_text_->isChecked()) bar->setValue(most);
  });
  return words;
}

QWidget* LessonPanel::make_buttons() {
  QPushButton* reset =
      make_lesson_button("Reset", "reset-lesson", "Puts the sliders back, and hides the answer");
  QPushButton* editors =
      make_lesson_button("Editors", "show-editors", "Shows all the editors in place of the lesson");
  previous_->setAccessibleName("Previous lesson");
  next_->setAccessibleName("Next lesson");
  auto* bar = new QWidget;
  bar->setProperty("role", "bar");
  auto* line = new QHBoxLayout(bar);
  line->setContentsMargins(8, 4, 8, 4);
  line->setSpacing(4);
  line->addWidget(reset);
  line->addWidget(editors);
  line->addStretch();
  line->addWidget(previous_);
  line->addWidget(next_);

  connect(reset, &QPushButton::clicked, this, [this] {
    reset_lesson(*document_);
    show_answer_->setChecked(false);
  });
  connect(editors, &QPushButton::clicked, this, &LessonPanel::editors_wanted);
  // Copies, since opening a lesson replaces its neighbours.
  connect(previous_, &QPushButton::clicked, this,
          [this] { emit lesson_wanted(ShelvedLesson(*before_)); });
  connect(next_, &QPushButton::clicked, this,
          [this] { emit lesson_wanted(ShelvedLesson(*after_)); });
  return bar;
}

void LessonPanel::start_over() {
  rows_shape_.clear();
  show_text_->setChecked(false);
  show_answer_->setChecked(false);
  scroll_->verticalScrollBar()->setValue(0);
  find_neighbours();
}

void LessonPanel::follow_study() {
  if (!document_->study().tables.find<Lesson>()) return;
  show_words();
  make_sliders();
  for (ParameterRow* row : rows_) row->refresh();
}

/// Keeps the rows if it can, so that a slider survives its own drag.
void LessonPanel::make_sliders() {
  const Study& study = document_->study();
  std::vector<Binding> bindings;
  QString shape = "rows";
  for (const LessonSlider& slider : study.table<Lesson>().sliders) {
    bindings.push_back(slider_binding(study, slider));
    bindings.back().purpose = Purpose::trial;
    const Span& span = slider.parameter.slider;
    shape += dotted(bindings.back().path) + QString(" %1 %2 ").arg(span.low).arg(span.high);
    if (slider.kind == LessonSlider::Kind::truth) bindings.back().note = "true";
    if (slider.kind == LessonSlider::Kind::start) bindings.back().note = "at the start";
  }
  if (std::exchange(rows_shape_, shape) == shape) return;
  for (ParameterRow* row : std::exchange(rows_, {})) {
    for (QWidget* child : row->findChildren<QWidget*>()) child->blockSignals(true);
    row->hide();
    row->deleteLater();
  }
  for (Binding& binding : bindings) {
    rows_.push_back(new ParameterRow(*document_, std::move(binding)));
    sliders_->addWidget(rows_.back());
  }
}

void LessonPanel::find_neighbours() {
  before_ = after_ = std::nullopt;
  if (!document_->study().tables.find<Lesson>()) return;
  const std::vector<ShelvedLesson> all = shelved_lessons();
  const QString source = document_->path().isEmpty() ? document_->title() : document_->path();
  if (const auto here = std::ranges::find(all, source, &ShelvedLesson::source); here != all.end()) {
    if (here != all.begin()) before_ = *(here - 1);
    if (here + 1 != all.end()) after_ = *(here + 1);
  }
  for (const auto& [button, lesson] : {std::pair{previous_, before_}, {next_, after_}}) {
    button->setEnabled(lesson.has_value());
    button->setToolTip(lesson ? plain_tip(lesson->title) : "");
  }
}

void LessonPanel::show_verdict(const ShownRun* shown) {
  if (shown == nullptr || shown->is_live()) return verdict_->clear();
  const bool passed = shown->run->verdict.passed;
  verdict_->setText(passed
                        ? "This run passes"
                        : qt("This run fails " + failed_gate_names(shown->model(), *shown->run)));
  verdict_->setToolTip(
      plain_tip(qt(describe_verdict(*shown->study, shown->subject.scenario, *shown->run))));
  set_role(verdict_, passed ? "muted" : "failed");
}

void LessonPanel::show_words() {
  const auto* lesson = document_->study().tables.find<Lesson>();
  if (!lesson) return;
  title_->setText(qt(lesson->title));
  text_->show_markdown(lesson->text);
  predict_->show_markdown(lesson->predict);
  answer_->show_markdown(lesson->answer);

  // In front of a class the teacher does the talking, and the question gets the room.
  const bool has_question = !lesson->predict.empty() || !lesson->answer.empty();
  const bool can_fold = is_presenting() && has_question;
  show_text_->setVisible(can_fold);
  show_text_->setText(show_text_->isChecked() ? "Hide the text" : "Show the text");
  text_->setVisible(!can_fold || show_text_->isChecked());
  question_->setVisible(has_question);
  show_answer_->setVisible(!lesson->answer.empty());
  show_answer_->setText(show_answer_->isChecked() ? "Hide the answer" : "Show the answer");
  answer_->setVisible(show_answer_->isChecked());
}

}  // namespace trundle::ui
