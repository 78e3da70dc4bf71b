#include "ui/pages/live_page.h"

#include <QMenu>

#include "core/analysis/registry.h"
#include "ui/plots/plot_view.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme/theme.h"

namespace trundle::ui {
namespace {

constexpr int wait_before_saying_so_ms = 300;

}  // namespace

LivePage::LivePage(Workspace& workspace, QString title, QString command)
    : workspace_(&workspace), title_(std::move(title)), command_(std::move(command)) {
  stand_in_->setAlignment(Qt::AlignCenter);
  stand_in_->setMargin(28);
  stack_->addWidget(stand_in_);
  set_role(busy_, "stale");
  keep_room_when_hidden(busy_);
  busy_->hide();
  top_->setContentsMargins(12, 6, 10, 2);
  top_->setSpacing(6);
  top_->addWidget(headline_, 1);
  top_->addWidget(busy_);
  top_->addWidget(export_);
  column_of(this, {top_, caveats_, {stack_, 1}});
  patience_.setSingleShot(true);
  patience_.setInterval(wait_before_saying_so_ms);
  export_->setEnabled(false);

  connect(&patience_, &QTimer::timeout, busy_, &QWidget::show);
  connect(export_, &QPushButton::clicked, this, &LivePage::offer_exports);
  connect(&workspace.selection, &Selection::chosen, this, &LivePage::restart);
  connect(&workspace.selection, &Selection::edited, this, &LivePage::follow_edit);
  connect(&workspace.document, &StudyDocument::remodelled, this, [this] { stand_in(first_wait); });
  connect(&worker_, &Worker::failed, this, [this](const QString& why) {
    stand_in(capitalised(why));
    finish();
  });
}

std::vector<Picture> LivePage::pictures() const {
  if (!findings_) return {};
  return plot_pictures(workspace_->document.title() + ": " + headline_->text(), command_);
}

QString LivePage::refusal_of(const Study& study) const {
  return refusal_text(command_.toStdString(), study, selection());
}

std::vector<Export> LivePage::exports() const {
  return folder_exports(title_, command_.toStdString(), findings(), !is_current());
}

void LivePage::restart() {
  worker_.cancel();
  is_working_ = false;
  follow_edit();
}

void LivePage::redraw() {
  if (findings_) draw();
}

void LivePage::set_headline(const QString& text, bool is_alarming) {
  headline_->setText(text);
  const QString style = is_alarming ? "color: " + colour::failure.name() : "";
  if (style != headline_->styleSheet()) headline_->setStyleSheet(style);
}

void LivePage::set_body(QWidget* body) { stack_->addWidget(body); }

void LivePage::add_option(const QString& label, QWidget* field) {
  field->setAccessibleName(label);
  field->setToolTip(label);
  top_->insertWidget(top_->count() - 1, field);
}

void LivePage::showEvent(QShowEvent* /*event*/) {
  workspace_->envelope.give_way(true);
  if (is_outdated_) {
    restart();
  } else if (!is_working_ && findings_) {
    emit caught_up();
  }
}

void LivePage::hideEvent(QHideEvent* /*event*/) {
  workspace_->envelope.give_way(false);
  worker_.cancel();
  is_outdated_ = !is_current();
  is_working_ = false;
  emit superseded();
}

// Were every edit to cancel the work under way, nothing would be drawn during a drag.
void LivePage::follow_edit() {
  is_outdated_ = true;
  emit superseded();
  if (isVisible() && !is_working_) start();
}

void LivePage::start() {
  is_working_ = true;
  is_outdated_ = false;
  patience_.start();
  auto work = plan();  // first, since it may refill the lists that the arguments come from
  worker_.start([this, work = std::move(work), analysis = &find_analysis(command_.toStdString()),
                 given = arguments(), study = study(),
                 engines = selection().all_engines()](const Task& task) {
    try {
      Job job(*analysis, given, {engines, {.stop = task.stop()}}, study);
      task.post([this, made = std::make_shared<const Findings>(job.perform(work))] { take(made); });
    } catch (const Stopped&) {
      // Newer work is under way, or the page has been left.
    }
  });
}

void LivePage::take(std::shared_ptr<const Findings> findings) {
  take_over_from(std::exchange(findings_, std::move(findings)));
  set_headline(qt(findings_->report.headline), findings_->report.is_alarming);
  caveats_->show_caveats(findings_->report.caveats);
  draw();
  stack_->setCurrentIndex(1);
  export_->setEnabled(true);
  finish();
}

void LivePage::finish() {
  is_working_ = false;
  if (is_outdated_) return start();
  patience_.stop();
  busy_->hide();
  if (findings_) emit caught_up();
}

void LivePage::stand_in(const QString& words) {
  findings_ = nullptr;
  for (PlotView* view : findChildren<PlotView*>()) view->clear();
  set_headline(title_);
  caveats_->show_caveats({});
  stand_in_->setText(words);
  stack_->setCurrentIndex(0);
  export_->setEnabled(false);
}

void LivePage::offer_exports() {
  const std::vector<Export> all = exports();
  if (all.size() == 1) return emit export_wanted(all.front());
  auto* menu = new QMenu(this);
  menu->setAttribute(Qt::WA_DeleteOnClose);
  for (const Export& each : all)
    menu->addAction(each.title + "…", this, [this, each] { emit export_wanted(each); });
  const int overhang = menu->sizeHint().width() - export_->width();
  menu->popup(export_->mapToGlobal(QPoint(-overhang, export_->height())));
}

}  // namespace trundle::ui
