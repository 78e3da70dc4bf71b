#pragma once

#include <stop_token>
#include <thread>

// The only calls to the operating system that the standard library does not cover.
namespace trundle::cli {

bool errors_go_to_a_terminal();

/// Turns Ctrl+C and a polite kill into a stop request, so that no half-written file is left.
class Interruption {
 public:
  Interruption();
  std::stop_token token() const { return source_.get_token(); }

 private:
  std::stop_source source_;
  std::jthread watcher_;
};

}  // namespace trundle::cli
