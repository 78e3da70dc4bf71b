#include <QComboBox>
#include <QFontDatabase>
#include <QPlainTextEdit>
#include <QPushButton>

#include <utility>
#include <vector>

#include "core/analysis/export/export_analysis.h"
#include "core/files/files.h"
#include "core/study/limits_request.h"
#include "ui/pages/analysis_page.h"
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
    connect(format_, &QComboBox::currentIndexChanged, this, &ExportPage::follow_request);
    connect(precision_, &QComboBox::currentIndexChanged, this, &ExportPage::follow_request);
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
    text_->setPlainText(qt(file.text));
  }

  /// A file on show is made again for another format, precision, margin or held limit.
  void follow_request() {
    const auto& request = document().study().table<LimitsRequest>();
    const bool are_limits_new = std::exchange(request_, request) != request;
    const Arguments given = arguments();
    if (!given.has(option::format)) return;
    const ExportFormat& format = chosen_format(given);
    const bool has_limits = format.from_limits != nullptr;
    request_note_->setText(has_limits ? describe_request() : QString());
    precision_->setEnabled(format.takes_precision);
    if (!has_result()) return;
    const auto& shown = found<ExportedFile>();
    if (shown.format != &format || shown.precision != chosen_precision(given) ||
        (are_limits_new && has_limits))
      start();
  }

  QString describe_request() const {
    QString text =
        "As on the Limits page: a margin of " + quantity(request_.margin, unit::percent, 2);
    for (std::size_t i = 0; i < limit::count; ++i) {
      const Parameter& parameter = limit::parameters.at(i);
      if (const auto held = request_.held.at(i))
        text += QString(", %1 held at %2")
                    .arg(qt(parameter.label).toLower(), quantity(*held, parameter.unit, 3));
    }
    return text + '.';
  }

  QComboBox* format_ = add_option(option::format).list();
  QComboBox* precision_ = add_option(option::precision).list();
  LimitsRequest request_;
  QLabel* request_note_ = make_label({}, "muted", "export-request");
  QPlainTextEdit* text_ = new QPlainTextEdit;
};

}  // namespace

Page* make_export_page(Workspace& workspace) { return new ExportPage(workspace); }

}  // namespace trundle::ui
