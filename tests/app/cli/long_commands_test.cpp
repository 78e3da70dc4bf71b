#include <gmock/gmock.h>

#include <filesystem>
#include <sstream>
#include <stop_token>
#include <thread>

#include "app/cli/command_line.h"
#include "core/analysis/job.h"
#include "core/analysis/registry.h"
#include "core/analysis/sweep/sweep.h"
#include "core/study/format/study_reader.h"
#include "physics/engines.h"
#include "tests/support/support.h"

namespace trundle::test {
namespace {

using testing::HasSubstr;

Reply run_until(const Words& words, const std::stop_token& stop) {
  std::ostringstream out;
  std::ostringstream errors;
  const int status = cli::run_command_line(words, {out, errors, false, stop});
  return {status, out.str(), errors.str()};
}

/// Interrupts the command once it has kept a robot in `folder`.
Reply interrupt_under_way(const Words& words, const std::filesystem::path& folder) {
  create_directory(folder);
  std::stop_source source;
  const std::jthread watcher([&](const std::stop_token& ended) {
    while (!ended.stop_requested() && !source.stop_requested()) {
      for (const auto& file : std::filesystem::directory_iterator(folder)) {
        if (file.path().filename().string().starts_with(".unfinished")) source.request_stop();
      }
    }
  });
  return run_until(words, source.get_token());
}

TEST(LongCommands, AnInterruptedOneSaysSoAndLeavesNoFile) {
  std::stop_source stopped;
  stopped.request_stop();
  for (Words words : std::vector<Words>{{"run"},
                                        {"qualify"},
                                        {"sweep"},
                                        {"envelope"},
                                        {"agreement"},
                                        {"limits"},
                                        {"search"},
                                        {"sensitivity"},
                                        {"tolerance", "--vary", "mass"},
                                        {"tune"},
                                        {"linear"},
                                        {"bounds"},
                                        {"size"},
                                        {"compare"}}) {
    SCOPED_TRACE(words[0]);
    const Folder folder;
    words.insert(words.begin() + 1, {"diff-drive", "--out", folder / "out"});
    const Reply reply = run_until(words, stopped.get_token());
    EXPECT_EQ(reply.status, 3);
    EXPECT_THAT(reply.errors, HasSubstr("interrupted"));
    EXPECT_FALSE(std::filesystem::exists(folder / "out"));
  }
}

TEST(LongCommands, RunAndAgreementGoOnFromTheirFinishedRobots) {
  for (const auto& [command, file] :
       {std::pair("run", "/runs.csv"), std::pair("agreement", "/runs-fast.csv")}) {
    SCOPED_TRACE(command);
    const Folder folder;
    Words words{command, "diff-drive", "--samples", "24",    "--jobs",
                "1",     "--scenario", "arc",       "--out", folder / "cut"};
    EXPECT_THAT(interrupt_under_way(words, folder / "cut").errors, HasSubstr("goes on from there"));
    EXPECT_THAT(trundle_cli(words).out, HasSubstr("Resumed"));
    EXPECT_THAT(trundle_cli({"verify", folder / "cut"}).out, testing::Not(HasSubstr("unfinished")));
    words.back() = folder / "whole";
    trundle_cli(words);
    EXPECT_EQ(text_of(folder / "cut" + file), text_of(folder / "whole" + file));
  }
}

/// Runs `analysis` on 64 samples of the block, and stops it at the first sign of progress.
std::string interrupt_at_first_progress(std::string_view analysis, const std::string& out) {
  Arguments arguments;
  arguments.set(option::study, {"mass-spring-damper"});
  arguments.set(option::samples, {"64"});
  arguments.set(option::jobs, {"1"});
  arguments.set(option::out, {out});
  std::stop_source source;
  const auto on_progress = [&](const Progress& progress) {
    if (progress.done > 0) source.request_stop();
  };
  const auto on_stage = [&](const Stage& stage) {
    if (stage.runs > 0) source.request_stop();
  };
  try {
    Job(find_analysis(analysis), arguments,
        {all_engines(), {0, source.get_token(), on_progress}, on_stage})
        .perform();
  } catch (const std::runtime_error& error) {
    return error.what();
  }
  return {};
}

TEST(LongCommands, SweepsAndSensitivityGoOnOnlyFromTheirOwnWork) {
  for (const auto& [command, file] :
       {std::pair("sweep", "/sweep.csv"), std::pair("sensitivity", "/sensitivity.csv")}) {
    SCOPED_TRACE(command);
    const Folder folder;
    EXPECT_THAT(interrupt_at_first_progress(command, folder / "cut"),
                HasSubstr("goes on from there"));
    Words words{command, "mass-spring-damper", "--samples", "64", "--out", folder / "cut"};
    Words other = words;
    other[3] = "16";
    const Reply afresh = trundle_cli(other);
    EXPECT_THAT(afresh.out + afresh.errors, HasSubstr("starts from the beginning"));
    EXPECT_THAT(afresh.out, testing::Not(HasSubstr("Resumed")));
    EXPECT_THAT(trundle_cli(words).out, HasSubstr("Resumed"));
    EXPECT_THAT(trundle_cli({"verify", folder / "cut"}).out, testing::Not(HasSubstr("unfinished")));
    words.back() = folder / "whole";
    trundle_cli(words);
    EXPECT_EQ(text_of(folder / "cut" + file), text_of(folder / "whole" + file));
  }
}

TEST(LongCommands, AnAgreementInterruptedBetweenItsEnginesSaysThatItGoesOn) {
  // On fast both robots finish at once, and on bullet the first takes seconds.
  const Folder folder;
  const Words words{"agreement", "balancer", "--samples", "2", "--out", folder / "cut"};
  EXPECT_THAT(interrupt_under_way(words, folder / "cut").errors, HasSubstr("goes on from there"));
}

TEST(LongCommands, AStoppedSweepHasItsFinishedRuns) {
  const auto study = std::make_shared<const Study>(load_study("diff-drive"));
  const SweepPlan plan =
      plan_sweep(study, all_engines().choose(*study->model, "textbook"), study->scenario("arc"),
                 SweepKind::random, default_axes(*study), 10);
  std::stop_source source;
  const auto stop_at_three = [&](const Progress& progress) {
    if (progress.done == 3) source.request_stop();
  };
  const Sweep sweep = sweep_until_stopped(plan, {1, source.get_token(), stop_at_three});
  ASSERT_EQ(sweep.runs.size(), 3);
  EXPECT_EQ(sweep.runs.back().run.configuration, "sample-3");
}

TEST(LongCommands, ACountPastItsLimitIsRefusedWithThatLimit) {
  const std::vector<std::pair<Words, std::string>> cases{
      {{"run", "--samples", "2000000"}, "to 1000000\n"},
      {{"envelope", "--samples", "2000000"}, "to 10000\n"},
      {{"bounds", "--samples", "10001"}, "to 10000\n"},
      {{"linear", "--samples", "100001"}, "to 100000\n"},
      {{"agreement", "--samples", "1000000"}, "limit is 100000\n"},
      {{"sweep", "--samples", "5001", "--scenario", "arc", "--scenario", "spin"},
       "limit is 10000\n"},
      {{"sensitivity", "--samples", "16385"}, "to 16384\n"},
      {{"tolerance", "--vary", "mass", "--samples", "4097"}, "to 4096\n"},
      {{"tune", "--samples", "100001"}, "to 100000\n"},
      {{"tune", "--rounds", "101"}, "to 100\n"},
      {{"compare", "--samples", "10001"}, "to 10000\n"},
      {{"run", "--jobs", "1025"}, "to 1024\n"}};
  for (auto [words, limit] : cases) {
    words.insert(words.begin() + 1, "diff-drive");
    const Reply reply = trundle_cli(words);
    EXPECT_EQ(reply.status, 2) << words[0];
    EXPECT_THAT(reply.errors, HasSubstr(limit));
  }
}

}  // namespace

}  // namespace trundle::test
