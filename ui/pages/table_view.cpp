#include "ui/pages/table_view.h"

#include <algorithm>

#include "ui/widgets/text.h"
#include "ui/widgets/theme/theme.h"

namespace trundle::ui {
namespace {

/// Names and sentences start at the left, and wrap. The rest line up at the right, as numbers do.
std::vector<bool> wrapping_columns(const ShownTable& shown) {
  constexpr std::size_t longest_figure = 32;  // bytes
  std::vector<bool> wraps;
  for (const auto& row : shown.rows) {
    wraps.resize(std::max({wraps.size(), row.size(), shown.titles.size()}));
    for (std::size_t i = 0; i < row.size(); ++i)
      wraps[i] = wraps[i] || i == 0 || row[i].text.size() > longest_figure;
  }
  return wraps;
}

QString cell_markup(const QString& markup, bool wraps, const QColor& ink, bool is_bold) {
  return QString("<td %1color:%2;font-weight:%3'>%4</td>")
      .arg(wraps ? "style='" : "align='right' style='white-space:nowrap;", ink.name(),
           is_bold ? "bold" : "normal", markup);
}

}  // namespace

TableView::TableView(const QString& id, int padding) : padding_(padding) {
  setObjectName(id);
  setTextFormat(Qt::RichText);
  setAlignment(Qt::AlignTop);
  setWordWrap(true);
  connect(this, &QLabel::linkActivated, this, [this](const QString& row) {
    choose(row.toULongLong());
    emit row_chosen();
  });
}

void TableView::show_table(Table table) {
  table_ = std::move(table);
  if (chosen_ >= table_.rows.size()) chosen_ = 0;
  draw();
}

void TableView::choose(std::size_t row) {
  chosen_ = row;
  setTextInteractionFlags(Qt::LinksAccessibleByMouse | Qt::LinksAccessibleByKeyboard);
  draw();
}

void TableView::draw() {
  const ShownTable shown(table_);
  if (shown.rows.empty()) return clear();
  const std::vector<bool> wraps = wrapping_columns(shown);
  QString markup =
      QString("<table width='100%' cellspacing='0' cellpadding='%1'><tr>").arg(padding_);
  for (std::size_t column = 0; const std::string& title : shown.titles)
    markup += cell_markup(qt(title).toHtmlEscaped(), wraps[column++], colour::muted, false);
  QStringList tips;
  for (std::size_t row = 0; row < shown.rows.size(); ++row) {
    markup += row == chosen_ ? "</tr><tr bgcolor='" + colour::tint.name() + "'>" : "</tr><tr>";
    for (std::size_t column = 0; const ShownTable::Entry& entry : shown.rows[row]) {
      const QColor& ink = entry.cell->is_alarming ? colour::failure : colour::ink;
      QString words = qt(entry.text).toHtmlEscaped();
      if (column == 0 && chosen_)
        words = QString("<a href='%1' style='text-decoration:none'>%2</a>").arg(row).arg(words);
      markup += cell_markup(words, wraps[column++], ink, entry.cell->is_alarming);
      if (!entry.cell->help.empty()) tips << qt(entry.text + ": " + entry.cell->help);
    }
  }
  setText(markup + "</tr></table>");
  if (!tips.isEmpty()) setToolTip(plain_tip(tips.join('\n')));
}

}  // namespace trundle::ui
