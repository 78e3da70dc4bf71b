#include <QFileDialog>

#include "core/analysis/mark/mark_analysis.h"
#include "core/study/input_error.h"
#include "ui/pages/analysis_page.h"
#include "ui/pages/page_makers.h"
#include "ui/pages/table_view.h"
#include "ui/widgets/dialogs.h"

namespace trundle::ui {
namespace {

/// Students' controllers, each qualified on the open study.
class MarkPage : public AnalysisPage {
 public:
  explicit MarkPage(Workspace& workspace)
      : AnalysisPage(
            workspace, "mark",
            {"Mark", "Mark",
             "Score your students' controllers against the open study's robot, scenarios "
             "and gates.\nChoose a folder of their studies, or a table with a row of gains "
             "for each student."}) {
    QPushButton* folder = make_button("Folder of studies…", "choose-studies");
    QPushButton* table = make_button("Table of gains…", "choose-gains");
    table->setToolTip("A CSV file with the column student, and a column for each controller key");
    work_->setObjectName("students-work");
    work_->setPlaceholderText("A folder or a CSV file");
    work_->setMinimumWidth(180);
    auto* choice = new QWidget;
    auto* line = new QHBoxLayout(choice);
    line->setContentsMargins({});
    for (QWidget* each : std::initializer_list<QWidget*>{work_, folder, table})
      line->addWidget(each);
    work_->setAccessibleName("Students' work");
    add_option("Students' work", choice);
    keys_->setObjectName("free-keys");
    keys_->setPlaceholderText("As the study allows");
    keys_->setToolTip(
        "The controller's keys as the file spells them, such as kp, ki. The rest stay yours.\n"
        "If this is empty, they may set the keys in lesson.may_set, or else any gain and the "
        "type.");
    add_option("They may set", keys_);
    set_body(or_invitation(make_label_list("Marks", {unsaved_, marks_})));

    connect(folder, &QPushButton::clicked, this, [this] {
      take(QFileDialog::getExistingDirectory(this, "Students' studies", last_folder()));
    });
    connect(table, &QPushButton::clicked, this, [this] {
      take(QFileDialog::getOpenFileName(this, "Students' gains", last_folder(),
                                        "CSV (*.csv *.txt);;All files (*)"));
    });
  }

 private:
  Arguments arguments() const override {
    if (work_->text().trimmed().isEmpty())
      throw InputError("First choose a folder of studies or a table of gains.");
    Arguments given;
    given.set(option::submissions, {work_->text().trimmed().toStdString()});
    const QStringList keys = keys_->text().replace(',', ' ').split(' ', Qt::SkipEmptyParts);
    std::vector<std::string> names(static_cast<std::size_t>(keys.size()));
    std::ranges::transform(keys, names.begin(), &QString::toStdString);
    given.set(option::free_key, std::move(names));
    return given;
  }

  void start() override {
    is_of_unsaved_study_ = document().is_modified();
    start_with({}, &selection().engine());
  }

  void show_result() override {
    unsaved_->say(is_of_unsaved_study_
                      ? "These marks are for the study as you have changed it, sliders included, "
                        "and not as it is saved. Reset or save it, and mark again."
                      : "");
    marks_->show_table(findings()->report.table("marks"));
  }

  void take(const QString& path) {
    if (path.isEmpty()) return;
    remember_folder_of(path);
    work_->setText(QDir::toNativeSeparators(path));
  }

  QLineEdit* work_ = new QLineEdit;
  QLineEdit* keys_ = new QLineEdit;
  bool is_of_unsaved_study_ = false;
  Notice* unsaved_ = new Notice("warning", "marks-unsaved");
  TableView* marks_ = new TableView("marks", 4);
};

}  // namespace

Page* make_mark_page(Workspace& workspace) { return new MarkPage(workspace); }

}  // namespace trundle::ui
