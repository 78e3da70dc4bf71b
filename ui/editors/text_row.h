#pragma once

#include "ui/document/study_document.h"

class QWidget;

namespace trundle::ui {

/// A short label, and a control that takes the rest of the line.
QWidget* make_labelled_row(const QString& label, QWidget* control);

/// Edits whatever the study has at `path` as the file spells it, but without the quotes of a text.
/// Emptying it removes the key. What is refused stays in the field, above the reason.
QWidget* make_text_row(StudyDocument& document, const QString& label, const KeyPath& path,
                       const QString& example, const QString& tip = {});

}  // namespace trundle::ui
