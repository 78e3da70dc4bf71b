#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>

namespace trundle {

struct Allowance {
  unsigned seconds = 0;   ///< of the processor
  std::size_t bytes = 0;  ///< of memory, beyond what the program already has
};

/// What `work` gives when it runs in a copy of this process, or nothing if it throws, crashes or
/// outruns its allowance. It is for libraries that trust their input. `work` must wait for no other
/// thread, since the copy has none. A system that cannot copy a process runs it in this one.
std::optional<std::string> run_isolated(const std::function<std::string()>& work,
                                        Allowance allowance);

}  // namespace trundle
