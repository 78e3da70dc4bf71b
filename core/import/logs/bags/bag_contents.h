#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "core/import/logs/bags/messages.h"

namespace trundle {

/// Of one message of a wanted type, packed or not.
inline constexpr std::size_t most_message_bytes = std::size_t{1} << 20U;

/// Gathers the messages of a bag's files, whatever their storage. Throws InputError.
class BagContents {
 public:
  struct Topic {
    const MessageType* type = nullptr;
    SignalGroup* signals = nullptr;
    std::vector<double> stamps{};  ///< of its headers, s
  };

  /// Null if its messages are not wanted.
  Topic* open_topic(const std::string& name, const std::string& type, std::string_view encoding);
  /// `arrival` is in ns.
  void add(Topic& topic, std::uint64_t arrival, std::string bytes);
  void note(std::string sentence) { set_.notes.push_back(std::move(sentence)); }

  /// Throws if there was nothing of use.
  SignalSet finish();

 private:
  void choose_clocks();

  SignalSet set_;
  std::map<std::string, Topic> topics_;
  std::set<std::string> others_;  ///< the first few topics that are not wanted
};

}  // namespace trundle
