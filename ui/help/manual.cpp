#include "ui/help/manual.h"

#include <QCoreApplication>
#include <QDirIterator>
#include <QFile>
#include <QRegularExpression>

#include <functional>
#include <map>

namespace trundle::ui {
namespace {

std::vector<ManualSection> sections_of(const QString& page) {
  static const QRegularExpression heading_line("^#+ (.+)$");
  std::vector<ManualSection> sections;
  QFile file(page);
  if (!file.open(QIODevice::ReadOnly | QIODevice::Text)) return sections;
  bool is_in_code = false;
  for (const QString& line : QString::fromUtf8(file.readAll()).split('\n')) {
    if (line.startsWith("```")) is_in_code = !is_in_code;
    const auto found = heading_line.match(line);
    if (found.hasMatch() && !is_in_code) {
      const QString heading = found.captured(1);
      QUrl url = QUrl::fromLocalFile(page);
      url.setFragment(anchor_of(heading));
      sections.push_back({sections.empty() ? heading : sections[0].heading, heading, {}, url});
    } else if (!sections.empty()) {
      sections.back().text += line + '\n';
    }
  }
  return sections;
}

/// 0 if a word is missing.
qsizetype relevance(const ManualSection& section, const QStringList& words) {
  constexpr qsizetype heading_weight = 20;
  qsizetype total = 0;
  for (const QString& word : words) {
    const qsizetype score = heading_weight * section.heading.count(word, Qt::CaseInsensitive) +
                            section.text.count(word, Qt::CaseInsensitive);
    if (score == 0) return 0;
    total += score;
  }
  // The pages of keys name everything, once for each kind of robot, so they come last.
  return section.url.path().contains("/reference/keys/") ? 1 : total + 1;
}

}  // namespace

QString manual_folder() {
  for (const char* way : {"/../share/doc/trundle/docs", "/../../../docs"}) {
    const QDir folder(QCoreApplication::applicationDirPath() + way);
    if (folder.exists("README.md")) return folder.canonicalPath();
  }
  return {};
}

QUrl manual_index() { return QUrl::fromLocalFile(manual_folder() + "/README.md"); }

QString anchor_of(const QString& heading) {
  static const QRegularExpression punctuation("[^\\w -]",
                                              QRegularExpression::UseUnicodePropertiesOption);
  return heading.toLower().remove(punctuation).replace(' ', '-');
}

QUrl help_for_page(const QString& title) {
  const QString reference = manual_folder() + "/reference/";
  for (const char* page : {"window.md", "window-analyses.md"}) {
    for (const ManualSection& section : sections_of(reference + page))
      if (section.heading == title) return section.url;
  }
  return QUrl::fromLocalFile(reference + "window.md");
}

std::vector<ManualSection> search_manual(const QString& words) {
  const QStringList wanted = words.split(' ', Qt::SkipEmptyParts);
  QStringList pages;
  for (QDirIterator each(manual_folder(), {"*.md"}, QDir::Files, QDirIterator::Subdirectories);
       each.hasNext();) {
    pages << each.next();
  }
  pages.sort();
  std::multimap<qsizetype, ManualSection, std::greater<>> ranked;
  for (const QString& page : pages) {
    for (const ManualSection& section : sections_of(page))
      if (const qsizetype score = relevance(section, wanted)) ranked.emplace(score, section);
  }
  std::vector<ManualSection> found;
  found.reserve(ranked.size());
  for (const auto& [score, section] : ranked) found.push_back(section);
  return found;
}

}  // namespace trundle::ui
