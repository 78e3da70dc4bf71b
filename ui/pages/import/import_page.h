#pragma once

#include <QLabel>
#include <QPushButton>
#include <QStackedWidget>

#include <memory>

#include "core/import/urdf/import.h"
#include "ui/document/worker.h"
#include "ui/pages/import/import_form.h"
#include "ui/pages/page.h"
#include "ui/pages/widget_list.h"
#include "ui/plots/plot_view.h"
#include "ui/widgets/widgets.h"

namespace trundle::ui {

/// Reads a URDF or xacro file, shows what it made of it, and offers that as a study.
class ImportPage : public Page {
  Q_OBJECT

 public:
  ImportPage();

  QString title() const override { return "Import"; }
  std::vector<Picture> pictures() const override;

  /// Whether its name is that of a robot's description.
  static bool takes(const QString& file);
  void load(const QString& file);
  void choose_file();
  /// Imports any robot's file that is dropped on `window`.
  void take_drops_on(QWidget& window);

 signals:
  void study_wanted(const trundle::Study& study);

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  void start();
  void show_result(std::shared_ptr<const urdf::Import> result);
  void show_failure(const QString& reason);

  QString file_;
  std::shared_ptr<const urdf::Import> result_;
  bool is_reading_ = false;
  bool opens_when_read_ = false;
  QLabel* headline_ = make_label({}, "headline", "import-headline");
  QPushButton* open_ = make_button("Open as study", "import-open", "primary");
  Notice* problem_ = new Notice("error", "import-problem");
  Notice* questions_ = new Notice("warning", "import-questions");
  ImportForm* form_ = new ImportForm;
  PlotView* above_ = new PlotView("import-above");
  PlotView* side_ = new PlotView("import-side", Legend::left_out);
  WidgetList* notes_ = new WidgetList;
  QStackedWidget* stack_ = new QStackedWidget;
  Worker worker_;
};

}  // namespace trundle::ui
