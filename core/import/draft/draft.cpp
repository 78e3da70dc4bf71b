#include "core/import/draft/draft.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/study/format/toml_editing.h"
#include "core/study/motion_limits.h"

namespace trundle::drafting {

std::string command_text(double at, double duration, double speed, double turn_rate) {
  return fmt::format("{{ at = {:.3g}, duration = {:.3g}, speed = {:.3g}, turn_rate = {:.3g} }}", at,
                     duration, speed, turn_rate);
}

Draft::Draft(const Model& model, std::string_view origin, std::string_view description,
             std::string_view opening)
    : model_(&model),
      text_(fmt::format(
          "# {} A bare number is SI. Replace each guess with what you measure.\n"
          "# `trundle-cli keys {}` lists every key; one that is left out takes its default.\n",
          origin, model.name)) {
  put("format", "1");
  put("model", toml_string(model.name));
  put("description", toml_string(description));
  put("seed", "1");
  put("opening_scenario", toml_string(opening));
  table("robot", "The robot on paper: all that the controller knows.");
}

double Draft::write_robot(std::string_view key, double value, int digits, bool is_read,
                          std::string_view comment) {
  const Span valid = model_->robot[model_->robot.index(key)].valid;
  const double kept = std::clamp(std::abs(value) < 1e-9 ? 0 : value, valid.low, valid.high);
  copy(is_read, key, kept, fmt::format("{:.{}g}", kept, digits), comment);
  return kept;
}

void Draft::copy(bool is_read, std::string_view key, double value, const std::string& written,
                 std::string_view comment) {
  robot_[std::string(key)] = value;
  if (is_read) return put(key, written, comment);
  put(key, written, fmt::format("guessed{}{}", comment.empty() ? "" : "; ", comment));
  guessed_.emplace_back(key, written);
}

void Draft::read(std::string_view key, double value, std::string_view comment) {
  const double kept = write_robot(key, value, 7, std::ranges::count(doubted_, key) == 0, comment);
  if (std::abs(kept - value) > 1e-8) {
    warnings_.push_back(fmt::format(
        "{} comes to {:.4g}, and the nearest that the model allows is {:.4g}.", key, value, kept));
  }
}

void Draft::guess(std::string_view key, double value, std::string_view comment) {
  write_robot(key, value, 3, false, comment);
}

void Draft::read_or_guess(bool is_read, std::string_view key, double value,
                          std::string_view comment) {
  if (is_read) return read(key, value, comment);
  guess(key, value, comment);
}

void Draft::table(std::string_view name, std::string_view comment) {
  text_ += fmt::format("\n# {}\n[{}]\n", comment, name);
}

void Draft::start_ranges() {
  table("uncertainty", "What it may turn out to be; all guessed. 16 robots are drawn from these.");
}

void Draft::start_gates() {
  table("gates", "A run passes when every gate holds. `false` switches a gate off.");
}

void Draft::number(std::string_view key, double value, std::string_view comment) {
  put(key, fmt::format("{:.3g}", value), comment);
}

void Draft::put(std::string_view key, std::string_view value, std::string_view comment) {
  const std::string entry = fmt::format("{} = {}", key, value);
  text_ += comment.empty() ? entry + '\n' : fmt::format("{:<31} # {}\n", entry, comment);
}

void Draft::range(std::string_view key, double low, double high) {
  const Span valid = model_->robot[model_->robot.index(key)].valid;
  put(key, fmt::format("[{:.5g}, {:.5g}]", std::max(low, valid.low), std::min(high, valid.high)));
}

void Draft::relative_range(std::string_view key, double low, double high) {
  range(key, value(key) * low, value(key) * high);
}

void Draft::scenario(std::string_view name, std::string_view description, double duration) {
  text_ += "\n[[scenarios]]\n";
  put("name", toml_string(name));
  put("description", toml_string(description));
  number("duration", std::min(600.0, std::ceil(duration)));
}

std::vector<std::string> Draft::guessed_keys() const {
  std::vector<std::string> keys;
  keys.reserve(guessed_.size());
  for (const auto& [key, written] : guessed_) keys.push_back(key);
  return keys;
}

std::string Draft::finish() {
  if (model_->has<MotionLimits>()) {
    table("limits", "For `limits` and `export`.");
    put("style", "\"working\"", "as a navigation stack drives; \"strict\" holds all five at once");
  }
  table("guessed", "Results carry a caveat for as long as [robot] has one of these values.");
  for (const auto& [key, written] : guessed_) put(key, written);
  return text_;
}

}  // namespace trundle::drafting
