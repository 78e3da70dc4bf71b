#include <QComboBox>
#include <QFileDialog>
#include <QFontDatabase>
#include <QPlainTextEdit>
#include <QPushButton>

#include <utility>
#include <vector>

#include "core/analysis/export/export_analysis.h"
#include "core/files/files.h"
#include "core/study/limits_request.h"
#include "ui/pages/analysis_page.h"
#include "ui/pages/export/difference_highlighter.h"
#include "ui/pages/export/plugin_consent.h"
#include "ui/pages/page_makers.h"
#include "ui/widgets/text.h"
#include "ui/widgets/widgets.h"

namespace trundle::ui {
namespace {

/// Takes a study back to its robot: proved limits for ROS 2, or the controller in C.
class ExportPage : public AnalysisPage {
 public:
  explicit ExportPage(Workspace& workspace)
      : AnalysisPage(
            workspace, "export",
            {"Export", "Show the file",
             "Take the study back to your robot: limits for Nav2 and "
             "ros2_control,\nproved on bullet first, or the controller as C99 or a sketch."}) {
    add_note(request_note_);
    merge_->setToolTip("Puts the settings into a copy of your own YAML, and shows the difference");
    text_->setObjectName("exported-text");
    text_->setAccessibleName("The file");
    text_->setReadOnly(true);
    text_->setLineWrapMode(QPlainTextEdit::NoWrap);
    text_->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    set_body(or_invitation(text_));

    QPushButton* load = bar().add_button("Run your own code…", "load-plugin");
    load->setToolTip("Makes a C library or a Python file the study's controller");
    connect(load, &QPushButton::clicked, this,
            [this] { refusal().say(choose_plugin(document(), *this)); });
    connect(&document(), &StudyDocument::changed, this, &ExportPage::follow_request);
    connect(merge_, &QPushButton::clicked, this, &ExportPage::choose_own_file);
    connect(format_, &QComboBox::currentIndexChanged, this, [this] { own_file_.clear(); });
    for (QComboBox* list : {format_, precision_, release_, planner_}) {
      list->setMinimumContentsLength(list == format_ ? 16 : 8);
      connect(list, &QComboBox::currentIndexChanged, this, &ExportPage::follow_request);
    }
    follow_request();
    ask_before_running_plugins(document(), *this);
  }

  std::vector<Export> exports() const override {
    if (!has_result()) return {};
    const auto file = findings()->shared<ExportedFile>();
    return {{qt(file->format->title), qt(path_text(path_from(file->path).filename())), false,
             [file](const std::filesystem::path& path) { write_file(path, file->text); },
             job().is_stale()}};
  }

 private:
  void show_result() override {
    const auto& file = found<ExportedFile>();
    bar().say(qt(file.path), qt(file.verdict));
    highlighter_->setDocument(file.difference ? text_->document() : nullptr);
    text_->setPlainText(qt(file.difference.value_or(file.text)));
    if (!file.difference) return;
    bar().say(file.difference->empty() ? qt(file.path) + " has these settings already"
                                       : "What merging changes in " + qt(file.path),
              qt(file.verdict));
  }

  Arguments arguments() const override {
    Arguments given = AnalysisPage::arguments();
    if (!own_file_.isEmpty()) given.set(option::merge, {own_file_.toStdString()});
    return given;
  }

  /// Limits that are proved for the study as it stands serve any release, planner and file.
  void start() override {
    std::shared_ptr<const Limits> proved;
    if (has_result() && !job().is_stale()) proved = found<ExportedFile>().limits;
    shown_request_ = request();
    start_with([proved](Job& own) { return export_findings(own, proved); });
  }

  void choose_own_file() {
    own_file_ = own_file_.isEmpty()
                    ? QFileDialog::getOpenFileName(this, "Merge into your own file", {},
                                                   "ROS 2 parameters (*.yaml *.yml);;All files (*)")
                    : QString();
    follow_request();
    if (!own_file_.isEmpty() && !has_result()) start();
  }

  /// All that a file depends on, but for the robot.
  using Request = std::pair<QStringList, LimitsRequest>;
  Request request() const {
    return {{format_->currentText(), precision_->currentText(), release_->currentText(),
             planner_->currentText(), own_file_},
            release_->isEnabled() ? document().study().table<LimitsRequest>() : LimitsRequest()};
  }

  /// A file on show is made again for another choice, or other limits.
  void follow_request() {
    const Arguments given = arguments();
    if (!given.has(option::format)) return;
    const ExportFormat& format = chosen_format(given);
    const bool has_limits = format.from_limits != nullptr;
    request_note_->setText(has_limits ? describe_request() : QString());
    show_option(precision_, format.takes_precision);
    show_option(release_, has_limits);
    show_option(planner_, format.takes_planner() && own_file_.isEmpty());
    merge_->setVisible(has_limits);
    merge_->setText(own_file_.isEmpty() ? "Merge into my file…" : "Stop merging");
    if (has_result() && request() != shown_request_) start();
  }

  QString describe_request() const {
    const auto& request = document().study().table<LimitsRequest>();
    QString text =
        "As on the Limits page: " + qt(limit::styles.at(static_cast<std::size_t>(request.style))) +
        ", with a margin of " + quantity(request.margin, unit::percent, 2);
    for (std::size_t i = 0; i < limit::count; ++i) {
      const Parameter& parameter = limit::parameters.at(i);
      if (const auto held = request.held.at(i))
        text += QString(", %1 held at %2")
                    .arg(qt(parameter.label).toLower(), quantity(*held, parameter.unit, 3));
    }
    return text + '.';
  }

  QComboBox* format_ = add_option(option::format).list();
  QComboBox* precision_ = add_option(option::precision).list();
  QComboBox* release_ = add_option(option::ros).list();
  QComboBox* planner_ = add_option(option::planner).list();
  QPushButton* merge_ = bar().add_button({}, "merge-settings");
  QString own_file_;
  Request shown_request_;
  QLabel* request_note_ = make_label({}, "muted", "export-request");
  QPlainTextEdit* text_ = new QPlainTextEdit;
  DifferenceHighlighter* highlighter_ = new DifferenceHighlighter(this);
};

}  // namespace

Page* make_export_page(Workspace& workspace) { return new ExportPage(workspace); }

}  // namespace trundle::ui
