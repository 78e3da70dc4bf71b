#pragma once

#include <QSyntaxHighlighter>

#include "ui/widgets/theme/theme.h"

namespace trundle::ui {

/// Tints the lines that a unified difference takes out and puts in.
class DifferenceHighlighter : public QSyntaxHighlighter {
 public:
  using QSyntaxHighlighter::QSyntaxHighlighter;

 private:
  void highlightBlock(const QString& line) override {
    constexpr int file_name_lines = 2;
    QTextCharFormat look;
    if (currentBlock().blockNumber() < file_name_lines || line.startsWith('@')) {
      look.setForeground(colour::muted);
    } else if (line.startsWith('+') || line.startsWith('-')) {
      look.setBackground(translucent(line.startsWith('+') ? colour::accent : colour::failure, 45));
    }
    setFormat(0, static_cast<int>(line.size()), look);
  }
};

}  // namespace trundle::ui
