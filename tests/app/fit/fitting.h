#pragma once

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "core/study/format/study_reader.h"
#include "tests/support/support.h"

namespace trundle::test {

/// Runs `fit` or `calibrate`, and reads what it wrote.
class FromLogs : public testing::Test {
 protected:
  void command(Words words) {
    words.insert(words.end(), {"--out", folder / "out"});
    reply = trundle_cli(words);
    ASSERT_EQ(reply.status, 0) << reply.errors;
    summary = nlohmann::json::parse(text_of(folder / "out/summary.json"));
  }

  /// Such as "/held_out/inside".
  double figure(const std::string& path) const {
    return summary.at(nlohmann::json::json_pointer(path)).get<double>();
  }
  double fitted(const std::string& key) const { return figure("/fitted/" + key + "/value"); }
  Words caveats() const { return summary.at("warnings"); }
  /// In the study that was written.
  double adopted(std::string_view key) const {
    const Study study = load_study(folder / "out/study.toml");
    return study.robot[study.model->robot.index(key)];
  }
  static std::string sample(const std::string& name) {
    return source_path("tests/samples/logs/" + name).string();
  }

  Folder folder;
  Reply reply;
  nlohmann::json summary;
};

}  // namespace trundle::test
