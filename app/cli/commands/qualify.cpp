#include <utility>

#include "app/cli/job.h"
#include "app/cli/summaries.h"
#include "core/io/qualification_files.h"

namespace trundle::cli {
namespace {

Status qualify_study(const Arguments& arguments, const Console& console) {
  Job job(arguments, console);
  const QualificationPlan plan = job.matrix();
  const auto folder = job.open_folder("qualify");
  std::optional<QualificationFiles> files;
  if (folder) files.emplace(*folder, plan);

  const Qualification result =
      qualify(plan, job.control(), files ? files->observer() : QualificationObserver{});
  job.end_batch();
  if (files) files->finish(result);
  console.out << qualification_summary(result);
  job.say_saved();
  return result.tally.all_passed() ? gates_held : gate_failed;
}

}  // namespace

Subcommand qualify_command() {
  return {"qualify", "Run every robot in every scenario, and judge them by the gates",
          matrix_options(), qualify_study};
}

}  // namespace trundle::cli
