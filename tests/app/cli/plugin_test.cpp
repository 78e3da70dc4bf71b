#include "core/run/plugin/plugin.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <string>
#include <string_view>
#include <vector>

#include "core/analysis/qualify/qualification.h"
#include "core/results/run_journal.h"
#include "physics/engines.h"
#include "tests/support/support.h"

namespace trundle::test {
namespace {

using testing::HasSubstr;

class Plugins : public testing::Test {
 protected:
  std::string compiled(const std::string& source, const std::string& name = "own.so") const {
    const auto command =
        fmt::format("cc -std=c99 -pedantic -Wall -Wextra -Werror -shared -fPIC -I'{}' '{}' -o '{}'",
                    source_path("resources/plugin").string(), source, folder / name);
    EXPECT_EQ(std::system(command.c_str()), 0) << command;
    return folder / name;
  }

  /// A controller that does nothing but `fault`, after a second.
  std::string faulty(std::string_view fault, int version = 1) const {
    return compiled(folder.write("own.c", fmt::format(R"(#include "trundle_controller.h"
      #include <stdio.h>
      #include <stdlib.h>
      int trundle_controller_version(void) {{ fclose(fopen("{}", "w")); return {}; }}
      void trundle_controller_reset(void) {{}}
      void trundle_controller_step(const trundle_input *in, trundle_output *out) {{
        out->left = out->right = 0;
        if (in->time >= 1) {{ {} }}
      }})",
                                                      folder / "loaded", version, fault)));
  }

  Folder folder;
};

TEST_F(Plugins, ExportedCRepeatsTheBuiltInRun) {
  const std::vector<std::vector<std::string>> cases{
      {"balancer", "--scenario", "left-90"},
      {"hobby-balancer", "--scenario", "left-90"},
      {"balancer", "--set", "controller.type=lqi", "--set", "robot.com_offset=5mm"},
      {"warehouse"},
      {"diff-drive", "--set", "robot.max_torque=1.2", "--set", "controller.anti_windup=true"},
      {"light-indoor", "--set", "robot.drive=velocity", "--set", "controller.type=kinematic"}};
  for (const auto& each : cases) {
    const auto command = [&](std::string name, std::initializer_list<std::string> more) {
      std::vector words{std::move(name)};
      words.insert(words.end(), each.begin(),
                   words[0] == "export" && each.size() == 3 ? each.begin() + 1 : each.end());
      words.insert(words.end(), more);
      return trundle_cli(words);
    };
    const std::string library = compiled(
        folder.write("controller.c", command("export", {"--format", "c"}).out), each[0] + ".so");
    command("run", {"--out", folder / "built-in"});
    EXPECT_LT(command("run", {"--plugin", library, "--out", folder / "own"}).status, 2);
    const auto expected = records_of(folder / "built-in/trace.csv", "t_s");
    const auto found = records_of(folder / "own/trace.csv", "t_s");
    ASSERT_EQ(found.size(), expected.size()) << each[0];
    double most = 0;
    for (std::size_t row = 0; row < found.size(); ++row) {
      for (const auto* column : {"x_m", "yaw_rad", "left_torque_n_m"})
        most = std::max(
            most, std::abs(std::stod(found[row].at(column)) - std::stod(expected[row].at(column))));
    }
    EXPECT_LT(most, 1e-8) << each[0];
  }
}

TEST_F(Plugins, GiveEachWheelOfASkidSteerTheEffortOfItsSide) {
  const std::string library = faulty("out->left = 0.5; out->right = 0.75;");
  for (const auto* engine : {"bullet", "fast", "textbook"}) {
    trundle_cli({"run", "skid-steer", "--scenario", "straight", "--engine", engine, "--plugin",
                 library, "--out", folder / engine});
    const Record later = records_of(folder / engine + "/trace.csv", "t_s").at(300);
    for (const std::string end : {"front", "rear"}) {
      EXPECT_NEAR(std::stod(later.at(end + "_left_torque_n_m")), 0.5, 1e-6) << engine;
      EXPECT_NEAR(std::stod(later.at(end + "_right_torque_n_m")), 0.75, 1e-6) << engine;
    }
  }
  EXPECT_THAT(trundle_cli({"run", "omni", "--plugin", library}).errors,
              HasSubstr("which this robot lacks. It has front_left, rear_left"));
}

TEST_F(Plugins, TheExampleBalancesOnBothEngines) {
  const std::string library = compiled(source_path("resources/plugin/example.c").string());
  EXPECT_EQ(trundle_cli({"run", "balancer", "--plugin", library}).status, 0);
  EXPECT_THAT(trundle_cli({"qualify", "balancer", "--plugin", library, "--engine", "fast",
                           "--samples", "3", "--scenario", "left-90"})
                  .out,
              HasSubstr("of 3 runs pass on fast"));
  EXPECT_THAT(trundle_cli({"bounds", "balancer", "--plugin", library}).errors,
              HasSubstr("no derivatives"));
}

TEST_F(Plugins, ACrashAHangOrANaNFailsOnlyThatRun) {
  for (const auto& [fault, words] : {std::pair{"abort();", "crashed"},
                                     {"exit(7);", "exited with status 7"},
                                     {"for (;;) {}", "hung"},
                                     {"out->left = out->right / out->right;", "returned NaN"}}) {
    const Reply reply =
        trundle_cli({"run", "diff-drive", "--plugin", faulty(fault), "--out", folder / "out"});
    EXPECT_EQ(reply.status, 1);
    EXPECT_THAT(reply.out, HasSubstr(std::string("your controller ") + words));
    EXPECT_THAT(records_of(folder / "out/runs.csv", "passed").at(0).at("failed_gates"),
                HasSubstr("controller_failed"));
  }
}

TEST_F(Plugins, AStudyThatMentionsALibraryDoesNotLoadIt) {
  faulty("");
  const auto study = folder.write(
      "study.toml",
      "model = 'diff-drive'\ncontroller = { type = 'plugin' }\nhardware = { plugin = 'own.so' }\n");
  const Reply reply = trundle_cli({"qualify", study});
  EXPECT_EQ(reply.status, 2);
  EXPECT_THAT(reply.errors, HasSubstr("--plugin"));
  EXPECT_FALSE(std::filesystem::exists(folder / "loaded"));
}

TEST_F(Plugins, ConsentIsForOneLibraryInOneCommand) {
  const std::string library = faulty("");
  trundle_cli(
      {"run", "diff-drive", "--engine", "textbook", "--plugin", library, "--out", folder / "out"});
  const auto rerun = [&](std::initializer_list<std::string> more) {
    std::vector<std::string> words{"verify", folder / "out", "--rerun"};
    words.insert(words.end(), more);
    return trundle_cli(words).status;
  };
  EXPECT_EQ(rerun({"--plugin", library}), 0);
  EXPECT_EQ(rerun({}), 2);
  EXPECT_EQ(rerun({"--plugin", compiled(folder / "own.c", "other.so")}), 2);
}

TEST_F(Plugins, ARebuiltLibraryDoesNotResumeTheOldOnesRuns) {
  const std::string library = faulty("");
  Study read = study_from(
      fmt::format("controller = {{ type = 'plugin' }}\nhardware = {{ plugin = '{}' }}", library),
      "diff-drive");
  trust_plugin(read.source, library);
  const auto study = std::make_shared<const Study>(read);
  const auto plan = plan_qualification(study, all_engines().choose(*study->model, "textbook"));
  const auto checkpoint = [&] { return Checkpoint(folder / "", BatchIdentity(plan)); };
  checkpoint().keep(journal_entry(qualify(plan).runs_of(0)));
  EXPECT_TRUE(checkpoint().recall(study->nominal()));
  faulty("out->left = 1;");
  EXPECT_FALSE(checkpoint().recall(study->nominal()));
}

TEST_F(Plugins, ShardsMergeOnlyWithTheBuildThatMadeThemAll) {
  const std::string study = folder.write("s.toml", R"(format = 1
    model = "diff-drive"
    uncertainty = { mass = [20, 30] }
    scenarios = [{ name = "stand", duration = 1.1 }])");
  for (const auto& [command, file] : {std::pair("qualify", "/runs.csv"),
                                      {"sweep", "/sweep.csv"},
                                      {"sensitivity", "/samples.csv"}}) {
    SCOPED_TRACE(command);
    const std::string library = faulty("out->left = 1;");
    const auto run = [&, name = command](const std::string& out, const std::string& shard) {
      std::vector<std::string> words{name, study,      "--engine", "textbook", "--samples",
                                     "16", "--plugin", library,    "--out",    folder / out};
      if (!shard.empty()) words.insert(words.end(), {"--shard", shard});
      trundle_cli(words);
    };
    const auto merge = [&] {
      return trundle_cli(
          {"merge", folder / "1", folder / "2", "--plugin", library, "--out", folder / "merged"});
    };
    run("whole", "");
    run("1", "1/2");
    run("2", "2/2");
    EXPECT_LE(merge().status, 1);
    EXPECT_EQ(text_of(folder / "merged" + file), text_of(folder / "whole" + file));
    faulty("out->left = 2;");
    EXPECT_THAT(merge().errors, HasSubstr("were made with another build of your code"));
    run("2", "2/2");
    EXPECT_THAT(merge().errors, HasSubstr("ran another build of your code"));
  }
}

TEST_F(Plugins, WhatIsNoControllerIsRefused) {
  EXPECT_THAT(trundle_cli({"run", "balancer", "--plugin", faulty("", 3)}).errors,
              HasSubstr("version 3"));
  EXPECT_THAT(trundle_cli({"run", "balancer", "--plugin", folder.write("text.so", "words")}).errors,
              HasSubstr("cannot be loaded"));
  EXPECT_THAT(trundle_cli({"run", "balancer", "--plugin", folder / "none.so"}).errors,
              HasSubstr("no such file"));
}

}  // namespace

}  // namespace trundle::test
