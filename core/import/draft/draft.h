#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "core/study/model.h"

namespace trundle::drafting {

inline constexpr double gravity = 9.81;

/// One entry of a scenario's commands.
std::string command_text(double at, double duration, double speed, double turn_rate);

/// The text of a new study, written from top to bottom.
class Draft {
 public:
  /// Ends by starting [robot]. `origin` is the first sentence of the file.
  Draft(const Model& model, std::string_view origin, std::string_view description,
        std::string_view opening);

  const Model& model() const { return *model_; }

  /// A [robot] key that is known, or a guessed one. Each is kept within what the model allows.
  void read(std::string_view key, double value, std::string_view comment);
  void guess(std::string_view key, double value, std::string_view comment);
  void read_or_guess(bool is_read, std::string_view key, double value, std::string_view comment);
  /// The same for a value that is already TOML, such as `"330 rpm"`.
  void copy(bool is_read, std::string_view key, double value, const std::string& written,
            std::string_view comment = {});
  /// Keys that count as guessed even where they are read.
  void doubt(const std::vector<std::string_view>& keys) { doubted_ = keys; }
  /// Of a key that [robot] has been given.
  double value(std::string_view key) const { return robot_.find(key)->second; }

  /// Starts a table. The first ends [robot].
  void table(std::string_view name, std::string_view comment);
  void start_ranges();
  void start_gates();
  void number(std::string_view key, double value, std::string_view comment = {});
  /// `value` is TOML.
  void put(std::string_view key, std::string_view value, std::string_view comment = {});
  void range(std::string_view key, double low, double high);
  /// Those shares of the value that [robot] has.
  void relative_range(std::string_view key, double low, double high);
  void scenario(std::string_view name, std::string_view description, double duration);

  std::vector<std::string> guessed_keys() const;
  /// A sentence for each known value that the model could not take as it was.
  const std::vector<std::string>& warnings() const { return warnings_; }
  /// Adds [limits], if the robot has any, and [guessed].
  std::string finish();

 private:
  double write_robot(std::string_view key, double value, int digits, bool is_read,
                     std::string_view comment);

  const Model* model_;
  std::string text_;
  std::map<std::string, double, std::less<>> robot_;
  std::vector<std::pair<std::string, std::string>> guessed_;  ///< keys, and their values as written
  std::vector<std::string_view> doubted_;
  std::vector<std::string> warnings_;
};

}  // namespace trundle::drafting
