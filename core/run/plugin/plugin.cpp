#include "core/run/plugin/plugin.h"

#include "core/files/files.h"
#include "core/files/sha256.h"
#include "core/run/consent.h"
#include "core/run/plugin/child_process.h"
#include "core/study/input_error.h"

namespace trundle {
namespace {

constexpr double longest_start = 10;  // s

}  // namespace

std::string greeting_from(ChildProcess& host) {
  PluginGreeting greeting{};
  const std::string failure = host.receive(greeting.data(), greeting.size(), longest_start);
  greeting.back() = '\0';
  return failure.empty() ? greeting.data() : failure + " as it was loaded";
}

void trust_plugin(StudySource& source, const std::filesystem::path& file) {
  const auto own = resolved(file);
  std::error_code ignored;
  if (!is_regular_file(own, ignored)) throw InputError("no such file", {}, file.string());
  ChildProcess host(host_program("trundle-plugin-host"), {own.string()});
  if (const std::string fault = greeting_from(host); !fault.empty())
    throw InputError("is no controller: it " + fault, {}, file.string());
  trust(source, {path_text(own), sha256_of_file(own).value_or("")});
}

}  // namespace trundle
