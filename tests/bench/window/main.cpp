// Times an edit, from the key that enters it to the repainted charts, beside the bare simulation.

#include <fmt/format.h>

#include <QApplication>
#include <QEventLoop>
#include <QKeyEvent>
#include <QLineEdit>
#include <QTimer>

#include <algorithm>
#include <chrono>
#include <exception>
#include <iostream>
#include <vector>

#include "core/io/study_reader.h"
#include "physics/engines.h"
#include "ui/theme/theme.h"
#include "ui/window/main_window.h"

namespace trundle::ui {
namespace {

constexpr int edits = 21;
constexpr double target_ms = 333;
constexpr int pause_ms = 400;  // long enough for the envelope to have started, as it would in use
constexpr const char* scenario = "forward-2m";

template <class Work>
double milliseconds_of(Work work) {
  const auto began = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - began)
      .count();
}

void idle(int milliseconds) {
  QEventLoop loop;
  QTimer::singleShot(milliseconds, &loop, &QEventLoop::quit);
  loop.exec();
}

void wait_for_drawing(MainWindow& window) {
  QEventLoop loop;
  QObject::connect(&window, &MainWindow::run_drawn, &loop, &QEventLoop::quit);
  loop.exec();
}

std::vector<double> time_simulations(const Study& study) {
  const Engine& engine = all_engines().choose(*study.model);
  std::vector<double> times(edits);
  for (double& time : times) {
    time = milliseconds_of(
        [&] { engine.run(study, study.scenario(scenario), study.nominal(), {.trace = true}); });
  }
  return times;
}

std::vector<double> time_edits(const Study& study) {
  MainWindow window(all_engines(), study);
  window.resize(1920, 1080);
  window.show();
  window.workspace().selection.select_scenario(scenario);
  wait_for_drawing(window);

  auto* field = window.findChild<QWidget*>("controller.q_pitch")->findChild<QLineEdit*>();
  std::vector<double> times(edits);
  int weight = 120;
  for (double& time : times) {
    idle(pause_ms);
    field->selectAll();
    field->insert(QString::number(weight += 5));
    time = milliseconds_of([&] {
      QKeyEvent enter(QEvent::KeyPress, Qt::Key_Return, Qt::NoModifier);
      QApplication::sendEvent(field, &enter);
      wait_for_drawing(window);
    });
  }
  return times;
}

/// Gives the median.
double report(const char* name, std::vector<double> times) {
  std::ranges::sort(times);
  const double median = times[times.size() / 2];
  fmt::print("  {:<18} median {:4.0f} ms, worst {:4.0f} ms\n", name, median, times.back());
  return median;
}

int measure() {
  const Study study = load_study("balancer");
  fmt::print("Redrawing {} (15 s) at 1920x1080, {} times\n", scenario, edits);
  report("simulation alone", time_simulations(study));
  const bool is_met = report("edit to repaint", time_edits(study)) <= target_ms;
  fmt::print("  target: a median of at most {} ms: {}\n", target_ms, is_met ? "met" : "MISSED");
  return is_met ? 0 : 1;
}

}  // namespace
}  // namespace trundle::ui

int main(int argc, char** argv) {
  if (!qEnvironmentVariableIsSet("QT_QPA_PLATFORM")) qputenv("QT_QPA_PLATFORM", "offscreen");
  const QApplication application(argc, argv);
  try {
    trundle::ui::apply_theme();
    return trundle::ui::measure();
  } catch (const std::exception& error) {
    std::cerr << "window_bench: " << error.what() << '\n';
    return 3;
  }
}
