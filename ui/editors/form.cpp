#include "ui/editors/form.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QMenu>
#include <QScrollArea>
#include <QScrollBar>
#include <QSlider>
#include <QToolButton>

#include <algorithm>
#include <utility>

#include "core/study/reach.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme/theme.h"

namespace trundle::ui {

Form::Form(StudyDocument& document)
    : document_(&document), error_(new Notice("error", "form-error")), scroll_(new QScrollArea) {
  scroll_->setWidgetResizable(true);
  scroll_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  scroll_->setFocusPolicy(Qt::NoFocus);
  column_of(this, {error_, scroll_});
  connect(&document, &StudyDocument::remodelled, this, [this] {
    built_shape_.reset();
    is_unfolded_.clear();
    is_first_build_ = true;
  });
  connect(&document, &StudyDocument::changed, this, &Form::sync);
}

void Form::sync() {
  if (!isVisible()) return;
  error_->say({});
  const bool must_wait = built_shape_ && has_lasting_rows() && is_being_dragged();
  if (!must_wait && built_shape_ != shape()) {
    rebuild();
    return;
  }
  for (const auto& refresh : refreshers_) refresh();
}

bool Form::is_being_dragged() const {
  return std::ranges::any_of(scroll_->widget()->findChildren<QSlider*>(), &QSlider::isSliderDown);
}

void Form::showEvent(QShowEvent* /*event*/) { sync(); }

void Form::rebuild() {
  const int scrolled = scroll_->verticalScrollBar()->value();
  built_shape_ = shape();
  refreshers_.clear();
  built_from_ = document_->shared();
  QString pressed;
  std::pair<QString, QString> edited;  // a row, and the class of its control
  if (QWidget* old = scroll_->widget()) {
    // One of its controls may have caused this, so it is silenced now and deleted later.
    for (QWidget* child : old->findChildren<QWidget*>()) child->blockSignals(true);
    if (const QWidget* focused = window()->focusWidget(); old->isAncestorOf(focused)) {
      if (qobject_cast<const QToolButton*>(focused)) pressed = focused->objectName();
      edited = {focused->parent()->objectName(), focused->metaObject()->className()};
      setFocus();
    }
    scroll_->takeWidget();
    old->deleteLater();
  }
  auto* body = new QWidget;
  column_ = new QVBoxLayout(body);
  column_->setContentsMargins(12, 8, 4, 12);
  column_->setSpacing(6);
  build();
  is_first_build_ = false;
  column_->addStretch();
  for (const auto& refresh : refreshers_) refresh();
  scroll_->setWidget(body);
  scroll_->verticalScrollBar()->setValue(scrolled);
  if (const auto* row =
          edited.first.isEmpty() ? nullptr : body->findChild<ParameterRow*>(edited.first)) {
    for (QWidget* control : row->findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
      if (edited.second == control->metaObject()->className()) control->setFocus();
    }
  }
  // Only the keyboard gives such a button the focus, and its user must not lose their place.
  if (pressed.isEmpty()) return;
  const auto successors = body->findChildren<QToolButton*>(pressed);
  if (successors.size() == 1) successors.front()->setFocus();
}

bool Form::apply(const QString& name, const Edit& edit) {
  const auto error = document_->apply(name, edit);
  error_->say(error ? qt(error->what()) : "");
  return !error;
}

void Form::reveal(const QString& id) {
  if (auto* control = scroll_->findChild<QWidget*>(id))
    scroll_->ensureWidgetVisible(control, 0, 120);
}

void Form::add(QWidget* widget) { column_->addWidget(widget); }

QWidget* Form::add_row(Binding binding) {
  auto* row = new ParameterRow(*document_, std::move(binding));
  add(row);
  on_refresh([row] { row->refresh(); });
  if (const auto* slider = row->findChild<QSlider*>(); slider != nullptr && has_lasting_rows())
    connect(slider, &QSlider::sliderReleased, this, &Form::sync, Qt::QueuedConnection);
  return row;
}

void Form::add_heading(const QString& text, std::initializer_list<QWidget*> buttons) {
  if (column_->count() > 0) column_->addSpacing(6);
  auto* line = new QHBoxLayout;
  line->setSpacing(0);
  line->addWidget(make_label(text, "heading"), 1);
  for (QWidget* each : buttons) line->addWidget(each);
  column_->addLayout(line);
}

void Form::add_fold(const QString& title, bool starts_open, const std::function<void()>& fill) {
  QToolButton* heading = make_icon_button("down", {}, "fold:" + title);
  heading->setText(plain_menu_text(title));
  heading->setProperty("role", "fold");
  heading->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  heading->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  heading->setCheckable(true);
  auto* rows = new QWidget;
  rows->setObjectName("folded:" + title);
  add(heading);
  add(rows);
  QVBoxLayout* outer = std::exchange(column_, column_of(rows, {}));
  column_->setSpacing(outer->spacing());
  fill();
  column_ = outer;

  const auto unfold = [this, title, heading, rows](bool is_open) {
    is_unfolded_[title] = is_open;
    heading->setChecked(is_open);
    heading->setIcon(icon(is_open ? "down" : "right"));
    rows->setVisible(is_open);
  };
  unfold(is_unfolded_.try_emplace(title, starts_open || !is_first_build_).first->second);
  connect(heading, &QToolButton::clicked, this, unfold);
}

void Form::add_card(const std::function<void()>& fill) {
  auto* card = new QFrame;
  card->setProperty("role", "card");
  add(card);
  QVBoxLayout* outer = std::exchange(column_, new QVBoxLayout(card));
  column_->setContentsMargins(8, 4, 2, 6);
  column_->setSpacing(4);
  fill();
  column_ = outer;
}

QToolButton* Form::button(const QString& icon_name, const QString& tip, const QString& id,
                          std::function<void()> action) {
  auto* made = make_icon_button(icon_name, tip, id);
  connect(made, &QToolButton::clicked, this, std::move(action));
  return made;
}

QToolButton* Form::parameter_menu(const QString& tip, const QString& id, const Schema& schema,
                                  const std::function<bool(std::size_t)>& is_offered,
                                  const std::function<void(std::size_t)>& choose) {
  auto* made = make_icon_button("add", tip, id);
  auto* menu = new QMenu(made);
  QMenu* group = menu;
  for (std::size_t i = 0; i < schema.size(); ++i) {
    if (!is_offered(i)) continue;
    const QString heading = plain_menu_text(qt(schema[i].group));
    if (heading != group->title()) group = heading.isEmpty() ? menu : menu->addMenu(heading);
    QAction* action = group->addAction(plain_menu_text(qt(schema[i].label)));
    action->setObjectName(qt(schema[i].key));
    // Queued, because the choice deletes this menu, which must have closed by then.
    connect(
        action, &QAction::triggered, this, [choose, i] { choose(i); }, Qt::QueuedConnection);
  }
  made->setMenu(menu);
  made->setPopupMode(QToolButton::InstantPopup);
  made->setEnabled(!menu->isEmpty());
  return made;
}

void Form::add_settings(const KeyPath& path,
                        const std::function<const std::vector<Setting>*(const Study&)>& find) {
  for (const Setting& setting : *find(study())) {
    const Parameter& parameter = study().model->robot[setting.index];
    const KeyPath own = path / parameter.key;
    const auto read = [find, index = setting.index](const Study& from) -> std::optional<double> {
      const auto* settings = find(from);
      if (!settings) return std::nullopt;
      const auto found = std::ranges::find(*settings, index, &Setting::index);
      return found == settings->end() ? std::nullopt : std::optional(found->value);
    };
    add_row(
        {.parameter = parameter, .path = own, .read = read, .remove = [own](StudyEditor& editor) {
           editor.remove(own);
         }});
  }
}

QToolButton* Form::settings_menu(const KeyPath& path, const std::vector<Setting>& present,
                                 Varies least) {
  const Schema& schema = study().model->robot;
  const auto is_offered = [&](std::size_t index) {
    const bool suits = least == Varies::during_run ? schema[index].changes_in_runs()
                                                   : schema[index].varies >= least;
    return suits && !is_out_of_use(study(), {false, index}) &&
           std::ranges::count(present, index, &Setting::index) == 0;
  };
  const auto choose = [this, path](std::size_t index) {
    const Parameter& parameter = study().model->robot[index];
    apply("Add " + qt(parameter.label), [&](StudyEditor& editor) {
      editor.set(path / parameter.key, parameter, study().robot[index]);
    });
  };
  return parameter_menu("Add a robot parameter", "add:" + dotted(path), schema, is_offered, choose);
}

void Form::add_name_field(const QString& id, const std::string& name,
                          std::function<void(StudyEditor&, const std::string&)> rename) {
  auto* field = new QLineEdit(qt(name));
  field->setObjectName(id);
  field->setAccessibleName("Name");
  field->setToolTip("Type here to rename it");
  connect(field, &QLineEdit::editingFinished, this,
          [this, field, name, rename = std::move(rename)] {
            const std::string typed = field->text().trimmed().toStdString();
            field->setText(qt(name));
            if (typed != name) apply("Rename", [&](StudyEditor& editor) { rename(editor, typed); });
          });
  add(field);
}

QString shape_of(const std::vector<Setting>& settings) {
  QString shape = "(";
  for (const Setting& setting : settings) shape += QString::number(setting.index) + ' ';
  return shape + ')';
}

QString shape_of(const std::vector<Gate>& gates) {
  QString shape;
  for (const Gate& gate : gates) {
    const Parameter& limit = gate.limit;
    for (const std::string_view part : {limit.key, limit.label, limit.unit.symbol, limit.help})
      shape += qt(part) + '\n';
  }
  return shape;
}

std::string unused_name(const std::string& stem,
                        const std::function<bool(const std::string&)>& is_taken) {
  std::string name = stem;
  for (int number = 2; is_taken(name); ++number) name = stem + '-' + std::to_string(number);
  return name;
}

}  // namespace trundle::ui
