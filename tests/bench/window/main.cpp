// Times an edit to the repainted run, envelope and Linear page, each beside its bare work;
// playback; frames of the 3D view; the provisional matrix; a paused window; presenting; and
// starting. With --frames STUDY it times only that study's frames.

#include <fmt/format.h>

#include <QApplication>
#include <QEventLoop>
#include <QKeyEvent>
#include <QLineEdit>
#include <QProcess>
#include <QSlider>
#include <QTemporaryDir>
#include <QTimer>

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <cstdlib>
#include <ctime>
#include <exception>
#include <iostream>
#include <stdexcept>
#include <vector>

#include "core/analysis/linear/linear.h"
#include "core/files/files.h"
#include "core/study/format/study_reader.h"
#include "physics/engines.h"
#include "ui/document/shown_spread.h"
#include "ui/pages/live_page.h"
#include "ui/pages/page_tabs.h"
#include "ui/scene/robot_view.h"
#include "ui/widgets/theme/presentation.h"
#include "ui/widgets/theme/theme.h"
#include "ui/window/main_window.h"

namespace trundle::ui {
namespace {

constexpr int edits = 21;
constexpr double target_ms = 333;
constexpr double envelope_target_ms = 100;
constexpr double linear_target_ms = 100;
constexpr double start_target_ms = 1000;
constexpr double matrix_target_ms = 1000;
constexpr double paused_target_share = 0.001;  // of one core
constexpr double target_frame_rate = 30;
constexpr double frame_target_ms = 16;
constexpr const char* push = "fore-positive-0.2s";
constexpr int pause_ms = 400;  // long enough for refinement to have started, as it would in use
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

void show_scenario(MainWindow& window, const char* name) {
  window.resize(1920, 1080);
  window.show();
  window.workspace().selection.select_scenario(name);
  wait_for_drawing(window);
}

std::vector<double> time_edits(const Study& study) {
  MainWindow window(all_engines(), study);
  show_scenario(window, scenario);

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

std::vector<double> time_spreads(const Study& study) {
  const auto shared = std::make_shared<const Study>(study);
  std::vector<double> times(edits);
  for (double& time : times) {
    time = milliseconds_of([&] {
      SpreadFinder(shared, all_engines().quickest(*study.model), study.scenario(push),
                   ConfigurationSet(shared, LiveEnvelope::first_robots), false)
          .grow_to(LiveEnvelope::first_robots);
    });
  }
  return times;
}

void wait_until_current(const auto& live) {
  while (!live.is_current()) QApplication::processEvents(QEventLoop::WaitForMoreEvents);
  QApplication::sendPostedEvents();  // the repaint that it asked for
}

std::vector<double> time_slider_moves(MainWindow& window, const auto& live) {
  auto* slider = window.findChild<QWidget*>("controller.q_pitch")->findChild<QSlider*>();
  std::vector<double> times(edits);
  for (double& time : times) {
    idle(pause_ms);
    time = milliseconds_of([&] {
      slider->setValue(slider->value() + slider->maximum() / 200);
      wait_until_current(live);
    });
  }
  return times;
}

/// Counts the repaints of a widget.
class FrameCounter : public QObject {
 public:
  int frames = 0;

  bool eventFilter(QObject* /*watched*/, QEvent* event) override {
    if (event->type() == QEvent::Paint) ++frames;
    return false;
  }
};

/// Straight after an edit, so that the envelope is being refined meanwhile.
double frame_rate(MainWindow& window) {
  FrameCounter counter;
  window.findChild<RobotView*>()->installEventFilter(&counter);
  window.workspace().playback.replay();
  const double elapsed_ms = milliseconds_of([] { idle(5000); });
  return 1000 * counter.frames / elapsed_ms;
}

/// Gives the median.
double report(const char* name, std::vector<double> times) {
  std::ranges::sort(times);
  const double median = times[times.size() / 2];
  fmt::print("  {:<18} median {:4.0f} ms, worst {:4.0f} ms\n", name, median, times.back());
  return median;
}

bool report_target(const std::string& target, bool is_met) {
  fmt::print("  target: {}: {}\n", target, is_met ? "met" : "MISSED");
  return is_met;
}

bool measure_run(const Study& study) {
  fmt::print("Redrawing {} (15 s) at 1920x1080, {} times\n", scenario, edits);
  report("simulation alone", time_simulations(study));
  return report_target(fmt::format("a median of at most {} ms", target_ms),
                       report("edit to repaint", time_edits(study)) <= target_ms);
}

bool measure_envelope(const Study& study) {
  fmt::print("Redrawing {} robots in {} (11 s) at 1920x1080, {} times\n",
             LiveEnvelope::first_robots, push, edits);
  report("spread alone", time_spreads(study));
  MainWindow window(all_engines(), study);
  show_scenario(window, push);
  const bool is_quick = report_target(
      fmt::format("a median under {} ms", envelope_target_ms),
      report("slider to repaint", time_slider_moves(window, window.workspace().envelope)) <
          envelope_target_ms);
  const double rate = frame_rate(window);
  fmt::print("Playing it with the envelope shown: {:.0f} frames a second\n", rate);
  return report_target(fmt::format("at least {}", target_frame_rate), rate >= target_frame_rate) &&
         is_quick;
}

/// A fluted ring of 500,000 triangles, in the OBJ format.
std::string dense_ring() {
  constexpr int steps = 500;
  std::string text;
  const auto index = [](int i, int j) { return i % steps * steps + j % steps + 1; };
  for (int i = 0; i < steps * steps; ++i) {
    const int spoke = i / steps;
    const double round = 360 * degree * spoke / steps;
    const double over = 360 * degree * (i % steps) / steps;
    const double tube = 0.1 + 0.01 * std::sin(24 * round);
    const double reach = 0.2 + tube * std::cos(over);
    text += fmt::format("v {:.5f} {:.5f} {:.5f}\n", reach * std::cos(round),
                        reach * std::sin(round), 0.12 + tube * std::sin(over));
  }
  for (int i = 0; i < steps; ++i) {
    for (int j = 0; j < steps; ++j) {
      text += fmt::format("f {} {} {} {}\n", index(i, j), index(i + 1, j), index(i + 1, j + 1),
                          index(i, j + 1));
    }
  }
  return text;
}

bool measure_frames(const Study& study) {
  MainWindow window(all_engines(), study);
  show_scenario(window, study.opening_scenario.c_str());
  window.workspace().playback.set_playing(false);
  auto* view = window.findChild<RobotView*>();
  const double reading_ms = milliseconds_of([&] {
    while (view->own_look().is_reading()) idle(10);
  });
  if (!view->own_look().note().isEmpty())
    throw std::runtime_error(view->own_look().note().toStdString());
  do {
    idle(1000);
  } while (window.workspace().envelope.is_refining());
  fmt::print("Drawing {} in a 3D view of {}x{}, after {:.0f} ms more to read its meshes\n",
             study.source.name, view->width(), view->height(), reading_ms);
  std::vector<double> times(edits);
  for (double& time : times) {
    window.workspace().playback.step(5);
    time = milliseconds_of([&] { view->repaint(); });
  }
  return report_target(fmt::format("a median under {} ms", frame_target_ms),
                       report("one frame", times) < frame_target_ms);
}

bool measure_meshes() {
  const QTemporaryDir folder;
  const std::string file = folder.filePath("ring.toml").toStdString();
  write_file(path_from(file).replace_extension("obj"), dense_ring());
  write_file(path_from(file),
             "model = \"diff-drive\"\n[appearance]\nshapes = [{ mesh = \"ring.obj\" }]\n");
  return measure_frames(load_study(file));
}

bool measure_linear(const Study& study) {
  fmt::print("Redrawing the Linear page for {} robots at 1920x1080, {} times\n",
             usual_linear_robots, edits);
  const auto shared = std::make_shared<const Study>(study);
  std::vector<double> times(edits);
  for (double& time : times) {
    time = milliseconds_of([&] {
      find_linear(shared, operating_points(study).front(), study.nominal(), usual_cloud(shared));
    });
  }
  report("analysis alone", times);
  MainWindow window(all_engines(), study);
  show_scenario(window, push);
  auto* pages = window.findChild<PageTabs*>();
  pages->show_page("linear");
  const auto& page = dynamic_cast<const LivePage&>(pages->current());
  wait_until_current(page);
  return report_target(
      fmt::format("a median under {} ms", linear_target_ms),
      report("slider to repaint", time_slider_moves(window, page)) < linear_target_ms);
}

bool measure_provisional_matrix(const Study& study) {
  MainWindow window(all_engines(), study);
  show_scenario(window, push);
  Qualifier& qualifier = window.workspace().qualifier;
  const auto cells_filled = [&] {
    return qualifier.runs_provisional() + qualifier.runs_passed() + qualifier.runs_failed();
  };
  std::vector<double> times(edits);
  for (double& time : times) {
    idle(pause_ms);
    time = milliseconds_of([&] {
      qualifier.qualify();
      while (qualifier.is_running() && cells_filled() < qualifier.plan()->matrix_size())
        QApplication::processEvents(QEventLoop::WaitForMoreEvents);
      QApplication::sendPostedEvents();
    });
    if (!qualifier.problem().isEmpty()) throw std::runtime_error(qualifier.problem().toStdString());
    qualifier.cancel();
  }
  fmt::print("Filling the matrix of {} runs provisionally, {} times\n",
             qualifier.plan()->matrix_size(), edits);
  return report_target(fmt::format("a median under {} ms", matrix_target_ms),
                       report("Qualify to repaint", times) < matrix_target_ms);
}

bool measure_pause(const Study& study) {
  constexpr int watched_ms = 5000;
  MainWindow window(all_engines(), study);
  show_scenario(window, push);
  window.workspace().playback.set_playing(false);
  do {
    idle(1000);
  } while (window.workspace().envelope.is_refining());
  idle(3000);  // after which the workers have given their memory back
  const std::clock_t before = std::clock();
  idle(watched_ms);
  const double used_ms = 1000 * static_cast<double>(std::clock() - before) / CLOCKS_PER_SEC;
  fmt::print("Paused, with the envelope refined: {:.1f} ms of CPU in {} ms\n", used_ms, watched_ms);
  return report_target(fmt::format("under {} % of a core", 100 * paused_target_share),
                       used_ms < paused_target_share * watched_ms);
}

bool measure_presenting(const Study& study) {
  fmt::print("Entering or leaving presentation mode, {} times\n", edits + 1);
  MainWindow window(all_engines(), study);
  show_scenario(window, push);
  std::vector<double> times(edits + 1);
  for (double& time : times) {
    idle(pause_ms);
    time = milliseconds_of([] {
      set_presenting(!is_presenting());
      QApplication::processEvents();
    });
  }
  return report_target(fmt::format("a median under {} ms", start_target_ms),
                       report("F11 to repaint", times) < start_target_ms);
}

/// The whole life of a process that `time_starts` runs: it ends as soon as its window is ready.
[[noreturn]] void start_and_end(const QString& kind) {
  if (kind == "empty") {
    QMainWindow window;
    window.show();
    QApplication::processEvents();
    std::_Exit(0);
  }
  apply_theme();
  MainWindow window(all_engines(), load_study("balancer"));
  window.show_on_screen();
  wait_for_drawing(window);
  std::_Exit(0);
}

std::vector<double> time_starts(const QString& kind) {
  std::vector<double> times(edits);
  for (double& time : times) {
    time = milliseconds_of([&] {
      if (QProcess::execute(QApplication::applicationFilePath(), {"--start", kind}) != 0)
        throw std::runtime_error("the window did not start");
    });
  }
  return times;
}

bool measure_start() {
  fmt::print("Starting a process, until the balancer's first run is drawn, {} times\n", edits);
  report("empty Qt window", time_starts("empty"));
  return report_target(fmt::format("a median under {} ms", start_target_ms),
                       report("start to first run", time_starts("whole")) < start_target_ms);
}

int measure() {
  const Study study = load_study("balancer");
  const std::array are_met{
      measure_start(),         measure_presenting(study), measure_run(study),
      measure_envelope(study), measure_linear(study),     measure_provisional_matrix(study),
      measure_pause(study),    measure_frames(study),     measure_meshes()};
  return std::ranges::count(are_met, false) == 0 ? 0 : 1;
}

}  // namespace
}  // namespace trundle::ui

int main(int argc, char** argv) {
  if (!qEnvironmentVariableIsSet("QT_QPA_PLATFORM")) qputenv("QT_QPA_PLATFORM", "offscreen");
  const QApplication application(argc, argv);
  try {
    const QStringList words = QApplication::arguments();
    if (words.value(1) == "--start") trundle::ui::start_and_end(words.value(2));
    const QTemporaryDir home;  // in place of the user's own folders
    for (const char* name : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"})
      qputenv(name, home.path().toUtf8());
    trundle::ui::apply_theme();
    if (words.value(1) == "--frames")
      return trundle::ui::measure_frames(trundle::load_study(words.value(2).toStdString())) ? 0 : 1;
    return trundle::ui::measure();
  } catch (const std::exception& error) {
    std::cerr << "window_bench: " << error.what() << '\n';
    return 3;
  }
}
