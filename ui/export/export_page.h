#pragma once

#include <QPlainTextEdit>

#include <vector>

#include "core/io/export/formats.h"
#include "ui/pages/analysis_page.h"
#include "ui/pages/option_fields.h"

namespace trundle::ui {

/// Takes a study back to its robot: proved limits for ROS 2, or the controller in C.
class ExportPage : public PageOf<ExportedFile> {
  Q_OBJECT

 public:
  explicit ExportPage(Workspace& workspace);

  bool serves(const Model& model) const override { return model.has_floor(); }
  std::vector<Export> exports() const override;

 private:
  void start() override;
  void show_result() override;

  QComboBox* format_;
  ParameterField* margin_ = nullptr;
  QPlainTextEdit* text_;
};

}  // namespace trundle::ui
