#include <QApplication>
#include <QFileDialog>
#include <QFontDatabase>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QScopeGuard>
#include <QTabWidget>

#include "core/analysis/firmware/firmware_analysis.h"
#include "core/analysis/registry.h"
#include "core/files/files.h"
#include "core/run/consent.h"
#include "core/run/firmware/loading.h"
#include "ui/pages/analysis_page.h"
#include "ui/pages/firmware/variables_form.h"
#include "ui/pages/firmware/wiring_form.h"
#include "ui/pages/page_makers.h"
#include "ui/pages/table_view.h"
#include "ui/pages/widget_list.h"
#include "ui/plots/plot_view.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/text.h"
#include "ui/widgets/without_flags.h"

namespace trundle::ui {
namespace {

/// Loads a firmware, edits its wiring, and shows what it does inside.
class FirmwarePage : public AnalysisPage {
 public:
  explicit FirmwarePage(Workspace& workspace)
      : AnalysisPage(
            workspace, "firmware",
            {"Firmware", "Check",
             "Load your Arduino sketch or binary, and say how it is wired.\nThe check tilts "
             "the robot, turns each wheel, and runs a scenario."}) {
    QPushButton* load = make_button("Load…", "load-firmware");
    load->setToolTip("Makes an .elf file, a .hex file or a sketch the study's controller");
    reload_->setToolTip("Reads or compiles it again");
    file_->setWordWrap(false);
    auto* loader = new QWidget;
    auto* line = new QHBoxLayout(loader);
    line->setContentsMargins({});
    for (QWidget* each : std::initializer_list<QWidget*>{file_, load, reload_})
      line->addWidget(each);
    add_option("Firmware:", loader);
    const auto& options = find_analysis("firmware").options;
    add_option(*std::ranges::find(options, option::scenario.name, &Option::name));

    auto* forms = new QTabWidget;
    forms->setObjectName("firmware-forms");
    forms->addTab(new WiringForm(document()), "Wiring");
    forms->addTab(new VariablesForm(document()), "Variables");
    set_body(make_splitter(Qt::Horizontal, {{forms, 37}, {or_invitation(make_results()), 63}}));

    connect(load, &QPushButton::clicked, this, &FirmwarePage::choose_file);
    connect(reload_, &QPushButton::clicked, this,
            [this] { load_file(code_file(document().study())); });
    connect(&document(), &StudyDocument::changed, this, &FirmwarePage::show_file);
    show_file();
  }

 private:
  QWidget* make_results() {
    monitor_->setObjectName("serial-monitor");
    monitor_->setAccessibleName("Serial monitor");
    monitor_->setReadOnly(true);
    monitor_->setLineWrapMode(QPlainTextEdit::NoWrap);
    monitor_->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    monitor_->setPlaceholderText("The firmware printed nothing.");
    auto* tabs = new QTabWidget;
    tabs->setObjectName("firmware-results");
    tabs->addTab(checks_, "Checks");
    tabs->addTab(charts_, "Charts");
    tabs->addTab(monitor_, "Serial monitor");
    return tabs;
  }

  void show_result() override {
    const auto& seen = found<FirmwareInspection>();
    checks_->clear();
    checks_->add(make_label("Wiring", "heading"));
    for (const auto& [part, is_right, text] : seen.wiring) {
      const QString mark = !is_right ? "?" : *is_right ? "✓" : "✗";
      checks_->add(make_label(mark + ' ' + capitalised(qt(part)) + ": " + qt(text),
                              is_right == false ? "failed" : "", "wiring:" + qt(part)));
    }
    checks_->add(make_label("Timing and memory", "heading"));
    auto* timing = new TableView("firmware-timing");
    Table table = findings()->report.table("timing");
    // Each meaning is a tool tip here.
    table.columns.back().label = files_only;
    for (auto& row : table.rows) row.at(1).help = std::get<std::string>(row.back().value);
    timing->show_table(std::move(table));
    checks_->add(timing);
    monitor_->setPlainText(qt(monitor_text(seen.log)));
    show_charts();
  }

  void show_charts() {
    constexpr int chart_height = 220;
    charts_->clear();
    int count = 0;
    for (const Report::Block& block : findings()->report.blocks) {
      const auto* plot = std::get_if<Plot>(&block);
      if (plot == nullptr) continue;
      auto* view = new PlotView(QString("variable-%1").arg(++count));
      view->setMinimumHeight(chart_height);
      view->show_plot(*plot);
      charts_->add(view);
    }
    if (count == 0) charts_->add(make_label("Choose what to chart on the Variables tab.", "muted"));
  }

  void show_file() {
    const Study& study = document().study();
    const bool has_file = study.controller_type() == "firmware" && !code_file(study).empty();
    reload_->setEnabled(has_file);
    constexpr int widest_name = 220;
    const QString name = has_file ? qt(path_text(code_file(study).filename())) : "none";
    file_->setText(file_->fontMetrics().elidedText(name, Qt::ElideMiddle, widest_name) +
                   (has_file && awaits_consent(study) ? " (not loaded)" : ""));
  }

  void choose_file() {
    const QString file =
        QFileDialog::getOpenFileName(this, "Load a firmware", last_folder(),
                                     "Sketches and firmware (*.ino *.elf *.hex);;All files (*)");
    if (file.isEmpty()) return;
    remember_folder_of(file);
    load_file(path_from(file.toStdString()));
  }

  void load_file(const std::filesystem::path& file) {
    QApplication::setOverrideCursor(Qt::WaitCursor);  // a sketch compiles for some seconds
    const auto restore = qScopeGuard(QApplication::restoreOverrideCursor);
    try {
      const bool is_named = code_file(document().study()) == resolved(file);
      document().trust(load_firmware(document().study(), file), "Load a firmware",
                       [&](StudyEditor& editor) {
                         if (!is_named) editor.set_text({"firmware", "file"}, path_text(file));
                         editor.set_text({"controller", "type"}, "firmware");
                       });
    } catch (const std::exception& error) {
      return refusal().say(without_flags(qt(error.what())));
    }
    start();
  }

  QPushButton* reload_ = make_button("Reload", "reload-firmware");
  QLabel* file_ = make_label({}, "heading", "firmware-file");
  WidgetList* checks_ = new WidgetList("Checks");
  WidgetList* charts_ = new WidgetList("Charts");
  QPlainTextEdit* monitor_ = new QPlainTextEdit;
};

}  // namespace

Page* make_firmware_page(Workspace& workspace) { return new FirmwarePage(workspace); }

}  // namespace trundle::ui
