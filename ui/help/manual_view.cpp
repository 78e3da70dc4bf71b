#include "ui/help/manual_view.h"

#include <QDesktopServices>
#include <QDir>
#include <QFontDatabase>
#include <QImage>
#include <QTextBlock>
#include <QTextTable>

#include "ui/help/manual.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme/theme.h"

namespace trundle::ui {
namespace {

constexpr auto search_scheme = "search";
constexpr int page_margin = 20;

QString link_item(const QString& text, const QUrl& url) {
  return QString("- [%1](%2)").arg(text, url.toString(QUrl::FullyEncoded));
}

QString results_page(const QString& words) {
  constexpr std::size_t most_shown = 40;
  std::vector<ManualSection> found = search_manual(words);
  if (found.empty()) return "# Search\n\nNo section of the manual holds all of those words.";
  found.resize(std::min(found.size(), most_shown));
  QString page = "# Search\n\nThese sections hold those words. The closest come first.\n\n";
  for (const ManualSection& section : found) {
    page += link_item(section.heading, section.url);
    page += section.heading == section.page_title ? "\n" : ", in " + section.page_title + '\n';
  }
  return page;
}

QString folder_page(const QDir& folder) {
  QString page = "# " + capitalised(folder.dirName()) + "\n\n";
  for (const QFileInfo& entry : folder.entryInfoList(QDir::AllEntries | QDir::NoDotAndDotDot))
    page += link_item(entry.completeBaseName(), QUrl::fromLocalFile(entry.filePath())) + '\n';
  return page;
}

void style_table(QTextTable& table) {
  QTextTableFormat format = table.format();
  format.setBorder(0);
  format.setBorderCollapse(true);
  format.setCellSpacing(0);
  format.setCellPadding(5);
  format.setTopMargin(8);
  format.setBottomMargin(8);
  table.setFormat(format);
  for (int row = 0; row < table.rows(); ++row) {
    for (int column = 0; column < table.columns(); ++column) {
      QTextTableCell cell = table.cellAt(row, column);
      QTextTableCellFormat ruled = cell.format().toTableCellFormat();
      ruled.setBottomBorder(1);
      ruled.setBottomBorderStyle(QTextFrameFormat::BorderStyle_Solid);
      ruled.setBottomBorderBrush(colour::rule);
      cell.setFormat(ruled);
    }
  }
}

/// Qt's reader names no headings, and gives links and code the same look in every theme.
void style_block(const QTextBlock& block, bool is_in_table) {
  QTextCursor cursor(block);
  QTextBlockFormat format = block.blockFormat();
  const bool is_code = format.hasProperty(QTextFormat::BlockCodeLanguage);
  if (is_code) {
    format.setBackground(colour::chrome);
    format.setNonBreakableLines(false);
  } else if (format.headingLevel() > 0) {
    format.setTopMargin(18);
    format.setBottomMargin(6);
  } else if (!is_in_table) {
    format.setLineHeight(3, QTextBlockFormat::LineDistanceHeight);
  }
  cursor.setBlockFormat(format);

  for (const QTextLayout::FormatRange& range : block.textFormats()) {
    QTextCharFormat look;
    if (format.headingLevel() > 0 && range.start == 0) {
      look.setAnchor(true);
      look.setAnchorNames({anchor_of(block.text())});
    }
    if (!range.format.anchorHref().isEmpty()) look.setForeground(colour::accent);
    if (is_code || range.format.fontFixedPitch()) {
      look.setFontFamilies({QFontDatabase::systemFont(QFontDatabase::FixedFont).family()});
      look.setFontPointSize(block.document()->defaultFont().pointSizeF() * 0.95);
    }
    cursor.setPosition(block.position() + range.start);
    cursor.setPosition(cursor.position() + range.length, QTextCursor::KeepAnchor);
    if (!look.isEmpty()) cursor.mergeCharFormat(look);
  }
}

}  // namespace

ManualView::ManualView() {
  setAccessibleName("The manual");
  setFrameShape(QFrame::NoFrame);
  setOpenLinks(false);
  QFont reading = font();
  reading.setPointSizeF(reading.pointSizeF() * 1.15);
  setFont(reading);
  connect(this, &QTextBrowser::anchorClicked, this, &ManualView::follow);
  // Back and Forward pass by doSetSource, and restore their place after this signal.
  connect(this, &QTextBrowser::sourceChanged, this, &ManualView::restyle);
}

void ManualView::search(const QString& words) {
  QUrl url;
  url.setScheme(search_scheme);
  url.setPath('/' + words.simplified());
  setSource(url);
}

void ManualView::follow(const QUrl& link) {
  const QUrl url = source().resolved(link);
  if (url.isLocalFile()) {
    setSource(url);
  } else {
    QDesktopServices::openUrl(url);
  }
}

void ManualView::doSetSource(const QUrl& name, QTextDocument::ResourceType /*type*/) {
  QTextBrowser::doSetSource(name, QTextDocument::MarkdownResource);
  if (name.hasFragment()) scrollToAnchor(name.fragment());
}

QVariant ManualView::loadResource(int type, const QUrl& name) {
  if (name.scheme() == search_scheme) return results_page(name.path().mid(1));
  const QFileInfo file(source().resolved(name).toLocalFile());
  if (type == QTextDocument::ImageResource) {
    QImage picture = QImage(file.filePath()).convertToFormat(QImage::Format_RGB32);
    const double room = viewport()->width() - 3 * page_margin;
    if (picture.width() <= room) return picture;
    picture = picture.scaledToWidth(qRound(room * devicePixelRatio()), Qt::SmoothTransformation);
    picture.setDevicePixelRatio(devicePixelRatio());
    return picture;
  }
  if (file.isDir()) return folder_page(QDir(file.filePath()));
  if (!file.exists()) return "That file is part of Trundle's source, and is not installed.";
  const QString text = QTextBrowser::loadResource(type, name).toString();
  return file.suffix() == "md" ? text : "# " + file.fileName() + "\n\n````\n" + text + "\n````";
}

void ManualView::restyle() {
  QTextCursor edit(document());
  edit.beginEditBlock();
  document()->setDocumentMargin(page_margin);
  for (QTextFrame* frame : document()->rootFrame()->childFrames())
    if (auto* table = qobject_cast<QTextTable*>(frame)) style_table(*table);
  for (QTextBlock block = document()->begin(); block.isValid(); block = block.next())
    style_block(block, QTextCursor(block).currentTable() != nullptr);
  edit.endEditBlock();
}

}  // namespace trundle::ui
