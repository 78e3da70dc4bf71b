#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "core/run/crew.h"
#include "core/run/engine.h"
#include "core/run/script.h"

namespace trundle::fast {

/// A group of robots in one scenario, stepped together.
class Group {
 public:
  Group();
  virtual ~Group();

  virtual const Script& script() const = 0;
  /// Takes up to `strides` strides of `steps` steps. It stops when the scenario ends, and after a
  /// stride in which a lane goes beyond the reduced model. Returns a bit for each that has so far.
  virtual std::uint64_t advance(std::int64_t steps, int strides) = 0;
  /// Looks at the present moment, for `row` and, if asked, for the sketches.
  virtual void sample(bool sketch) = 0;

  virtual void row(std::size_t lane, std::span<double> values) const = 0;
  virtual Sketch sketch(std::size_t lane) const = 0;
  virtual std::vector<Reading> readings(std::size_t lane) const = 0;
  virtual std::string_view beyond(std::size_t lane) const = 0;
};

/// The vector code for one instruction set.
struct Kernel {
  std::string_view instruction_set;
  std::size_t lanes = 0;
  /// The crew has a robot for every lane.
  std::unique_ptr<Group> (*start)(const Study& study, const Scenario& scenario,
                                  Crew& crew) = nullptr;
};

/// Data, not functions, so that looking at one runs none of its instructions.
extern const Kernel baseline_kernel;
extern const Kernel avx2_kernel;
extern const Kernel avx512_kernel;

}  // namespace trundle::fast
