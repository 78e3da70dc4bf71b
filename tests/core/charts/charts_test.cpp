#include <fmt/format.h>

#include <cmath>
#include <numbers>

#include "core/charts/chart_plots.h"
#include "core/charts/plot_layers.h"
#include "core/charts/samples.h"
#include "core/charts/spectrum.h"
#include "core/robots/models.h"
#include "core/study/format/study_reader.h"
#include "core/study/signals.h"
#include "tests/support/support.h"

namespace trundle::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

constexpr double one_cycle = 2 * std::numbers::pi;

PlotPoint peak_within(const PlotPoints& spectrum, Span frequencies) {
  return std::ranges::max(
      spectrum, {}, [&](PlotPoint each) { return frequencies.contains(each.x) ? each.y : 0; });
}

TEST(Spectrum, GivesEachSinesAmplitudeAndFrequencyWhereverItFallsBetweenLines) {
  for (const double hz : {1.5, 3.0, 3.013, 3.05, 7.77, 40.02}) {
    PlotPoints samples;
    for (int i = 0; i <= 2000; ++i) {
      const double t = 0.005 * i;
      samples.push_back(
          {t, 9 + 0.3 * std::sin(one_cycle * hz * t + 1) + 0.002 * std::cos(one_cycle * 71 * t)});
    }
    const PlotPoints spectrum = amplitude_spectrum(samples);
    EXPECT_NEAR(peak_within(spectrum, {0, 100}).x, hz, 0.0125);
    EXPECT_NEAR(peak_within(spectrum, {0, 100}).y, 0.3, 0.003);
    EXPECT_NEAR(peak_within(spectrum, {60, 100}).x, 71, 0.0125);
    EXPECT_NEAR(peak_within(spectrum, {60, 100}).y, 0.002, 0.00002);
    EXPECT_LT(peak_within(spectrum, {0, 0.5}).y, 0.001) << "the mean leaks";
  }
}

TEST(Spectrum, TakesUnevenSamplesAndGivesNothingForAConstant) {
  PlotPoints samples;
  for (int i = 0; i < 1000; ++i) {
    const double t = 100 + 0.01 * i + 0.003 * std::sin(i * i);
    if (i % 50 != 7) samples.push_back({t, std::sin(one_cycle * 2 * t)});
  }
  const PlotPoint peak = peak_within(amplitude_spectrum(samples), {0, 100});
  EXPECT_NEAR(peak.x, 2, 0.0125);
  EXPECT_NEAR(peak.y, 1, 0.01);
  EXPECT_TRUE(amplitude_spectrum({samples.begin(), samples.begin() + 5}).empty());
  for (PlotPoint& sample : samples) sample.y = 0.1;
  EXPECT_TRUE(amplitude_spectrum(samples).empty());
}

TEST(Signals, TakeTheirUnitsFromTheLongestEndingOfTheirNames) {
  for (const auto& [column, shown] : {std::pair{"left_torque_n_m", "left torque N·m"},
                                      {"pitch_rate_rad_s", "pitch rate rad/s"},
                                      {"push_x_n", "push x N"},
                                      {"pitch_rad", "pitch °"},
                                      {"winding_temperature_deg_c", "winding temperature °C"},
                                      {"left_slip_ratio", "left slip "},
                                      {"left_duty", "left duty "}}) {
    const TraceSignal signal = trace_signal(column);
    EXPECT_EQ(fmt::format("{} {}", signal.label, signal.unit.symbol), shown);
  }
}

TEST(Signals, EveryChartOfEveryRobotReadsBackFromItsText) {
  using enum RunChart::Kind;
  for (const Model* model : all_models()) {
    for (std::size_t i = 0; i < model->looks->charts.size(); ++i)
      EXPECT_EQ(parse_charts(*model, declared_chart(*model, i).text).at(0).declared, i);
    for (std::size_t i = 1; i < model->channels.size(); ++i) {
      for (const auto kind : {time, against, spectrum}) {
        const std::string text = signal_charts(*model, std::array{i}, kind, channel::x).at(0).text;
        const RunChart read = parse_charts(*model, text).at(0);
        EXPECT_EQ(std::pair(read.kind, read.lines.at(0).channel), std::pair(kind, i)) << text;
      }
    }
  }
}

class Charting : public testing::Test {
 public:
  Folder folder;
  Study study = study_from("[[scenarios]]\nname = \"lean\"\nduration = 2\nstart.pitch = 0.03\n");
  const Model& model = *study.model;
};

TEST_F(Charting, SignalsInDifferentUnitsGetAChartEach) {
  const auto charts = parse_charts(model, "left_torque, speed, right_torque_n_m, left_torque");
  ASSERT_EQ(charts.size(), 2U);
  EXPECT_EQ(charts[0].title, "Torque");
  ASSERT_EQ(charts[0].lines.size(), 2U);
  EXPECT_EQ(charts[0].lines[1].label, "right");
  EXPECT_EQ(charts[1].text, "speed_m_s");
}

TEST_F(Charting, ABadLayoutNamesItsFileAndLine) {
  const auto fault_in = [&](const std::string& text) {
    return error_of([&] { read_chart_layout(model, folder.write("mine.toml", text)); });
  };
  EXPECT_THAT(fault_in("charts = [\n\"Pitch\",\n\"spectrum of pich_rad\"]"),
              testing::ContainsRegex("mine.toml, line 3.*did you mean \"pitch_rad\""));
  EXPECT_THAT(fault_in("charts = []"), HasSubstr("at least one"));
  EXPECT_THAT(fault_in("charts = [\" \"]"), HasSubstr("needs a signal"));
  EXPECT_THAT(fault_in("format = 1"), HasSubstr("charts"));
}

TEST_F(Charting, ASavedRunLiesExactlyOnItselfUntilItIsShifted) {
  const std::string file = folder.write("lean.toml", study.source.text);
  ASSERT_LE(trundle_cli({"run", file, "--engine", "fast", "--out", folder / "before"}).status, 1);
  std::array overlays{read_overlay(model, folder / "before")};
  EXPECT_EQ(overlays[0].name, "before");
  EXPECT_TRUE(overlays[0].notes.empty());

  const Trace trace = run_nominal(study, "lean", "fast").trace;
  const ChartedRun run{&study, &study.scenario("lean"), &trace, {0, 2}};
  for (const char* text : {"pitch", "pitch_rate against pitch", "spectrum of pitch"}) {
    const RunChart chart = parse_charts(model, text).at(0);
    Plot plot = run_plot(run, chart);
    add_overlays(plot, run, chart, overlays);
    ASSERT_EQ(plot.lines.at(1).points.size(), plot.lines[0].points.size()) << text;
    for (std::size_t i = 0; i < plot.lines[0].points.size(); ++i) {
      EXPECT_NEAR(plot.lines[1].points[i].x, plot.lines[0].points[i].x, 1e-9);
      EXPECT_NEAR(plot.lines[1].points[i].y, plot.lines[0].points[i].y, 1e-9);
    }
  }

  const RunChart chart = parse_charts(model, "pitch").at(0);
  Plot plot = run_plot(run, chart);
  for (const double shift : {0.5, 2.5, -2.5}) {
    overlays[0].shift = shift;
    add_overlays(plot, run, chart, overlays);
  }
  ASSERT_EQ(plot.lines.size(), 2U) << "one that is shifted out of sight is not drawn";
  EXPECT_EQ(plot.lines[1].points.front().x, 0.5);
  EXPECT_EQ(plot.lines[1].points.front().y, trace.at(0, channel::pitch));
  EXPECT_NEAR(plot.lines[1].points.back().x, 2, 1e-9);
}

TEST_F(Charting, ALogIsReadAsPeopleSaveItAndItsGuessesAreOwned) {
  const Overlay log = read_overlay(
      model,
      folder.write("bench.csv",
                   "Bench test\nmillis;Tilt (deg);left_current_mA;speed;mood\n"
                   "5000;1,5;250;0,1;fine\n5020;;500;0,2;fine\n5040;-3,0;750;0,3;bad\n5060;1e"));
  EXPECT_EQ(log.signal_count(), 3U);
  const PlotPoints pitch = samples_of(*log.find("pitch_rad"), 1, {0, 1});
  ASSERT_EQ(pitch.size(), 2U);
  EXPECT_NEAR(pitch[1].x, 0.04, 1e-12);
  EXPECT_NEAR(pitch[1].y, -3 * degree, 1e-12);
  EXPECT_NEAR(log.find("left_current_a")->at(1, 1), 0.5, 1e-12);
  EXPECT_THAT(log.notes, testing::UnorderedElementsAre(HasSubstr("is read as pitch"),
                                                       HasSubstr("is read in m/s"),
                                                       HasSubstr("Left out: \"mood\"")));
}

TEST_F(Charting, ABadOverlayNamesItsFileAndCause) {
  for (const auto& [text, cause] : {std::pair{"a,speed\n0,1\n1,2\n", "headed as time"},
                                    {"t,mood\n0,1\n0.1,2\n", "signal of this robot"},
                                    {"t,speed (V)\n0,1\n0.1,2\n", "wrong unit"},
                                    {"t,speed\n0,1\n0.1,fast\n0.2,3\n", "line 3"},
                                    {"t,speed\n0,1\n0.1,1e200\n", "too large"},
                                    {"", "no rows"}}) {
    const std::string file = folder.write("bad.csv", text);
    const std::string error = error_of([&] { read_overlay(model, file); });
    EXPECT_THAT(error,
                testing::AllOf(HasSubstr("bad.csv"), HasSubstr(cause), Not(HasSubstr("--"))));
  }
}

TEST(Layers, EachGoesWithItsKeyAndNothingElse) {
  Plot plot;
  plot.add_line("true", {{0, 0}, {1, 1}}, pens::line(0));
  plot.add_line("asked", {{0, 1}, {1, 1}}, pens::reference);
  plot.regions = {{rectangle({0, 0}, {1, 1}), hue::band}};
  plot.legend.push_back({.text = "band", .fill = hue::band});
  plot.rules = {{Lie::horizontal, 2, pens::gate}};
  EXPECT_THAT(plot_layers(plot), ElementsAre("true", "asked", "band", "gates"));
  const Plot rest = without_layers(plot, std::array<std::string, 2>{"true", "gates"});
  EXPECT_THAT(plot_layers(rest), ElementsAre("asked", "band"));
  EXPECT_EQ(rest.legend.size(), 2U);
}

TEST(RunFigures, TheSpectrumOfAFreeSpringIsItsNaturalFrequencyAndItsStart) {
  const Folder folder;
  const Study study = study_from(R"(
robot = { mass = 2, stiffness = 200, damping = 0 }
scenarios = [{ name = "free", duration = 20, controller_on = false, start.position = 0.1 }])",
                                 "mass-spring-damper");
  const Reply reply = trundle_cli({"run", folder.write("spring.toml", study.source.text), "--chart",
                                   "spectrum of position", "--out", folder / "out"});
  EXPECT_THAT(reply.out, HasSubstr("chart-1.svg: Spectrum of position; peak "));
  PlotPoints spectrum;
  for (const Record& row : records_of(folder / "out/chart-1.csv", "signal"))
    spectrum.push_back({std::stod(row.at("frequency_hz")), std::stod(row.at("amplitude"))});
  EXPECT_NEAR(peak_within(spectrum, {0, 100}).x, std::sqrt(200.0 / 2) / one_cycle, 0.007);
  EXPECT_NEAR(peak_within(spectrum, {0, 100}).y, 0.1, 0.001);
  EXPECT_EQ(trundle_cli({"verify", folder / "out"}).status, 0);
}

TEST_F(Charting, RunDrawsALayoutAtItsSizeWithOverlaysAndWithoutHiddenLayers) {
  const std::string file = folder.write("lean.toml", study.source.text);
  const std::string log = folder.write("a<b>&.csv", "t,speed (m/s)\n0,0\n0.5,0.1\n");
  const auto run = [&](Words words) {
    words.insert(words.begin(), {"run", file, "--engine", "fast", "--out", folder / "out"});
    return trundle_cli(words);
  };
  run({"--layout", folder.write("two.toml", R"(charts = ["Pitch", "Speed"])"), "--overlay", log,
       "--figure-size", "85mm,6cm", "--hide", "commanded"});
  EXPECT_THAT(text_of(folder / "out/chart-1.svg"), HasSubstr("Peak pitch gate"));
  EXPECT_THAT(text_of(folder / "out/chart-2.svg"),
              testing::AllOf(HasSubstr(R"(width="85mm" height="60mm")"), HasSubstr("Time (s)"),
                             HasSubstr(">a&#60;b&#62;&#38;<"), Not(HasSubstr("commanded"))));

  EXPECT_THAT(run({"--chart", "speed", "--overlay", log, "--shift", "9"}).out,
              HasSubstr("none of the figures' signals"));
  EXPECT_THAT(run({"--hide", "gate"}).errors, HasSubstr("did you mean \"gates\""));
  EXPECT_THAT(run({"--shift", "1"}).errors, HasSubstr("one for each --overlay"));
  EXPECT_THAT(run({"--times", "1,5"}).errors, HasSubstr("--times"));
  EXPECT_THAT(run({"--overlay", folder / "out"}).errors, HasSubstr("would replace this input"));
  EXPECT_THAT(trundle_cli({"run", file, "--chart", "pitch"}).errors, HasSubstr("needs --out"));
}

TEST_F(Charting, CompareRunsEveryBalancerInTheFirstOnesScenario) {
  const std::string first = folder.write("first.toml", study.source.text);
  const std::string own_lean = "[[scenarios]]\nname = \"lean\"\nduration = 1\n";
  const std::string stiff =
      folder.write("stiff.toml", study_from("controller.q_pitch = 900\n" + own_lean).source.text);
  const Reply reply = trundle_cli(
      {"compare", first, stiff, "legged-balancer", "--samples", "0", "--out", folder / "out"});
  EXPECT_THAT(reply.out, testing::ContainsRegex("What differs +first +stiff +legged-balancer"));
  EXPECT_THAT(reply.out, HasSubstr("900"));

  const Study alike = study_from(
      "controller.q_pitch = 900\n[[scenarios]]\nname = \"lean\"\nduration = 2\nstart.pitch = 0.03");
  const auto rows = records_of(folder / "out/compare.csv", "study");
  ASSERT_EQ(rows.size(), 3U);
  for (const char* column : {"peak_pitch_deg", "peak_current_a"}) {
    EXPECT_NEAR(std::stod(rows[1].at(column)), metric_of(alike, run_nominal(alike).run, column),
                1e-9);
    EXPECT_EQ(rows[1].at(column), rows[1].at(std::string("worst_") + column));
  }
  EXPECT_NE(rows[0].at("peak_current_a"), rows[1].at("peak_current_a"));
  EXPECT_EQ(trundle_cli({"verify", folder / "out"}).status, 0);
  EXPECT_THAT(trundle_cli({"compare", first, "pendulum"}).errors,
              HasSubstr("pendulum: cannot run the scenario \"lean\""));
}

}  // namespace
}  // namespace trundle::test
