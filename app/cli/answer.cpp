#include "app/cli/answer.h"

#include <nlohmann/json.hpp>

#include <new>
#include <system_error>

#include "core/analysis/caveats.h"
#include "core/results/result_folder.h"
#include "core/study/input_error.h"

namespace trundle::cli {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::size_t largest_summary = std::size_t{1} << 30U;

bool lacks_threads(const std::exception& error) {
  const auto* refusal = dynamic_cast<const std::system_error*>(&error);
  return refusal != nullptr && refusal->code() == std::errc::resource_unavailable_try_again;
}

Json text_or_null(const std::string& text) { return text.empty() ? Json() : Json(text); }

Json error_json(const Failure& failure) {
  return {{"message", failure.message},
          {"cause", failure.cause.empty() ? failure.message : failure.cause},
          {"key", text_or_null(failure.key)},
          {"place", text_or_null(failure.place)}};
}

}  // namespace

Failure failure_of(const std::exception& error) {
  if (const auto* input = dynamic_cast<const InputError*>(&error))
    return {Status::bad_input, input->what(), input->cause(), input->key(), input->place()};
  if (dynamic_cast<const Stopped*>(&error) != nullptr)
    return {.message = "interrupted; nothing was written"};
  if (dynamic_cast<const std::bad_alloc*>(&error) != nullptr)
    return {.message = "there is not enough memory; try fewer samples or --jobs"};
  return {.message = error.what() + std::string(lacks_threads(error) ? "; try fewer --jobs" : "")};
}

void Answer::note(const Note& note) {
  switch (note.kind) {
    case Note::Kind::plain:
      notes_.push_back(note.text);
      break;
    case Note::Kind::warning:
      add_caveats(warnings_, {note.text});
      break;
    case Note::Kind::error:
      failure_ = {Status::bad_input, failure_ ? failure_->message + '\n' + note.text : note.text};
  }
}

void Answer::take(Report report) { report_ = std::move(report); }

void Answer::take(const Job& job, const Findings& findings) {
  take(findings.report);
  if (!findings.save || !job.has_opened_folder()) return;
  saved_summary_ = read_text(job.out_path().value() / summary_file, largest_summary);
  folder_ = job.out_path();
}

void Answer::take(Failure failure) {
  report_.status = failure.status;
  failure_ = std::move(failure);
}

std::string Answer::json() const {
  std::vector<std::string> warnings = report_.caveats;
  add_caveats(warnings, warnings_);
  Json json{{"command", text_or_null(command_)},
            {"error", failure_ ? error_json(*failure_) : Json()}};
  json.update(Json::parse(report_json(report_)));
  json["warnings"] = warnings;
  json["notes"] = notes_;
  json["out"] = folder_ ? Json(path_text(*folder_)) : Json();
  json["details"] = folder_ ? Json::parse(saved_summary_) : Json();
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace trundle::cli
