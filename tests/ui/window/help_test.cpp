#include <QTextBlock>
#include <QTextBrowser>

#include "tests/ui/support/every_page.h"

namespace trundle::ui {
namespace {

class Helping : public EveryPage {
 protected:
  QTextBrowser& manual() const { return *find<QTextBrowser>({}, find("manual-window")); }

  QString shown_file() const { return manual().source().fileName(); }

  bool shows_heading(const QString& heading) const {
    const QTextDocument& text = *manual().document();
    for (QTextBlock block = text.begin(); block.isValid(); block = block.next()) {
      if (block.blockFormat().headingLevel() > 0 && block.text() == heading)
        return manual().viewport()->rect().contains(manual().cursorRect(QTextCursor(block)));
    }
    return false;
  }

  void follow_first_link() const {
    const QTextDocument& text = *manual().document();
    for (QTextBlock block = text.begin(); block.isValid(); block = block.next()) {
      for (const QTextLayout::FormatRange& range : block.textFormats()) {
        if (range.format.anchorHref().isEmpty()) continue;
        emit manual().anchorClicked(QUrl(range.format.anchorHref()));
        return;
      }
    }
  }
};

TEST_F(Helping, EveryPageOpensItsOwnSection) {
  for (int i = 0; i < pages().count(); ++i) {
    pages().setCurrentIndex(i);
    trigger("page-help");
    EXPECT_TRUE(shows_heading(pages().current().title())) << qPrintable(pages().current().title());
  }
}

TEST_F(Helping, ASearchLeadsToASectionAndBackReturns) {
  trigger("manual");
  EXPECT_TRUE(shows_heading("The Trundle manual"));
  type_into(find("manual-search"), "SLURM");
  follow_first_link();
  EXPECT_EQ(shown_file(), "shards.md");
  click("manual-back");
  EXPECT_TRUE(shows_heading("Search"));
  type_into(find("manual-search"), "slurm <b>zebra#?");
  EXPECT_THAT(manual().toPlainText().toStdString(), testing::HasSubstr("No section"));
  click("manual-contents");
  emit manual().anchorClicked(QUrl("reference/keys/"));
  follow_first_link();
  EXPECT_EQ(shown_file(), "ackermann.md");
}

}  // namespace
}  // namespace trundle::ui
