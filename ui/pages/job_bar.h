#pragma once

#include <QBoxLayout>
#include <QProgressBar>
#include <QPushButton>

#include "ui/document/analysis.h"
#include "ui/support/widgets.h"

namespace trundle::ui {

/// The top of an analysis page: what it found, its progress, whether it is stale, and its buttons.
class JobBar : public QWidget {
 public:
  explicit JobBar(AnalysisJob& job);

  /// `status` gives way to the job's progress, and to word that the result is stale.
  void say(const QString& headline, const QString& status);
  /// `role` selects its look in the style sheet.
  QPushButton* add_button(const QString& text, const QString& id, const char* role = "");

 private:
  void refresh();
  QString status_text() const;

  const AnalysisJob* job_;
  QString status_of_result_;
  QLabel* headline_;
  QLabel* status_;
  QProgressBar* progress_;
  QPushButton* cancel_;
  QHBoxLayout* buttons_;
  Notice* problem_;
};

}  // namespace trundle::ui
