#include "core/import/logs/bags/bag_contents.h"

#include <fastcdr/Cdr.h>
#include <fastcdr/config.h>
#include <fastcdr/exceptions/Exception.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "core/files/encoding.h"
#include "core/import/logs/signals/byte_source.h"
#include "core/study/input_error.h"
#include "core/study/names.h"

namespace trundle {
namespace {

namespace cdr = eprosima::fastcdr;

/// How long after its stamp a message may arrive, if the two are on one clock, s.
constexpr double longest_transit = 0.25;
constexpr double shortest_transit = -0.005;

class CdrFields : public MessageFields {
 public:
  explicit CdrFields(std::string& bytes) : size_(bytes.size()), buffer_(bytes.data(), size_) {
    // Only plain CDR, in either order of bytes.
    if (size_ < 4 || bytes[0] != 0 || (bytes[1] != 0 && bytes[1] != 1)) throw CutShort{};
    reader_.read_encapsulation();
  }

  double number(Number type) override {
    switch (type) {
      case Number::int16:
        return next<std::int16_t>();
      case Number::int32:
        return next<std::int32_t>();
      case Number::int64:
        return static_cast<double>(next<std::int64_t>());
      case Number::float32:
        return static_cast<double>(next<float>());
      case Number::float64:
        break;
    }
    return next<double>();
  }

  std::string text() override {
    const std::size_t count = length();
    if (count > size_) throw CutShort{};
    std::string letters;
    for (std::size_t i = 0; i < count; ++i) letters += next<char>();
    if (letters.ends_with('\0')) letters.pop_back();
    return letters;
  }

  std::size_t length() override { return next<std::uint32_t>(); }

 private:
  template <class Value>
  Value next() {
    Value value{};
    reader_.deserialize(value);
    return value;
  }

  std::size_t size_;
  cdr::FastBuffer buffer_;
#if FASTCDR_VERSION_MAJOR >= 2
  cdr::Cdr reader_{buffer_, cdr::Cdr::DEFAULT_ENDIAN, cdr::CdrVersion::XCDRv1};
#else
  cdr::Cdr reader_{buffer_, cdr::Cdr::DEFAULT_ENDIAN, cdr::Cdr::DDS_CDR};
#endif
};

std::string unpacked_message(std::string bytes) {
  const Packing packing = packing_of(bytes);
  if (packing == Packing::none) return bytes;
  HeldBytes packed(bytes);
  const auto source = unpacked(packed, packing, most_message_bytes);
  std::string whole;
  std::string part(4096, '\0');
  while (const std::size_t got = source->read(part.data(), part.size())) whole.append(part, 0, got);
  return whole;
}

/// The median of arrival minus stamp. Nothing if its stamps are missing, stuck or out of order.
std::optional<double> usual_transit(const BagContents::Topic& topic) {
  const std::vector<double>& stamps = topic.stamps;
  if (stamps.empty() || (stamps.size() > 1 && stamps.back() <= stamps.front())) return std::nullopt;
  std::vector<double> transits(stamps.size());
  for (std::size_t i = 0; i < stamps.size(); ++i) {
    if (i > 0 && stamps[i] < stamps[i - 1] - longest_transit) return std::nullopt;
    transits[i] = topic.signals->times[i] - stamps[i];
  }
  const auto middle = transits.begin() + std::ssize(transits) / 2;
  std::ranges::nth_element(transits, middle);
  return *middle;
}

}  // namespace

BagContents::Topic* BagContents::open_topic(const std::string& name, const std::string& type,
                                            std::string_view encoding) {
  const MessageType* known = encoding == "cdr" ? find_message_type(type) : nullptr;
  if (known == nullptr) {
    if (others_.size() < 8) others_.insert(decode_text(name.substr(0, 60)));
    return nullptr;
  }
  Topic& topic = topics_.try_emplace(name, Topic{known, &set_.group(name)}).first->second;
  return topic.type == known ? &topic : nullptr;
}

void BagContents::add(Topic& topic, std::uint64_t arrival, std::string bytes) {
  const auto fault = [&] {
    return InputError(fmt::format("is damaged: a message is not a whole {}", topic.type->name),
                      topic.signals->name);
  };
  bytes = unpacked_message(std::move(bytes));
  constexpr std::uint64_t billion = 1'000'000'000;
  const std::uint64_t seconds = arrival / billion;
  const double time = static_cast<double>(seconds) + 1e-9 * static_cast<double>(arrival % billion);
  try {
    CdrFields fields(bytes);
    const double stamp = read_message(*topic.type, fields, time, set_, *topic.signals);
    if (!topic.type->has_header) return;
    set_.count(1);
    topic.stamps.push_back(stamp);
  } catch (const CutShort&) {
    throw fault();
  } catch (const cdr::exception::Exception&) {
    throw fault();
  }
}

// A stamp says when a thing was measured, but only arrivals are sure to share a clock.
void BagContents::choose_clocks() {
  double least = HUGE_VAL;
  double most = -HUGE_VAL;
  for (const auto& [name, topic] : topics_) {
    if (topic.signals->times.size() < 2) continue;
    const double transit = usual_transit(topic).value_or(0);
    least = std::min(least, transit);
    most = std::max(most, transit);
  }
  const bool share_another_clock =
      most - least < longest_transit && (least > longest_transit || most < -longest_transit);
  std::vector<std::string> strays;
  for (auto& [name, topic] : topics_) {
    const auto transit = usual_transit(topic);
    if (!transit) continue;
    if (share_another_clock || (*transit > shortest_transit && *transit < longest_transit)) {
      topic.signals->times = std::move(topic.stamps);
    } else if (topic.stamps.size() > 1 && strays.size() < 5) {
      strays.push_back(topic.signals->name);
    }
  }
  if (strays.empty()) return;
  note(
      fmt::format("the stamps of {} are on another clock than the recorder's, so times of arrival "
                  "are used. Record a simulation with --use-sim-time.",
                  joined_with_and(strays)));
}

SignalSet BagContents::finish() {
  choose_clocks();
  for (auto& [name, topic] : topics_) clear_unfilled_fields(*topic.signals);
  topics_.clear();
  set_.finish();
  if (!set_.groups().empty()) return std::move(set_);
  std::string cause =
      "has no message of a type that says how a robot moves, such as Twist, Odometry or Imu";
  if (!others_.empty()) cause += fmt::format("; its topics include {}", fmt::join(others_, ", "));
  if (!set_.notes.empty())
    cause += "; " + set_.notes.front().substr(0, set_.notes.front().find(','));
  throw InputError(cause);
}

}  // namespace trundle
