#include <QPushButton>
#include <QScrollArea>
#include <QTimer>

#include "core/study/lesson.h"
#include "ui/editors/editor_parts.h"
#include "ui/widgets/splitter.h"
#include "ui/widgets/theme/presentation.h"
#include "ui/widgets/widgets.h"
#include "ui/window/lessons/lesson_panel.h"
#include "ui/window/study_files.h"
#include "ui/window/window_parts.h"

namespace trundle::ui {
namespace {

/// The left of the window: the editors or, in their place, the open lesson. A lesson that is
/// opened also brings up its page. Its one action gives it the focus.
class SidePane : public QWidget {
 public:
  SidePane(Workspace& workspace, StudyFiles& files, PageTabs& pages)
      : document_(&workspace.document), pages_(&pages), editors_(make_editor_pane(workspace)) {
    auto* lesson = new LessonPanel(workspace.document, workspace.playback);
    QPushButton* way_back = make_button("‹ Back to the lesson", "show-lesson", "strip");
    lesson_ = lesson;
    way_back_ = way_back;
    column_of(this, {lesson_, way_back_, editors_});

    addAction("Go to the &editors", Qt::CTRL | Qt::Key_L, this, [this] {
      (editors_->isVisible() ? editors_ : lesson_->findChild<QScrollArea*>())
          ->setFocus(Qt::TabFocusReason);
    })->setObjectName("go-to-editors");

    const auto want_editors = [this](bool wanted) {
      wants_editors_ = wanted;
      show_choice();
    };
    const auto begin = [this, want_editors, &pages] {
      want_editors(false);
      if (const auto* open = document_->study().tables.find<Lesson>())
        pages.show_page(QString::fromStdString(open->page));
    };
    connect(lesson, &LessonPanel::editors_wanted, this, [want_editors] { want_editors(true); });
    connect(way_back, &QPushButton::clicked, this, [want_editors] { want_editors(false); });
    connect(lesson, &LessonPanel::lesson_wanted, &files, &StudyFiles::open_lesson);
    connect(document_, &StudyDocument::opened, this, begin);
    connect(document_, &StudyDocument::changed, this, &SidePane::show_choice);
    connect(&pages, &QTabWidget::currentChanged, this, &SidePane::show_choice);
    on_presentation_change(this, [this] { show_choice(); });
    begin();
  }

 private:
  void show_choice() {
    const bool has_lesson = document_->study().tables.find<Lesson>() != nullptr;
    lesson_->setVisible(has_lesson && !wants_editors_);
    way_back_->setVisible(has_lesson && wants_editors_);
    editors_->setVisible(!has_lesson || wants_editors_);
    // On a projector, the pages that do not follow the sliders need the editors' room.
    const PageGroup group = pages_->current_group();
    const bool is_idle = group == PageGroup::explore || group == PageGroup::design;
    const bool gives_way = is_presenting() && !has_lesson && is_idle;
    if (parentWidget()) setHidden(gives_way);  // or else it would come up as a window
    claim_width();
  }

  /// Text needs more width than the editors do.
  void claim_width() {
    // Later, when it is in its splitter and the fonts have settled.
    QTimer::singleShot(0, this, [this] {
      QList<int> shares;
      if (document_->study().tables.find<Lesson>()) shares = {26, 74};
      if (is_presenting()) shares = {29, 71};
      if (auto* splitter = qobject_cast<Splitter*>(parentWidget())) splitter->impose(shares);
    });
  }

  const StudyDocument* document_;
  const PageTabs* pages_;
  QWidget* lesson_;
  QWidget* way_back_;
  QWidget* editors_;
  bool wants_editors_ = false;
};

}  // namespace

QWidget* make_side_pane(Workspace& workspace, StudyFiles& files, PageTabs& pages) {
  return new SidePane(workspace, files, pages);
}

}  // namespace trundle::ui
