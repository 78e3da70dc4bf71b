#include "app/python/call.h"

#include <fmt/format.h>

#include <algorithm>

#include "app/cli/answer.h"
#include "app/cli/command_line.h"
#include "core/analysis/compare/compare_analysis.h"
#include "core/analysis/job.h"
#include "core/analysis/registry.h"
#include "core/analysis/study_options.h"
#include "physics/engines.h"

namespace trundle::python {
namespace {

Arguments arguments_from(const Words& words, const std::vector<Option>& options) {
  Arguments arguments;
  for (const Option& option : options) {
    if (const auto given = words.find(std::string(option.name)); given != words.end())
      arguments.set(option, given->second);
  }
  return arguments;
}

SharedStudy shared_study(const StudySource& source, const Arguments& arguments) {
  return std::make_shared<const Study>(read_with_options(source, arguments));
}

}  // namespace

const std::vector<Analysis>& commands() {
  static const std::vector<Analysis> all = cli::all_commands();
  return all;
}

SharedStudy with_options(const StudySource& source, const Words& words) {
  return shared_study(source, arguments_from(words, job_options({})));
}

std::string Call::perform(const std::string& command, const Words& words,
                          const std::vector<SharedStudy>& studies) {
  cli::Answer answer;
  answer.set_command(command);
  const auto show_runs = [this](const Progress& progress) {
    show(static_cast<double>(progress.done) /
             static_cast<double>(std::max<std::size_t>(progress.total, 1)),
         fmt::format("{} of {} runs", progress.done, progress.total));
  };
  const auto show_stage = [this](const Stage& stage) { show(stage.share_done, stage.doing); };
  const auto note = [&](const Note& each) { answer.note(each); };
  const auto warn = [&](const std::string& caveat) { note({caveat, Note::Kind::warning}); };
  try {
    const Analysis& analysis = find_analysis(command, commands());
    const Arguments arguments = arguments_from(words, analysis.options);
    std::vector<SharedStudy> asked;
    asked.reserve(studies.size());
    for (const SharedStudy& each : studies) asked.push_back(shared_study(each->source, arguments));
    Job job(analysis, arguments,
            {all_engines(), {0, stop_.get_token(), show_runs}, show_stage, note, {}, warn},
            asked.empty() ? nullptr : asked.front());
    // Only a comparison takes several. Left to itself, it would read the others from their files.
    const Findings findings =
        asked.size() > 1 ? job.perform([&](Job& own) { return compare_as_asked(own, asked); })
                         : job.perform();
    study_ = findings.study;
    text_ = report_text(findings.report);
    answer.take(job, findings);
  } catch (const std::exception& error) {
    answer.take(cli::failure_of(error));
  }
  return answer.json();
}

void Call::show(double share_done, std::string doing) {
  const std::scoped_lock lock(mutex_);
  progress_ = {share_done, std::move(doing)};
}

std::pair<double, std::string> Call::progress() const {
  const std::scoped_lock lock(mutex_);
  return progress_;
}

}  // namespace trundle::python
