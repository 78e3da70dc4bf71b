#include <QApplication>
#include <QCommandLineParser>

#include <algorithm>
#include <array>
#include <clocale>
#include <exception>
#include <iostream>
#include <memory>
#include <stdexcept>

#include "core/files/files.h"
#include "core/study/format/study_reader.h"
#include "core/study/input_error.h"
#include "core/version.h"
#include "physics/engines.h"
#include "ui/pages/import/import_page.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme/presentation.h"
#include "ui/widgets/theme/theme.h"
#include "ui/window/main_window.h"

namespace {

constexpr auto first_study = "balancer";

/// Qt aborts if it is asked for a window and has no screen, so these two are known beforehand.
bool has_display(const QStringList& words) {
#if defined(Q_OS_UNIX) && !defined(Q_OS_DARWIN)
  return words.contains("-platform") ||
         !(qgetenv("DISPLAY") + qgetenv("WAYLAND_DISPLAY") + qgetenv("QT_QPA_PLATFORM")).isEmpty();
#else
  return true;
#endif
}

bool only_asks(const QStringList& words) {
  return std::ranges::any_of(std::array{"-h", "--help", "--help-all", "-v", "--version"},
                             [&](const char* option) { return words.contains(option); });
}

}  // namespace

int main(int argc, char** argv) {
  using namespace trundle;
  const QStringList words(argv, argv + argc);
  const bool opens_window = has_display(words) && !only_asks(words);
  const std::unique_ptr<QCoreApplication> application =
      opens_window ? std::make_unique<QApplication>(argc, argv)
                   : std::make_unique<QCoreApplication>(argc, argv);
  // Qt has just taken the user's locale, in which C libraries would read 0.5 as 0.
  std::setlocale(LC_NUMERIC, "C");
  outlive_file_size_limit();
  QApplication::setDesktopFileName("trundle");
  QApplication::setOrganizationName("Trundle");
  QApplication::setApplicationName("Trundle");
  QApplication::setApplicationVersion(ui::qt(version()));

  QCommandLineParser parser;
  parser.setApplicationDescription("A simulator for wheeled robots as they really get built.");
  parser.addHelpOption();
  parser.addVersionOption();
  const QCommandLineOption present("present", "Start in presentation mode, for a projector.");
  parser.addOption(present);
  parser.addPositionalArgument(
      "study", "A study file, the name of a built-in study or lesson, or a URDF to import.",
      "[STUDY]");
  parser.process(*application);

  try {
    if (parser.positionalArguments().size() > 1) throw InputError("give at most one study");
    if (!opens_window) throw std::runtime_error("there is no display; trundle-cli needs none");
    ui::apply_theme();
    const QString given = parser.positionalArguments().value(0, first_study);
    const bool imports = ui::ImportPage::takes(given);
    ui::MainWindow window(all_engines(), load_study(imports ? first_study : given.toStdString()));
    window.show_on_screen();
    if (imports) window.findChild<ui::ImportPage*>()->load(given);
    ui::set_presenting(parser.isSet(present));
    return QApplication::exec();
  } catch (const InputError& error) {
    std::cerr << "trundle: " << error.what() << '\n';
    return 2;
  } catch (const std::exception& error) {
    std::cerr << "trundle: " << error.what() << '\n';
    return 3;
  }
}
