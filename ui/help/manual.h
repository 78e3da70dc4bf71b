#pragma once

#include <QString>
#include <QUrl>

#include <vector>

namespace trundle::ui {

/// A part of a page of the manual, from one heading to the next.
struct ManualSection {
  QString page_title;
  QString heading;
  QString text;  ///< as Markdown
  QUrl url;
};

/// Where it is installed, or else in the checkout that this was built in. Empty if neither.
QString manual_folder();
QUrl manual_index();

/// What a link gives after "#" to reach that heading.
QString anchor_of(const QString& heading);

/// The section on the window's page with that title, or else the top of the window's reference.
QUrl help_for_page(const QString& title);

/// The sections that hold every word, with those first that name the words most.
std::vector<ManualSection> search_manual(const QString& words);

}  // namespace trundle::ui
