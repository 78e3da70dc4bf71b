#include "core/results/run_journal.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <stdexcept>
#include <string_view>

#include "core/files/files.h"
#include "core/files/sha256.h"
#include "core/math/seed.h"
#include "core/results/model_revision.h"
#include "core/run/beyond.h"
#include "core/run/consent.h"
#include "core/study/format/configuration_table.h"
#include "core/version.h"

namespace trundle {
namespace {

// An entry is its length, a checksum, and for each run: ending, end time, reason, metrics, remarks.
// Any figures follow. Every number is a little-endian double. The checksum covers the robot's name
// too.
static_assert(std::endian::native == std::endian::little);
constexpr double longest_entry = 1e7;  // bytes
constexpr std::string_view checkpoint_prefix = ".unfinished-";

void put_number(std::string& bytes, double number) {
  bytes.append(std::bit_cast<std::array<char, 8>>(number).data(), 8);
}
double checksum(std::string_view bytes, std::string_view robot, int format) {
  return fraction_from(derive_seed(format == 1 ? 1 : derive_seed(1, robot), bytes));
}

double take_number(std::string_view& bytes) {
  double number = 0;
  std::memcpy(&number, bytes.data(), std::min<std::size_t>(8, bytes.size()));
  bytes.remove_prefix(std::min<std::size_t>(8, bytes.size()));
  return number;
}

/// Never more than `most`, whatever the file says.
std::size_t take_count(std::string_view& bytes, std::size_t most) {
  const double number = take_number(bytes);
  return number >= 0 && number <= static_cast<double>(most) ? static_cast<std::size_t>(number) : 0;
}

Outcome take_outcome(std::string_view& bytes, std::size_t metrics) {
  Outcome outcome;
  outcome.ending =
      static_cast<Ending>(take_count(bytes, static_cast<std::size_t>(Ending::controller_failed)));
  outcome.end_time = take_number(bytes);
  outcome.beyond = beyond_reasons.at(take_count(bytes, beyond_reasons.size() - 1));
  outcome.metrics.resize(metrics);
  for (Reading& reading : outcome.metrics) reading = {take_number(bytes), take_number(bytes)};
  outcome.remarks.resize(take_count(bytes, metrics));
  for (Remark& remark : outcome.remarks) {
    remark.metric = take_count(bytes, metrics);
    const std::size_t length = take_count(bytes, bytes.size());
    remark.text = bytes.substr(0, length);
    bytes.remove_prefix(remark.text.size());
  }
  return outcome;
}

std::string selection_of(const QualificationPlan& plan) {
  std::string selection;
  for (const Scenario& scenario : plan.scenarios) selection += scenario.name + '\n';
  const ConfigurationSet& robots = plan.configurations;
  return selection + (robots.is_sampled()
                          ? fmt::format("{} {}", robots.size(), name_of(robots.draws()))
                          : configurations_csv(*plan.study, robots.slice(0, robots.size())));
}

}  // namespace

BatchIdentity::BatchIdentity(const Study& study, const Engine& engine, std::string_view selection,
                             Shard part)
    : fingerprint(sha256(fmt::format("{}\n{}\n{}\nrevision {}\n{}", version(), engine.name(),
                                     sha256(study.source.text), model_revision, selection))),
      code(code_digest(study)),
      instruction_set(engine.instruction_set()),
      shard(part) {}

BatchIdentity::BatchIdentity(const QualificationPlan& plan)
    : BatchIdentity(*plan.study, *plan.engine, selection_of(plan), plan.shard) {}

std::string journal_entry(std::span<const Run> runs, std::span<const double> figures) {
  std::string body;
  for (const Run& run : runs) {
    const Outcome& outcome = run.outcome;
    put_number(body, static_cast<int>(outcome.ending));
    put_number(body, outcome.end_time);
    put_number(body, static_cast<double>(std::ranges::find(beyond_reasons, outcome.beyond) -
                                         beyond_reasons.begin()));
    for (const Reading& reading : outcome.metrics) {
      put_number(body, reading.value);
      put_number(body, reading.time);
    }
    put_number(body, static_cast<double>(outcome.remarks.size()));
    for (const Remark& remark : outcome.remarks) {
      put_number(body, static_cast<double>(remark.metric));
      put_number(body, static_cast<double>(remark.text.size()));
      body += remark.text;
    }
  }
  for (const double figure : figures) put_number(body, figure);
  std::string entry;
  put_number(entry, static_cast<double>(body.size()));
  put_number(entry, checksum(body, runs.empty() ? std::string() : runs.front().configuration,
                             journal_format));
  return entry + body;
}

std::vector<Run> RecalledEntry::take_runs(const Study& study, std::span<const Scenario> scenarios,
                                          const Configuration& robot) {
  std::string_view rest = bytes_;
  std::vector<Run> runs;
  runs.reserve(scenarios.size());
  for (const Scenario& scenario : scenarios)
    runs.push_back(judged(study, scenario, robot, take_outcome(rest, study.model->metrics.size())));
  bytes_.erase(0, bytes_.size() - rest.size());
  return runs;
}

double RecalledEntry::take_figure() {
  std::string_view rest = bytes_;
  const double figure = take_number(rest);
  bytes_.erase(0, bytes_.size() - rest.size());
  return figure;
}

JournalReader::JournalReader(const std::filesystem::path& file, int format)
    : stream_(file, std::ios::binary), format_(format) {}

std::optional<RecalledEntry> JournalReader::next(const Configuration& robot) {
  std::string bytes(16, '\0');
  if (!stream_.read(bytes.data(), 16)) return {};
  std::string_view rest = bytes;
  const std::size_t length = take_count(rest, static_cast<std::size_t>(longest_entry));
  const double expected = take_number(rest);
  bytes.resize(length);
  if (!stream_.read(bytes.data(), static_cast<std::streamsize>(length)) ||
      checksum(bytes, robot.name, format_) != expected)
    return {};
  bytes_read_ += 16 + length;
  return RecalledEntry(std::move(bytes));
}

Checkpoint::Checkpoint(const std::filesystem::path& folder, const BatchIdentity& batch)
    : file_(folder / fmt::format("{}{:.16}", checkpoint_prefix,
                                 sha256(fmt::format("{} {} {}/{}{}", batch.fingerprint,
                                                    batch.instruction_set, batch.shard.number,
                                                    batch.shard.of, batch.code)))),
      earlier_(std::in_place, file_) {}

bool Checkpoint::finds_only_others() const {
  std::error_code absent;
  return !exists(file_, absent) &&
         std::ranges::any_of(std::filesystem::directory_iterator(file_.parent_path(), absent),
                             [](const std::filesystem::path& file) {
                               return path_text(file.filename()).starts_with(checkpoint_prefix);
                             });
}

std::optional<RecalledEntry> Checkpoint::recall(const Configuration& robot) {
  auto entry = earlier_->next(robot);
  if (entry) ++already_kept_;
  return entry;
}

void Checkpoint::keep(std::string_view entry) {
  if (already_kept_ > 0) {
    --already_kept_;
    return;
  }
  if (earlier_) {
    const std::uintmax_t whole = earlier_->bytes_read();
    earlier_.reset();
    std::error_code absent;
    resize_file(file_, whole, absent);
    stream_.open(file_, std::ios::binary | std::ios::app);
  }
  if (!(stream_ << entry << std::flush))
    throw std::runtime_error(
        path_text(file_.parent_path()) +
        ": writing failed, so the disk may be full; any earlier results are untouched");
}

void Checkpoint::discard() {
  earlier_.reset();
  stream_.close();
  std::error_code absent;
  remove(file_, absent);
}

}  // namespace trundle
