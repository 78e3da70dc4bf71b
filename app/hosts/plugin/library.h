#pragma once

#include <span>
#include <string>
#include <vector>

#include "resources/plugin/trundle_controller.h"

namespace trundle {

/// A user's controller in C, of either version of the interface. A process may have only one.
class Library {
 public:
  explicit Library(const char* file);
  Library(const Library&) = delete;
  Library& operator=(const Library&) = delete;

  /// Why it is no controller; empty if it is one.
  const std::string& fault() const { return fault_; }
  /// As the protocol has them.
  const std::string& declarations() const { return declarations_; }
  std::size_t given_count() const { return parameters_.size() + inputs_.size(); }
  std::size_t answer_count() const { return outputs_.size() + logs_.size(); }

  /// Takes the parameters and the inputs, and gives the outputs and the logs.
  void update(std::span<const double> given, std::span<double> answer);

 private:
  void let_declare(decltype(trundle_controller_declare)* declare);
  void declare_fixed();
  void tie(std::vector<double*>& list, const char* kind, const char* name, double* variable,
           const std::string& more = {});

  std::string fault_, declarations_;
  std::vector<double*> parameters_, inputs_, outputs_, logs_;
  bool is_declaring_ = true;
  decltype(trundle_controller_reset)* reset_ = nullptr;  // until it has been called
  decltype(trundle_controller_update)* update_ = nullptr;

  // Version 1.
  decltype(trundle_controller_step)* step_ = nullptr;
  trundle_input input_{};
  trundle_output output_{};
};

}  // namespace trundle
