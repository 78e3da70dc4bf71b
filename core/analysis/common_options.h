#pragma once

#include "core/analysis/options.h"

namespace trundle {

/// All of them, and then each.
std::vector<Choice> scenario_choices(const Study& study);
std::vector<Choice> gate_choices(const Study& study);

namespace option {
using enum Option::Kind;
// clang-format off
inline constexpr Option study{"STUDY", "", "A study file, or the name of a built-in study"};
inline constexpr Option set{"--set", "KEY=VALUE", "Change any key of the study, as in robot.mass=3kg", repeated};
inline constexpr Option part{"--part", "NAME", "Fit this motor, IMU or pack to the robot; see `parts`; may be repeated", repeated};
inline constexpr Option scenario = listed({"--scenario", "NAME", "Use only this scenario; may be repeated", repeated}, "Scenario", scenario_choices);
inline constexpr Option configuration{"--configuration", "NAME", "Use only this robot of the study or the file; may be repeated", repeated};
inline constexpr Option configurations{"--configurations", "FILE.csv", "Use the robots in this file"};
inline constexpr Option samples{"--samples", "N", "Use N robots drawn from the ranges"};
inline constexpr Option draws{"--draws", "KIND", "How --samples are drawn: random (the default), latin, sobol or corners"};
inline constexpr Option route{"--route", "FILE.csv", "Follow these waypoints, in place of the study's scenarios"};
inline constexpr Option commands{"--commands", "FILE.csv", "Obey this table of time, speed and turn rate, in place of the study's scenarios"};
inline constexpr Option corner_radius{"--corner-radius", "LENGTH", "Round the corners of --route to this"};
inline constexpr Option wheel{"--wheel", "KIND", "With --floor, set the friction and its range; see `presets`"};
inline constexpr Option floor{"--floor", "KIND", "A floor that it must work on; may be repeated", repeated};
inline constexpr Option plugin{"--plugin", "FILE", "Run your own controller, a C library or a Python file, in place of the study's"};
inline constexpr Option firmware{"--firmware", "FILE", "Emulate this .elf, .hex or sketch folder, in place of the study's controller"};
inline constexpr Option gate = listed({"--gate", "NAME", "Heed only this gate; may be repeated", repeated}, "Gate", gate_choices);
inline constexpr Option engine{"--engine", "NAME", "bullet, fast or textbook"};
inline constexpr Option seed{"--seed", "N", "Seed of the sensor noise and of new draws (default: the study's)"};
inline constexpr Option jobs{"--jobs", "N", "Threads to use (default: every core)"};
inline constexpr Option strict{"--strict", "", "Exit with status 1 if the result has a caveat", flag};
inline constexpr Option out{"--out", "DIR", "Write the results into this folder"};
// clang-format on
}  // namespace option

/// The options that every simulating analysis shares, followed by `own`. One of `own` that has the
/// name of a shared option takes its place.
std::vector<Option> job_options(std::initializer_list<Option> own);
/// The same, with those that choose robots and scenarios.
std::vector<Option> matrix_options(std::initializer_list<Option> own = {});

/// The names of the scenarios that --route and --commands add.
inline constexpr std::string_view loaded_route = "loaded-route";
inline constexpr std::string_view loaded_commands = "loaded-commands";

/// The study with the code that --plugin or --firmware names, and that the user so agrees to.
Study with_named_code(Study study, const Arguments& arguments);

/// The study as --part, --set, --seed, --plugin, --wheel and --floor leave it, with any --route or
/// --commands as a scenario.
Study load_with_options(const std::string& name, const Arguments& arguments);

}  // namespace trundle
