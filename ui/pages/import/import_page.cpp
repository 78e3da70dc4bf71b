#include "ui/pages/import/import_page.h"

#include <QBoxLayout>
#include <QDropEvent>
#include <QFileDialog>
#include <QMimeData>
#include <QSplitter>

#include "core/analysis/import/import_analysis.h"
#include "core/files/files.h"
#include "core/study/input_error.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/text.h"

namespace trundle::ui {
namespace {

constexpr const char* import_invitation =
    "Make a study of your own robot from its URDF or xacro file. Choose the file, or drop it on "
    "this window.\nTrundle finds the wheels, the kind of base and the mass, and says what it had "
    "to guess.";

/// Empty unless it is one robot description.
QString dropped_robot(const QMimeData& data) {
  const QString file = data.urls().size() == 1 ? data.urls().first().toLocalFile() : QString();
  return ImportPage::takes(file) ? file : QString();
}

}  // namespace

ImportPage::ImportPage() {
  QPushButton* first = make_button("Choose a file…", "import-choose", "primary");
  QPushButton* another = make_button("Choose a file…", "import-choose");
  QPushButton* again = make_button("Read again", "import-again");
  auto* bar = new QHBoxLayout;
  bar->addWidget(headline_, 1);
  for (QPushButton* button : {another, again, open_}) bar->addWidget(button);
  auto* top = new QVBoxLayout;
  top->setContentsMargins(12, 6, 10, 6);
  top->addLayout(bar);
  top->addWidget(problem_);
  top->addWidget(questions_);

  auto* answers = new QScrollArea;
  answers->setAccessibleName("Answers");
  answers->setWidgetResizable(true);
  answers->setWidget(form_);
  QSplitter* views = make_splitter(Qt::Vertical, {{above_, 50}, {side_, 50}});
  QWidget* body = make_column(
      {top, {make_splitter(Qt::Horizontal, {{answers, 27}, {notes_, 41}, {views, 32}}), 1}});
  stack_->addWidget(make_invitation(make_label(import_invitation, "muted"), first));
  stack_->addWidget(body);
  column_of(this, {stack_});

  for (const QPushButton* button : {first, another})
    connect(button, &QPushButton::clicked, this, &ImportPage::choose_file);
  connect(again, &QPushButton::clicked, this, &ImportPage::start);
  connect(form_, &ImportForm::changed, this, &ImportPage::start);
  connect(&worker_, &Worker::failed, this, &ImportPage::show_failure);
  connect(open_, &QPushButton::clicked, this, [this] {
    setFocus();  // which commits a half-typed answer
    opens_when_read_ = is_reading_;
    if (!is_reading_ && result_ && result_->study) emit study_wanted(*result_->study);
  });
}

std::vector<Picture> ImportPage::pictures() const {
  if (!result_) return {};
  return plot_pictures(qt(result_->robot), "import");
}

void ImportPage::choose_file() {
  const QString file = QFileDialog::getOpenFileName(this, "Import a robot", last_folder(),
                                                    "Robot (*.urdf *.xacro *.xml);;All files (*)");
  if (file.isEmpty()) return;
  remember_folder_of(file);
  load(file);
}

bool ImportPage::takes(const QString& file) {
  return QStringList{"urdf", "xacro", "xml", "sdf"}.contains(QFileInfo(file).suffix().toLower());
}

void ImportPage::take_drops_on(QWidget& window) {
  window.setAcceptDrops(true);
  window.installEventFilter(this);
}

bool ImportPage::eventFilter(QObject* watched, QEvent* event) {
  if (event->type() != QEvent::DragEnter && event->type() != QEvent::Drop)
    return Page::eventFilter(watched, event);
  auto* drop = static_cast<QDropEvent*>(event);
  const QString file = dropped_robot(*drop->mimeData());
  if (file.isEmpty()) return false;
  drop->setDropAction(Qt::CopyAction);
  drop->accept();
  if (event->type() == QEvent::Drop) load(file);
  return true;
}

void ImportPage::load(const QString& file) {
  file_ = file;
  form_->reset();
  show_failure({});
  headline_->setText("Reading " + QFileInfo(file).fileName() + "…");
  stack_->setCurrentIndex(1);
  emit show_wanted();
  start();
}

void ImportPage::start() {
  try {
    worker_.start([this,
                   request = form_->request(path_from(file_.toStdString()))](const Task& task) {
      task.post([this, result = std::make_shared<const urdf::Import>(urdf::import_robot(request))] {
        show_result(result);
      });
    });
    is_reading_ = true;
  } catch (const InputError& error) {
    worker_.cancel();
    show_failure(qt(error.what()));
  }
}

void ImportPage::show_result(std::shared_ptr<const urdf::Import> result) {
  result_ = std::move(result);
  is_reading_ = false;
  const Report report = import_report(*result_);
  headline_->setText(qt(report.headline));
  open_->setEnabled(result_->study.has_value());
  problem_->say({});
  QStringList questions;
  for (const urdf::Question& question : result_->notes.questions) questions << qt(question.text);
  questions_->say(questions.join('\n'));
  form_->show_import(*result_);
  above_->show_plot(outline_plot(result_->outlines, Viewpoint::above));
  side_->show_plot(outline_plot(result_->outlines, Viewpoint::side));
  notes_->clear();
  const auto add_notes = [this](const Bullets& notes, const char* role) {
    notes_->add(make_label(qt(notes.title), "heading"));
    for (const std::string& line : notes.items) notes_->add(make_label(qt(line), role));
  };
  if (!report.caveats.empty()) add_notes({"Warnings", report.caveats}, "warning");
  for (const Report::Block& block : report.blocks) {
    if (const auto* notes = std::get_if<Bullets>(&block)) add_notes(*notes, "");
  }
  if (std::exchange(opens_when_read_, false) && result_->study) emit study_wanted(*result_->study);
}

void ImportPage::show_failure(const QString& reason) {
  result_.reset();
  is_reading_ = opens_when_read_ = false;
  headline_->setText(QFileInfo(file_).fileName() + " is not imported");
  open_->setEnabled(false);
  problem_->say(reason);
  questions_->say({});
  notes_->clear();
  above_->show_plot(outline_plot({}, Viewpoint::above));
  side_->show_plot(outline_plot({}, Viewpoint::side));
}

}  // namespace trundle::ui
