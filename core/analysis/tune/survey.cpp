#include "core/analysis/tune/survey.h"

#include <algorithm>
#include <numeric>

#include "core/math/box_optimiser.h"

namespace trundle {
namespace {

/// Robots are run in multiples of this, which fills the lanes of every engine.
constexpr std::size_t survey_stride = 32;

std::size_t in_whole_strides(std::size_t robots) {
  return (robots + survey_stride - 1) / survey_stride * survey_stride;
}

/// Each ranged value, from −1 at its low end to 1 at its high end.
std::vector<double> place_in_ranges(const Study& study, const Configuration& robot) {
  std::vector<double> place;
  place.reserve(study.ranges.size());
  for (const Range& range : study.ranges) {
    const auto [low, high] = range.span;
    place.push_back(high > low ? 2 * (robot.robot[range.index] - low) / (high - low) - 1 : 0);
  }
  return place;
}

Sighting sighting_of(const Study& study, const Scenario& scenario, std::size_t robot,
                     const Run& run) {
  Sighting seen{robot, run.verdict.passed, run.outcome.is_unjudged(), run.verdict.score,
                std::vector(study.gates.size(), 1.0)};
  for (std::size_t gate = 0; gate < study.gates.size() && !seen.is_unjudged; ++gate) {
    if (const auto check = check_gate(study, scenario, run.outcome, gate))
      seen.margins[gate] = std::clamp(check->margin.value_or(check->passed ? 1 : -1), -1.0, 1.0);
  }
  return seen;
}

/// A run that crashes or cannot be judged breaks no gate, so finishing has a margin too.
std::vector<double> margins_to_learn(const Sighting& seen) {
  std::vector<double> margins = seen.margins;
  margins.push_back(seen.is_unjudged || seen.score < lowest_margin ? -1 : 1);
  return margins;
}

}  // namespace

/// One survey under way.
struct Surveyor::Tour {
  Tour(const Study& surveyed, std::size_t scenarios, std::size_t robots)
      : design(surveyed), fails(robots), is_unjudged(robots) {
    survey.scenarios.resize(scenarios);
  }

  const Study& design;
  Survey survey;
  std::vector<bool> fails;  // by robot
  std::vector<bool> is_unjudged;

  /// Whether the run takes a robot from those that pass, or makes it a sure failure.
  bool note(std::size_t scenario, Sighting seen) {
    const bool is_news =
        !fails[seen.robot] && (seen.fails() || (seen.is_unjudged && !is_unjudged[seen.robot]));
    if (is_news && seen.fails()) survey.scenarios[scenario].first_failures.push_back(seen);
    if (seen.fails()) fails[seen.robot] = true;
    if (seen.is_unjudged) is_unjudged[seen.robot] = true;
    survey.scenarios[scenario].training.push_back(std::move(seen));
    return is_news;
  }

  void add_up() {
    bool is_any_judged = false;
    for (const Survey::InScenario& scenario : survey.scenarios) {
      survey.runs_skipped += fails.size() - scenario.training.size();
      for (const Sighting& seen : scenario.training) {
        if (seen.is_unjudged) continue;
        is_any_judged = true;
        survey.worst_margin = std::min(survey.worst_margin, seen.score);
      }
    }
    if (!is_any_judged) survey.worst_margin = lowest_margin;
    for (std::size_t robot = 0; robot < fails.size(); ++robot) {
      if (!fails[robot]) ++(is_unjudged[robot] ? survey.unjudged : survey.passed);
    }
  }
};

Surveyor::Surveyor(const Study& study, std::span<const Scenario> scenarios,
                   const ConfigurationSet& robots, Evaluator& evaluator, bool skips)
    : scenarios_(scenarios),
      robots_(robots),
      evaluator_(evaluator),
      // Together the scenarios make at least a run for each robot, so a lone one skips nothing.
      first_batch_(
          std::min(robots.size(),
                   skips ? in_whole_strides(robots.size() / scenarios.size() + 1) : robots.size())),
      models_(scenarios.size(), MarginModel(study.ranges.size(), study.gates.size() + 1)),
      has_failed_(scenarios.size(), std::vector<bool>(robots.size())) {
  for (std::size_t robot = 0; robot < robots.size(); ++robot)
    places_.push_back(place_in_ranges(study, robots[robot]));
}

Survey Surveyor::survey(const Study& design, std::vector<Configuration> corner_robots) {
  Tour tour(design, scenarios_.size(), robots_.size());
  tour.survey.corner_robots = std::move(corner_robots);
  for (MarginModel& model : models_) model.fade();
  sight_corners(design, tour.survey);
  make_tour(tour, first_batch_, true);
  tour.add_up();
  return std::move(tour.survey);
}

Survey Surveyor::glance(const Study& design) {
  Tour tour(design, scenarios_.size(), robots_.size());
  // Where runs go one at a time, each robot costs as much as a vector of them does elsewhere.
  const bool has_lanes = !design.runs_own_code() && evaluator_.engines().exploring->lanes() > 1;
  make_tour(tour, std::min(robots_.size(), has_lanes ? survey_stride : 2), false);
  return std::move(tour.survey);
}

void Surveyor::make_tour(Tour& tour, std::size_t count, bool follows) {
  std::vector<Indices> orders;
  std::vector<Indices> firsts;
  for (std::size_t scenario = 0; scenario < scenarios_.size(); ++scenario) {
    const Indices& order = orders.emplace_back(likeliest_failures_first(scenario));
    firsts.emplace_back(order.begin(), order.begin() + static_cast<std::ptrdiff_t>(count));
  }
  auto batches = sight(tour.design, firsts);
  // The harshest scenario goes first, since a robot that has failed needs no more runs.
  std::vector<double> passes(batches.size());
  std::ranges::transform(batches, passes.begin(), [](const std::vector<Sighting>& batch) {
    return static_cast<double>(std::ranges::count(batch, false, &Sighting::fails));
  });
  for (const std::size_t scenario : ranked(passes)) {
    if (follows) {
      follow_failures(tour, scenario, orders[scenario], std::move(batches[scenario]));
    } else {
      for (Sighting& seen : batches[scenario]) tour.note(scenario, std::move(seen));
    }
  }
}

std::vector<std::vector<Sighting>> Surveyor::sight(const Study& design,
                                                   const std::vector<Indices>& robots) {
  constexpr std::size_t most_at_a_time = 512;  // in each scenario, which bounds the memory
  const std::size_t most = std::ranges::max(robots, {}, &Indices::size).size();
  std::vector<std::vector<Sighting>> seen(robots.size());
  for (std::size_t first = 0; first < most; first += most_at_a_time) {
    std::vector<std::vector<Configuration>> built(robots.size());
    std::vector<Errand> errands;
    for (std::size_t scenario = 0; scenario < robots.size(); ++scenario) {
      const Indices& own = robots[scenario];
      for (std::size_t i = first; i < std::min(own.size(), first + most_at_a_time); ++i)
        built[scenario].push_back(robots_[own[i]]);
      errands.push_back({&design, &scenarios_[scenario], built[scenario]});
    }
    const auto runs = evaluator_.run(errands, Evaluator::Way::explore);
    for (std::size_t scenario = 0; scenario < robots.size(); ++scenario) {
      for (const Run& run : runs[scenario]) {
        const std::size_t robot = robots[scenario][seen[scenario].size()];
        seen[scenario].push_back(sighting_of(design, scenarios_[scenario], robot, run));
        models_[scenario].add(places_[robot], margins_to_learn(seen[scenario].back()));
        if (!run.verdict.passed) has_failed_[scenario][robot] = true;
      }
    }
  }
  return seen;
}

void Surveyor::sight_corners(const Study& design, Survey& survey) {
  const auto runs =
      evaluator_.run(design, scenarios_, survey.corner_robots, Evaluator::Way::explore);
  for (std::size_t robot = 0; robot < survey.corner_robots.size(); ++robot) {
    const std::vector<double> place = place_in_ranges(design, survey.corner_robots[robot]);
    for (std::size_t scenario = 0; scenario < scenarios_.size(); ++scenario) {
      auto& seen = survey.scenarios[scenario].corners;
      seen.push_back(sighting_of(design, scenarios_[scenario], robot, runs[scenario][robot]));
      models_[scenario].add(place, margins_to_learn(seen.back()));
    }
  }
}

Surveyor::Indices Surveyor::likeliest_failures_first(std::size_t scenario) const {
  Indices order = ranked(models_[scenario].safety_of(places_));
  std::ranges::stable_partition(order,
                                [&](std::size_t robot) { return has_failed_[scenario][robot]; });
  return order;
}

void Surveyor::follow_failures(Tour& tour, std::size_t scenario, const Indices& order,
                               std::vector<Sighting> batch) {
  std::size_t next = batch.size();  // in `order`
  std::size_t tried = 0;            // robots that had failed nowhere else
  std::size_t tried_at_last_news = 0;
  for (;;) {
    for (Sighting& seen : batch) {
      if (!tour.fails[seen.robot]) ++tried;
      if (tour.note(scenario, std::move(seen))) tried_at_last_news = tried;
    }
    // The row of passes must be as long as all that came before it.
    const std::size_t enough = std::max(2 * tried_at_last_news, survey_stride);
    if (tried >= enough || next == order.size()) return;
    std::vector<Indices> more(scenarios_.size());
    for (; next < order.size() && more[scenario].size() < in_whole_strides(enough - tried);
         ++next) {
      if (!tour.fails[order[next]]) more[scenario].push_back(order[next]);
    }
    batch = std::move(sight(tour.design, more)[scenario]);
  }
}

}  // namespace trundle
