#pragma once

#include <functional>
#include <optional>

#include "core/analysis/fit/motion_problem.h"

namespace trundle {

/// Least squares on the exploring engine, with each unknown measured in its own scale.
class Descent {
 public:
  using Index = Eigen::Index;

  /// `problem` must outlive it. Whatever simulates may throw Stopped. While it `holds_out`, the
  /// held-out points count for nothing.
  Descent(const MotionProblem& problem, EnginePair engines, const AnalysisControl& control,
          bool holds_out);

  const Vector& values() const { return values_; }
  const Vector& scales() const { return scales_; }
  const Vector& simulated() const { return simulated_; }
  Matrix jacobian() const { return weights_.asDiagonal() * sensitivity_; }
  Vector residuals() const { return weighted(problem_->logged() - simulated_); }
  Vector weighted(const Vector& difference) const {
    return problem_->compared(difference).cwiseProduct(weights_);
  }
  /// A weak pull to the robot on paper, which decides only what the log does not.
  Vector prior() const { return Vector::Constant(values_.size(), 4); }

  double cost() const { return misfit(values_, simulated_).squaredNorm(); }
  Matrix covariance() const;
  /// How far the doubt in the unknowns leaves each compared value in doubt.
  Vector sigmas() const;

  /// From the present robot to the best one, or to where the best so far falls. It is corrected
  /// once for each number of `draws` of the sensors' noise.
  std::optional<Fall> settle(std::initializer_list<std::size_t> draws);
  void descend();
  /// Moves one unknown, and fits the others to it.
  void pin(Index i, double value);
  /// From now on, the held-out points count too.
  void see_all();

 private:
  /// Tries values far from the present ones, one unknown at a time.
  void scan();
  /// Adds to every later simulation what the confirming engine, with noisy sensors, does otherwise
  /// here. So the slopes come from the quick engine, and the answer from the trusted one.
  std::optional<Fall> correct(std::size_t draws);
  const Unknown& unknown(Index i) const { return problem_->unknowns()[std::size_t(i)]; }
  Vector each(double Unknown::*field) const;
  Vector away(const Vector& values) const;
  /// The weighted errors, then the prior's.
  Vector misfit(const Vector& values, const Vector& simulated) const;
  void in_parallel(std::size_t count, const std::function<void(std::size_t)>& work) const;
  Vector predict(const Vector& values) const;
  /// Gives the misfit there, and moves there if it is better.
  Vector try_values(Vector trial);
  /// Of the misfit.
  Matrix slopes();
  void reweigh();
  void discount_upsets(const Vector& errors);
  void find_jacobian();

  const MotionProblem* problem_;
  EnginePair engines_;
  BatchControl batch_;
  Index width_;
  Vector usual_, scales_, values_, offset_, simulated_, weights_;
  Matrix sensitivity_;  // the Jacobian without its weights
  bool holds_out_;
  std::optional<Index> pinned_;
};

}  // namespace trundle
