#include "core/run/plugin/plugin_process.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "core/run/plugin/protocol.h"
#include "core/study/input_error.h"

namespace trundle {
namespace {

constexpr double longest_load = 10;   // s
constexpr double longest_update = 2;  // s
constexpr TextLength longest_text = 1 << 20;

ChildProcess host_for(const std::filesystem::path& file) {
  if (file.extension() != ".py") return {host_program("trundle-plugin-host"), {file.string()}};
  try {
    // -B leaves no __pycache__ in the user's folder, and -u loses nothing that the code prints.
    return {"python3",
            {"-B", "-u", host_program("trundle_python_host.py").string(), file.string()}};
  } catch (const std::runtime_error& error) {
    throw InputError(fmt::format("needs Python 3 on the PATH ({})", error.what()), {},
                     file.string());
  }
}

}  // namespace

PluginProcess::PluginProcess(const std::filesystem::path& file) : host_(host_for(file)) {
  declared_ = read_declarations(receive_text(longest_load));
  failure_ = failure_.empty() ? declared_.fault : failure_ + " as it was loaded";
  sent_.resize(1 + declared_.parameters.size() + declared_.inputs.size());
  answer_.resize(1 + declared_.outputs.size() + declared_.logs.size());
}

void PluginProcess::update() {
  if (!failure_.empty()) return;
  host_.send(sent_.data(), std::span(sent_).size_bytes());
  failure_ = host_.receive(answer_.data(), std::span(answer_).size_bytes(), longest_update);
  if (failure_.empty()) failure_ = fault_in_answer();
  if (!failure_.empty()) std::ranges::fill(answer_, 0);
}

std::string PluginProcess::receive_text(double seconds) {
  TextLength length = 0;
  failure_ = host_.receive(&length, sizeof length, seconds);
  if (failure_.empty() && length > longest_text) failure_ = "said too much";
  if (!failure_.empty()) return {};
  std::string text(length, '\0');
  failure_ = host_.receive(text.data(), text.size(), seconds);
  return failure_.empty() ? text : std::string();
}

std::string PluginProcess::fault_in_answer() {
  if (answer_.front() != 0) {
    const std::string cause = receive_text(longest_update);
    return cause.empty() ? "failed" : cause;
  }
  for (std::size_t i = 0; i < outputs().size(); ++i) {
    if (!std::isfinite(outputs()[i]))
      return fmt::format("returned NaN or infinity for \"{}\"", declared_.outputs[i]);
  }
  // A trace has no row with such a number in it, so a formula would miss what followed.
  for (std::size_t i = 0; i < logs().size(); ++i) {
    if (!std::isfinite(logs()[i]))
      return fmt::format("logged NaN or infinity as \"{}\"", declared_.logs[i]);
  }
  return {};
}

}  // namespace trundle
