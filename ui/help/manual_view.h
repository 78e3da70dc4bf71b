#pragma once

#include <QTextBrowser>

namespace trundle::ui {

/// Shows the manual's Markdown, and follows its links to headings, folders and example files.
class ManualView : public QTextBrowser {
 public:
  ManualView();

  /// Lists the sections that hold those words, as a page that Back returns to.
  void search(const QString& words);

  QVariant loadResource(int type, const QUrl& name) override;

 protected:
  void doSetSource(const QUrl& name, QTextDocument::ResourceType type) override;

 private:
  void follow(const QUrl& link);
  void restyle();
};

}  // namespace trundle::ui
