#include "ui/qualification/run_details.h"

#include <QBoxLayout>

#include <algorithm>
#include <cmath>

#include "ui/support/text.h"
#include "ui/support/widgets.h"
#include "ui/theme/theme.h"

namespace trundle::ui {
namespace {

QString escaped(std::string_view text) { return qt(text).toHtmlEscaped(); }

QString reasons_html(const ShownRun& shown) {
  QStringList lines;
  for (const Explanation& each : shown.explanations) {
    lines << QString("%1<b>%2</b>: %3. <a href='%4'>Go&nbsp;there</a>")
                 .arg(shown.run->verdict.passed ? "Closest is " : "", escaped(each.gate),
                      escaped(each.text), qt(format_exact(each.time)));
  }
  return lines.join("<br>");
}

QString table_row(const QStringList& cells, const QColor& ink, bool is_bold) {
  QString row = "<tr>";
  for (const QString& cell : cells) {
    row += QString("<td align='%1' style='white-space:nowrap;color:%2;font-weight:%3'>%4</td>")
               .arg(&cell == &cells.front() ? "left" : "right", ink.name(),
                    is_bold ? "bold" : "normal", cell.toHtmlEscaped());
  }
  return row + "</tr>";
}

QStringList gate_cells(const ShownRun& shown, const Gate& gate, const GateCheck& check) {
  const QString label = qt(gate.limit.label);
  const QString margin = check.margin ? margin_text(*check.margin) : "";
  if (gate.is_yes_or_no()) return {label, check.passed ? "yes" : "no", "", ""};
  const Unit& unit = shown.model().metrics[gate.metric].unit;
  const double value = shown.run->outcome.metrics[gate.metric].value;
  return {label, std::isfinite(value) ? quantity(value, unit, 3) : "none",
          (gate.rule == Gate::Rule::at_least ? "≥ " : "≤ ") + quantity(check.limit, unit), margin};
}

/// The gates that apply, with those that failed first and then the tightest.
QString gates_html(const ShownRun& shown) {
  std::vector<std::pair<const Gate*, GateCheck>> checks;
  for (std::size_t i = 0; i < shown.model().gates.size(); ++i) {
    if (const auto check =
            check_gate(*shown.study, shown.subject.scenario, shown.run->outcome, i)) {
      checks.emplace_back(&shown.model().gates[i], *check);
    }
  }
  std::ranges::stable_sort(checks, {}, [](const auto& each) {
    return std::pair(each.second.passed, each.second.margin.value_or(HUGE_VAL));
  });
  QString html = "<table width='100%' cellspacing='0' cellpadding='1'>" +
                 table_row({"Gate", "Value", "Limit", "Margin"}, colour::muted, false);
  for (const auto& [gate, check] : checks) {
    html += table_row(gate_cells(shown, *gate, check), check.passed ? colour::ink : colour::failure,
                      !check.passed);
  }
  return html + "</table>";
}

}  // namespace

RunDetails::RunDetails(Playback& playback)
    : playback_(&playback),
      verdict_(make_label({})),
      reasons_(make_label({})),
      gates_(make_label({})) {
  verdict_->setObjectName("run-verdict");
  reasons_->setObjectName("run-reasons");
  gates_->setObjectName("run-gates");
  reasons_->setTextFormat(Qt::RichText);
  gates_->setTextFormat(Qt::RichText);

  auto* body = new QWidget;
  auto* column = new QVBoxLayout(body);
  column->setContentsMargins(10, 6, 8, 6);
  column->setSpacing(4);
  for (QLabel* label : {verdict_, reasons_, gates_}) column->addWidget(label);
  column->addStretch();
  setWidget(body);
  setWidgetResizable(true);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);

  connect(reasons_, &QLabel::linkActivated, this, [this](const QString& time) {
    playback_->set_playing(false);
    playback_->seek(time.toDouble());
  });
  connect(&playback, &Playback::run_changed, this, &RunDetails::refresh);
  refresh();
}

void RunDetails::refresh() {
  const ShownRun* shown = playback_->current();
  if (!shown || shown->is_live()) {
    set_role(verdict_, "muted");
    verdict_->setText(shown ? "No gate judges a free drive." : "There is no run to show.");
    reasons_->clear();
    gates_->clear();
    return;
  }
  const Run& run = *shown->run;
  const QString& kind = shown->subject.kind;
  set_role(verdict_, run.verdict.passed ? "passed" : "failed");
  verdict_->setText(QString("%1 %2 %3%4")
                        .arg(qt(run.configuration), run.verdict.passed ? "passes" : "fails",
                             qt(run.scenario), kind.isEmpty() ? "" : " (" + kind + ')'));
  reasons_->setText(reasons_html(*shown));
  gates_->setText(gates_html(*shown));
}

}  // namespace trundle::ui
