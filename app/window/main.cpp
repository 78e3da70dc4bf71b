#include <QApplication>
#include <QCommandLineParser>

#include <exception>
#include <iostream>

#include "core/io/study_reader.h"
#include "core/study/input_error.h"
#include "core/version.h"
#include "physics/engines.h"
#include "ui/support/text.h"
#include "ui/theme/presentation.h"
#include "ui/theme/theme.h"
#include "ui/window/main_window.h"

int main(int argc, char** argv) {
  using namespace trundle;
  const QApplication application(argc, argv);
  QApplication::setOrganizationName("Trundle");
  QApplication::setApplicationName("Trundle");
  QApplication::setApplicationVersion(ui::qt(version()));

  QCommandLineParser parser;
  parser.setApplicationDescription("A simulator for wheeled robots as they really get built.");
  parser.addHelpOption();
  parser.addVersionOption();
  const QCommandLineOption present("present", "Start in presentation mode, for a projector.");
  parser.addOption(present);
  parser.addPositionalArgument("study", "A study file, or the name of a built-in study or lesson.",
                               "[STUDY]");
  parser.process(application);

  try {
    if (parser.positionalArguments().size() > 1) throw InputError("give at most one study");
    ui::apply_theme();
    const QString study = parser.positionalArguments().value(0, "balancer");
    ui::MainWindow window(all_engines(), load_study(study.toStdString()));
    window.show_on_screen();
    ui::Presentation::instance().set_on(parser.isSet(present));
    return QApplication::exec();
  } catch (const InputError& error) {
    std::cerr << "trundle: " << error.what() << '\n';
    return 2;
  } catch (const std::exception& error) {
    std::cerr << "trundle: " << error.what() << '\n';
    return 3;
  }
}
