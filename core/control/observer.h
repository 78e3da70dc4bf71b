#pragma once

#include <array>
#include <string_view>
#include <utility>

#include "core/math/number.h"

namespace trundle {

enum class ObserverKind { none, kalman };
inline constexpr std::array<std::string_view, 2> observer_kinds{"none", "kalman"};

/// x[k+1] = a·x + b·u, of which the sensors give c·x. What they give for each state corrects x
/// through `gain`, whose column is zero if that reading is not used.
struct ObserverModel {
  static constexpr std::size_t most_states = 4;
  using Row = std::array<double, most_states>;

  bool is_on = false;
  std::array<Row, most_states> a{}, c{}, gain{};
  Row b{};
  /// The share of a change in the request that reaches u in one period.
  double response = 1;
};

/// Estimates a plant's states from its model on paper, its input and its sensors. A control period
/// is `correct` and then `predict`, which stay out of line so that they cost nothing while off.
template <class T, std::size_t States>
class Observer {
 public:
  using Vector = std::array<T, States>;

  // NOLINTNEXTLINE(modernize-pass-by-value): moving lanes of numbers is copying them.
  Observer(const ObserverModel& model, const Vector& start) : model_(model), state_(start) {}

  /// One that is switched on during a run starts from the next readings.
  void retune(const ObserverModel& model) {
    is_lost_ = is_lost_ || !model_.is_on;
    model_ = model;
    correction_ = {};
  }

  bool is_on() const { return model_.is_on; }
  /// The last estimate less the readings that it was made from; zero while it is off.
  const Vector& correction() const { return correction_; }

  [[gnu::noinline, gnu::flatten]] Vector correct(Vector readings) {
    if (std::exchange(is_lost_, false)) state_ = readings;
    Vector surprise;
    for (std::size_t i = 0; i < States; ++i) surprise[i] = readings[i] - times(model_.c[i], state_);
    for (std::size_t i = 0; i < States; ++i) {
      state_[i] += times(model_.gain[i], surprise);
      correction_[i] = state_[i] - readings[i];
    }
    return state_;
  }

  [[gnu::noinline, gnu::flatten]] void predict(T request) {
    input_ += (request - input_) * T(model_.response);
    const Vector now = state_;
    for (std::size_t i = 0; i < States; ++i)
      state_[i] = times(model_.a[i], now) + T(model_.b[i]) * input_;
  }

  void restart(const Mask<T>& robots, const Vector& readings) {
    for (std::size_t i = 0; i < States; ++i) state_[i] = select(robots, readings[i], state_[i]);
  }

  void memory(auto visit) {
    for (std::size_t i = 0; i < States && is_on(); ++i) visit(state_[i]);
    if (model_.response < 1) visit(input_);
  }

 private:
  static T times(const ObserverModel::Row& row, const Vector& vector) {
    T sum(0);
    for (std::size_t i = 0; i < States; ++i) sum += T(row[i]) * vector[i];
    return sum;
  }

  ObserverModel model_;
  Vector state_;
  Vector correction_{};
  T input_{0};
  bool is_lost_ = false;
};

}  // namespace trundle
