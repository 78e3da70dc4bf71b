#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <sstream>
#include <stdexcept>

#include "app/hosts/firmware/files/reading.h"

// POSIX promises it, but in no header.
extern char** environ;  // NOLINT(readability-redundant-declaration)

namespace trundle::emulation {
namespace {

std::vector<std::string> builder_command(const Sketch& sketch,
                                         const std::filesystem::path& folder) {
  const std::string flags = sketch.uses_lto ? "-gdwarf-4" : "-gdwarf-4 -fno-lto";
  std::vector<std::string> words{
      "arduino-builder", "-compile", "-hardware=/usr/share/arduino/hardware",
      "-hardware=/usr/share/arduino-builder", "-tools=/usr/bin", "-fqbn=" + sketch.board,
      "-build-path=" + folder.string(), fmt::format("-prefs=build.f_cpu={}L", sketch.clock),
      "-prefs=compiler.c.extra_flags=" + flags,
      // Debian's core needs a macro that its compiler lacks.
      "-prefs=compiler.cpp.extra_flags=-DDECIMAL_DIG=__DECIMAL_DIG__ " + flags,
      // Its `operator new` is weak, and would otherwise link as a call to address 0.
      "-prefs=compiler.c.elf.extra_flags=-Wl,-u,_Znwj " + flags};
  for (const std::string& libraries : sketch.libraries) words.push_back("-libraries=" + libraries);
  words.push_back(sketch.main_file.string());
  return words;
}

/// The first few lines that name an error, or else the last line of all.
std::string errors_in(const std::string& log) {
  constexpr int most = 3;
  std::istringstream lines(log);
  std::string errors;
  std::string last;
  int count = 0;
  for (std::string line; std::getline(lines, line) && count < most;) {
    if (!line.empty()) last = line;
    const auto has = [&](std::string_view words) { return line.find(words) != std::string::npos; };
    if (!has("error") && !has("undefined reference") && !has("too big") && !has("overflowed"))
      continue;
    errors += "\n" + line;
    ++count;
  }
  return errors.empty() ? "\n" + last : errors;
}

}  // namespace

std::filesystem::path compile(const Sketch& sketch, const std::filesystem::path& folder) {
  const auto build = folder / "build";
  const auto log = folder / "log";
  create_directory(build);
  std::vector<std::string> words = builder_command(sketch, build);
  std::vector<char*> arguments(words.size() + 1);
  std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, log.c_str(), O_WRONLY | O_CREAT, 0600);
  posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
  pid_t builder = 0;
  const int failure =
      posix_spawnp(&builder, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (failure != 0)
    throw std::runtime_error(
        "is a sketch, and compiling one needs the packages arduino-builder and arduino-core-avr; "
        "or use the .elf file that the Arduino IDE exports");
  int status = 1;
  waitpid(builder, &status, 0);
  if (status != 0) throw std::runtime_error("does not compile:" + errors_in(bytes_of(log)));
  return build / sketch.main_file.filename().concat(".elf");
}

}  // namespace trundle::emulation
