#pragma once

#include <stdexcept>
#include <string>
#include <utility>

namespace trundle {

/// A fault in what the user gave us. Reads "place: key: cause", leaving out what is unknown.
class InputError : public std::runtime_error {
 public:
  explicit InputError(std::string cause, std::string key = {}, std::string place = {})
      : std::runtime_error((place.empty() ? "" : place + ": ") + (key.empty() ? "" : key + ": ") +
                           cause),
        cause_(std::move(cause)),
        key_(std::move(key)),
        place_(std::move(place)) {}

  const std::string& cause() const { return cause_; }
  const std::string& key() const { return key_; }      ///< such as "robot.mass"
  const std::string& place() const { return place_; }  ///< such as "my.toml, line 12"

  /// The same error, placed inside `file`.
  InputError within(const std::string& file) const {
    return InputError(cause_, key_, place_.empty() ? file : file + ", " + place_);
  }

 private:
  std::string cause_;
  std::string key_;
  std::string place_;
};

}  // namespace trundle
