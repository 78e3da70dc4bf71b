#include "ui/support/text.h"

namespace trundle::ui {

QString margin_text(double margin) {
  const double percent = 100 * margin;
  const int decimals = qAbs(percent) < 1 ? 1 : 0;
  return QString("%1%2 %").arg(margin < 0 ? "−" : "+").arg(qAbs(percent), 0, 'f', decimals);
}

QString capitalised(QString text) {
  if (!text.isEmpty()) text[0] = text[0].toUpper();
  return text;
}

QString plain_tip(const QString& text) {
  if (text.isEmpty()) return {};
  return "<qt>" + text.toHtmlEscaped().replace('\n', "<br>") + "</qt>";
}

QString plain_menu_text(QString text) { return text.replace('&', "&&"); }

}  // namespace trundle::ui
