#pragma once

#include <optional>
#include <set>
#include <string>

#include "core/import/urdf/notes.h"
#include "core/import/urdf/xml.h"
#include "core/study/input_error.h"

namespace trundle::urdf {

/// What was left out of a description because files that it includes were not found.
struct Omissions {
  std::optional<InputError> first{};  ///< the error that ROS would have stopped at
  std::set<std::string> includes{};
  std::set<std::string> macros{};         ///< that were called, and might have added links
  std::set<std::string> partial_links{};  ///< inside which one was called
  std::set<std::string> loose_links{};    ///< that hung from a link that is missing

  /// Takes out the joints that name a missing link, and all that hangs from them.
  void drop_loose_parts(Element& robot);
  void warn(Notes& notes) const;
  /// `error`, with the missing include as its likely cause, if there is one.
  InputError blamed_for(const InputError& error) const;
};

}  // namespace trundle::urdf
