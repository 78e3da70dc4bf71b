#include "core/analysis/registry.h"

#include <gmock/gmock.h>

#include <set>

#include "core/analysis/job.h"
#include "core/files/built_in_studies.h"
#include "core/results/result_folder.h"
#include "core/study/format/study_reader.h"
#include "physics/engines.h"
#include "tests/support/support.h"

namespace trundle::test {
namespace {

using testing::HasSubstr;

TEST(Registry, AnAnalysisDeclaresEachOptionOnceAndWithItsHelp) {
  for (const Analysis& analysis : all_analyses()) {
    EXPECT_EQ(&find_analysis(analysis.name), &analysis);
    std::set<std::string_view> names;
    for (const Option& option : analysis.options) {
      EXPECT_TRUE(names.insert(option.name).second) << analysis.name << ' ' << option.name;
      EXPECT_FALSE(option.help.empty()) << analysis.name << ' ' << option.name;
    }
  }
}

/// A job that is stopped from the start gets as far as its work, or says why it cannot.
std::string objection_to(const Analysis& analysis, const std::shared_ptr<const Study>& study) {
  std::stop_source stop;
  stop.request_stop();
  return error_of([&] {
    try {
      Job(analysis, {}, {all_engines(), {1, stop.get_token()}}, study).perform();
    } catch (const Stopped&) {
      // It had begun.
    }
  });
}

TEST(Registry, AnAnalysisServesEveryBuiltInStudyThatItDoesNotRefuse) {
  // These need a file or a key to be named first.
  const std::set<std::string_view> need_more{"import",  "fit",   "calibrate", "export", "tolerance",
                                             "compare", "merge", "verify",    "mark",   "firmware"};
  for (const BuiltInStudy& built_in : built_in_studies()) {
    const auto study = std::make_shared<const Study>(load_study(std::string(built_in.name)));
    for (const Analysis& analysis : all_analyses()) {
      const std::string why = why_refused(analysis, *study, all_engines());
      if (why.empty() && need_more.contains(analysis.name)) continue;
      EXPECT_EQ(objection_to(analysis, study),
                why.empty() ? "no error" : study->source.name + ": " + why)
          << analysis.name << " on " << built_in.name;
    }
  }
}

TEST(Registry, ARefusalIsBadInputInTheTerminal) {
  const Reply reply = trundle_cli({"agreement", "pendulum"});
  EXPECT_EQ(reply.status, 2);
  EXPECT_THAT(reply.errors, HasSubstr("pendulum: only the textbook engine runs this robot"));
}

TEST(Registry, FindingsThatWereMadeWithNoFolderCanBeSavedLater) {
  const Folder folder;
  const auto study = std::make_shared<const Study>(load_study("pendulum"));
  for (const std::string name : {"run", "qualify", "envelope", "sweep"}) {
    const Analysis& analysis = find_analysis(name);
    const Findings findings = Job(analysis, {}, {all_engines()}, study).perform();
    ResultFolder later(folder / ("later-" + name), *findings.study, name, *findings.engine);
    findings.save(later);
    trundle_cli({name, "pendulum", "--out", folder / name});
    EXPECT_THAT(text_of(folder / (name + "/SHA256SUMS")),
                HasSubstr(std::string(analysis.main_file)));
    EXPECT_EQ(text_of(folder / ("later-" + name + "/SHA256SUMS")),
              text_of(folder / (name + "/SHA256SUMS")));
  }
}

}  // namespace
}  // namespace trundle::test
