#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <filesystem>
#include <regex>

#include "core/results/model_revision.h"
#include "core/results/result_folder.h"
#include "core/study/format/study_reader.h"
#include "physics/engines.h"
#include "tests/support/support.h"

namespace trundle::test {
namespace {

using testing::HasSubstr;
using testing::Not;

/// A study whose description, scenario and last configuration all have this name.
std::string study_naming(const Folder& folder, std::string_view name) {
  return folder.write("=<b>.toml", fmt::format(R"(model = "diff-drive"
description = """{0}"""
uncertainty = {{ mass = "±5 %" }}
scenarios = [{{ name = """{0}""", duration = 0.5 }}]
configurations = [{{ name = """{0}""", mass = 24 }}]
)",
                                               name));
}

TEST(SavedResults, AnEditedStudysAreNotCreditedToItsFile) {
  const Folder folder;
  const std::string study = study_naming(folder, "brief");
  for (const bool is_set : {false, true}) {
    Words words{"qualify", study, "--engine", "fast", "--out", folder / "out"};
    if (is_set) words.insert(words.end(), {"--set", "robot.friction=0.5"});
    trundle_cli(words);
    EXPECT_EQ(text_of(folder / "out/report.html").find(", as edited") != std::string::npos, is_set);
    const Reply reply = trundle_cli({"verify", folder / "out"});
    EXPECT_EQ(reply.status, 0);
    EXPECT_EQ(reply.out.find("was edited before it was run") != std::string::npos, is_set);
  }
}

TEST(SavedResults, AnyNameIsReadBackByVerifyAndMerge) {
  for (const auto* name :
       {"<b>x</b>", "=1+1", " =1", "'=1", "-a,b", "Total", "'Total'", "# 1", "a "}) {
    SCOPED_TRACE(name);
    const Folder folder;
    const std::string study = study_naming(folder, name);
    trundle_cli({"qualify", study, "--engine", "fast", "--out", folder / "whole"});
    EXPECT_EQ(trundle_cli({"verify", folder / "whole", "--rerun"}).status, 0);
    for (const std::string number : {"1", "2"})
      trundle_cli({"qualify", study, "--engine", "fast", "--shard", number + "/2", "--out",
                   folder / number});
    EXPECT_EQ(trundle_cli({"merge", folder / "1", folder / "2", "--out", folder / "merged"}).errors,
              "");
    EXPECT_EQ(text_of(folder / "merged/runs.csv"), text_of(folder / "whole/runs.csv"));
  }
}

TEST(SavedResults, ANameIsNeverMarkupOrAFormula) {
  const std::string name = " =<b>x</b>";
  const std::regex formula("(^|[\n,])\"? *=");
  const Folder folder;
  const std::string study = study_naming(folder, name);
  for (std::vector<std::string> words :
       std::vector<std::vector<std::string>>{{"qualify"},
                                             {"sweep"},
                                             {"agreement"},
                                             {"search"},
                                             {"envelope", "--configuration", name},
                                             {"linear", "--configuration", name},
                                             {"compare", "--samples", "0", "--engine", "fast"}}) {
    words.insert(words.begin() + 1, {study, "--out", folder / "out"});
    EXPECT_LE(trundle_cli(words).status, 1) << words[0];
    EXPECT_TRUE(nlohmann::json::accept(text_of(folder / "out/summary.json")));
    for (const auto& file : std::filesystem::directory_iterator(folder / "out")) {
      const auto kind = file.path().extension();
      const std::string text = text_of(file);
      EXPECT_FALSE(kind == ".csv" && std::regex_search(text, formula)) << file;
      EXPECT_FALSE((kind == ".html" || kind == ".xml") && text.find("<b>") != std::string::npos)
          << file;
    }
  }
}

/// Of `verify --rerun`, if the run in new/ had been saved with that runs.csv.
int rerun_status(const Folder& folder, const char* engine, const std::string& saved) {
  const Study study = load_study("diff-drive");
  ResultFolder old(folder / "old", study, "run", all_engines().choose(*study.model, engine));
  old.write("runs.csv", saved);
  old.write("configurations.csv", text_of(folder / "new/configurations.csv"));
  old.finish(nlohmann::ordered_json::parse(R"({"scenarios": [{"name": "arc"}]})"));
  return trundle_cli({"verify", folder / "old", "--rerun"}).status;
}

TEST(SavedResults, ARerunAllowsForAnotherBuildsRoundingAndNoMore) {
  const Folder folder;
  trundle_cli({"run", "diff-drive", "--engine", "bullet", "--out", folder / "new"});
  const std::string runs = text_of(folder / "new/runs.csv");
  const std::string energy = records_of(folder / "new/runs.csv", "energy_j").at(0).at("energy_j");
  const auto with = [&](std::string_view old, const std::string& text) {
    return rerun_status(folder, "bullet",
                        std::string(runs).replace(runs.rfind(old), old.size(), text));
  };
  EXPECT_EQ(with(energy, std::to_string(1.005 * std::stod(energy))), 0);
  EXPECT_EQ(with(energy, std::to_string(1.02 * std::stod(energy))), 1);
  EXPECT_EQ(with(energy, ""), 1);
  EXPECT_EQ(with("true", "false"), 1);
  const std::string row = runs.substr(runs.find('\n') + 1);
  EXPECT_EQ(with(row, ""), 1);
  EXPECT_EQ(with(row, row + row), 1);
}

TEST(SavedResults, RunsSavedBeforeTheLastMetricsAreComputedAgain) {
  const Folder folder;
  trundle_cli({"run", "diff-drive", "--engine", "textbook", "--out", folder / "new"});
  const std::string runs =
      std::regex_replace(text_of(folder / "new/runs.csv"), std::regex("(,[^,\n]*){21}\n"), "\n");
  ASSERT_THAT(runs, HasSubstr("peak_torque_n_m\n"));
  EXPECT_EQ(rerun_status(folder, "textbook", runs), 0);
  EXPECT_EQ(rerun_status(folder, "textbook", runs.substr(0, runs.size() - 1) + "1\n"), 1);
}

TEST(SavedResults, ARerunTellsAnEarlierModelFromAnAlteredResult) {
  const Folder folder;
  const Study study = load_study("balancer");
  trundle_cli({"run", "balancer", "--scenario", "step-3mm", "--set", "robot.timing=published",
               "--out", folder / "new"});
  const std::string runs = text_of(folder / "new/runs.csv");
  const auto rerun = [&](const std::string& saved, std::size_t revision) {
    {
      ResultFolder old(folder / "old", study, "run", all_engines().choose(*study.model));
      old.write("runs.csv", saved);
      old.write("configurations.csv", text_of(folder / "new/configurations.csv"));
      auto summary = nlohmann::ordered_json::parse(R"({"scenarios": [{"name": "step-3mm"}]})");
      summary["model_revision"] = revision;
      old.finish(summary);
    }
    return trundle_cli({"verify", folder / "old", "--rerun"});
  };
  const Reply earlier = rerun(runs, 0);
  EXPECT_EQ(earlier.status, 0);
  EXPECT_THAT(earlier.out, HasSubstr("corrected since"));
  EXPECT_THAT(earlier.out, Not(HasSubstr("cannot be confirmed")));

  const Reply altered = rerun(runs, model_revision);
  EXPECT_EQ(altered.status, 1);
  EXPECT_THAT(altered.out, Not(HasSubstr("corrected since")));

  // Posing as an earlier result hides no verdict.
  EXPECT_EQ(rerun(std::string(runs).replace(runs.rfind("true"), 4, "false"), 0).status, 1);
  EXPECT_THAT(rerun(runs, model_revision + 1).out, HasSubstr("a newer Trundle"));
}

TEST(SavedResults, MergeRefusesAShardOfTooMany) {
  const Folder folder;
  const Study study = load_study("pendulum");
  ResultFolder(folder / "1", study, "qualify", all_engines().choose(*study.model))
      .finish(nlohmann::ordered_json::parse(R"({"shard": {"number": 1, "of": 4000000000}})"));
  EXPECT_EQ(trundle_cli({"merge", folder / "1"}).status, 2);
}

TEST(Summaries, RoundingIsPrintedAsZero) {
  const Reply reply = trundle_cli({"sweep", "diff-drive", "--engine", "textbook", "--vary", "mass",
                                   "--scales", "1.000000000001"});
  EXPECT_THAT(reply.out, HasSubstr(" 0 mm"));
  EXPECT_THAT(reply.out, Not(HasSubstr("e-")));
}

}  // namespace

}  // namespace trundle::test
