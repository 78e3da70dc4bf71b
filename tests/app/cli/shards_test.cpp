
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "core/analysis/qualify/qualification.h"
#include "core/results/run_journal.h"
#include "core/study/format/study_reader.h"
#include "physics/engines.h"
#include "tests/support/support.h"

namespace trundle::test {
namespace {

using testing::HasSubstr;

class Sharding : public testing::Test {
 protected:
  Reply qualify(const std::string& out, std::vector<std::string> options = {}) const {
    options.insert(options.begin(),
                   {"qualify", "balancer", "--engine", "fast", "--scenario", "grade--3deg",
                    "--scenario", "controller-off", "--out", folder / out});
    return trundle_cli(options);
  }
  Reply merge(const std::vector<std::string>& names) const {
    std::vector<std::string> words{"merge", "--out", folder / "merged"};
    for (const std::string& name : names) words.insert(words.begin() + 1, folder / name);
    return trundle_cli(words);
  }

  Folder folder;
};

TEST_F(Sharding, MergedShardsAreTheUnshardedFiles) {
  for (const std::vector<std::string>& robots : {std::vector<std::string>{},
                                                 {"--samples", "21", "--draws", "latin"},
                                                 {"--configuration", "leg-low"}}) {
    qualify("whole", robots);
    for (const std::string number : {"1", "2", "3"}) {
      auto options = robots;
      options.insert(options.end(), {"--shard", number + "/3"});
      EXPECT_LE(qualify(number, options).status, 1);
    }
    EXPECT_EQ(merge({"2", "3", "1"}).errors, "");
    for (const std::string file :
         {"/runs.csv", "/configurations.csv", "/junit.xml", "/handed-over.csv"}) {
      EXPECT_EQ(text_of(folder / ("merged" + file)), text_of(folder / ("whole" + file))) << file;
    }
  }
}

TEST_F(Sharding, MergeRefusesWhatDoesNotAddUp) {
  qualify("1", {"--shard", "1/2"});
  qualify("2", {"--shard", "2/2"});
  qualify("other", {"--shard", "2/2", "--seed", "2"});
  EXPECT_THAT(merge({"1"}).errors, HasSubstr("missing: 2"));
  EXPECT_THAT(merge({"1", "2", "1"}).errors, HasSubstr("shard 1 is repeated"));
  EXPECT_THAT(merge({"1", "other"}).errors, HasSubstr("different inputs"));
  folder.write("2/runs.csv", "edited");
  EXPECT_THAT(merge({"1", "2"}).errors, HasSubstr("runs.csv has changed"));
  EXPECT_EQ(qualify("1", {"--shard", "0/2"}).status, 2);
  EXPECT_FALSE(std::filesystem::exists(folder / "merged"));
}

TEST_F(Sharding, AnInterruptedBatchResumesUpToATornOrMisplacedEntry) {
  const auto study = std::make_shared<const Study>(load_study("balancer"));
  const QualificationPlan plan{study,
                               &all_engines().quickest(*study->model),
                               ConfigurationSet(study->built_configurations()),
                               {study->scenario("grade--3deg"), study->scenario("controller-off")},
                               {}};
  const Qualification done = trundle::qualify(plan);
  std::filesystem::create_directory(folder / "resumed");
  {
    Checkpoint checkpoint(folder / "resumed", BatchIdentity(plan));
    for (std::size_t robot = 0; robot < 6; ++robot)
      checkpoint.keep(journal_entry(done.runs_of(robot)));
  }
  const std::filesystem::path kept = *std::filesystem::directory_iterator(folder / "resumed");
  resize_file(kept, file_size(kept) - 10);

  EXPECT_THAT(qualify("resumed").out, HasSubstr("5 robots were done already"));
  qualify("whole");
  EXPECT_EQ(text_of(folder / "resumed/runs.csv"), text_of(folder / "whole/runs.csv"));
  EXPECT_FALSE(exists(kept));

  // As two writers leave it: from the third entry on, each is in another robot's place.
  std::filesystem::create_directory(folder / "mixed");
  {
    Checkpoint checkpoint(folder / "mixed", BatchIdentity(plan));
    for (const std::size_t robot : {0U, 1U, 0U, 1U, 4U})
      checkpoint.keep(journal_entry(done.runs_of(robot)));
  }
  EXPECT_THAT(qualify("mixed").out, HasSubstr("2 robots were done already"));
  EXPECT_EQ(text_of(folder / "mixed/runs.csv"), text_of(folder / "whole/runs.csv"));
}

Words followed_by(Words words, const Words& more) {
  words.insert(words.end(), more.begin(), more.end());
  return words;
}

TEST_F(Sharding, SweepsAndSensitivityMergeToTheUnshardedFiles) {
  const Words two_scenarios{"diff-drive", "--scenario", "arc",     "--scenario",
                            "spin",       "--engine",   "textbook"};
  const std::vector<std::pair<Words, Words>> cases{
      {followed_by({"sweep"}, followed_by(two_scenarios, {"--samples", "4", "--seed", "7"})),
       {"/sweep.csv"}},
      {{"sweep", "pendulum", "--grid", "--vary", "kp", "--vary", "mass", "--scales", "1,2"},
       {"/sweep.csv"}},
      {{"sweep", "pendulum", "--vary", "kp", "--values", "3"}, {"/sweep.csv"}},  // two are empty
      {{"sensitivity", "pendulum", "--samples", "16", "--metric", "overshoot"},
       {"/sensitivity.csv", "/samples.csv"}}};
  for (const auto& [command, files] : cases) {
    SCOPED_TRACE(testing::PrintToString(command));
    const Reply whole = trundle_cli(followed_by(command, {"--out", folder / "merged"}));
    std::filesystem::remove_all(folder / "whole");
    std::filesystem::rename(folder / "merged", folder / "whole");
    for (const std::string number : {"1", "2", "3"})
      trundle_cli(followed_by(
          command, {"--shard", number + "/3", "--jobs", number, "--out", folder / number}));
    const Reply merged = merge({"2", "3", "1"});
    EXPECT_LE(merged.status, 1) << merged.errors;
    EXPECT_EQ(merged.status, whole.status);
    EXPECT_THAT(whole.out, testing::EndsWith(merged.out));
    for (const std::string& file : files)
      EXPECT_EQ(text_of(folder / "merged" + file), text_of(folder / "whole" + file)) << file;
  }
}

TEST_F(Sharding, MergeRefusesASweepOrSensitivityWithOtherOptions) {
  const Words sweep{"sweep", "pendulum", "--vary", "mass", "--scales", "1,2"};
  const Words sensitivity{"sensitivity", "pendulum", "--samples", "16"};
  const std::vector<std::pair<Words, Words>> cases{
      {sweep, {"sweep", "pendulum", "--vary", "mass", "--scales", "1,2.000001"}},
      {sweep, {"sweep", "pendulum", "--vary", "kp", "--scales", "1,2"}},
      {sweep, followed_by(sweep, {"--set", "controller.kd=1"})},
      {sweep, sensitivity},
      {sensitivity, {"sensitivity", "pendulum", "--samples", "17"}},
      {sensitivity, followed_by(sensitivity, {"--seed", "2"})}};
  for (const auto& [first, second] : cases) {
    trundle_cli(followed_by(first, {"--shard", "1/2", "--out", folder / "1"}));
    trundle_cli(followed_by(second, {"--shard", "2/2", "--out", folder / "2"}));
    EXPECT_THAT(merge({"1", "2"}).errors, HasSubstr("different inputs")) << second.back();
  }
  EXPECT_THAT(trundle_cli(followed_by(sweep, {"--shard", "1/2"})).errors, HasSubstr("needs --out"));
}

}  // namespace

}  // namespace trundle::test
