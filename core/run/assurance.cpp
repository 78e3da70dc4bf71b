#include "core/run/assurance.h"

#include <boost/math/special_functions/beta.hpp>
#include <fmt/format.h>

namespace trundle {

Span exact_interval(std::size_t passed, std::size_t trials, double confidence) {
  const auto good = static_cast<double>(passed);
  const auto bad = static_cast<double>(trials - passed);
  const double tail = (1 - confidence) / 2;
  return {good == 0 ? 0 : boost::math::ibeta_inv(good, bad + 1, tail),
          bad == 0 ? 1 : boost::math::ibeta_inv(good + 1, bad, 1 - tail)};
}

std::size_t more_robots_needed(std::size_t passed, std::size_t trials, const Claim& claim) {
  const auto is_shown = [&](std::size_t more) {
    return passed + more > 0 && boost::math::ibeta(static_cast<double>(passed + more),
                                                   static_cast<double>(trials - passed + 1),
                                                   claim.share) <= 1 - claim.confidence;
  };
  std::size_t enough = 1;
  while (!is_shown(enough)) enough *= 2;
  for (std::size_t step = enough; step > 0; step /= 2) {
    if (enough >= step && is_shown(enough - step)) enough -= step;
  }
  return enough;
}

std::optional<ShareShown> share_shown(const ConfigurationSet& robots, const Tally& tally,
                                      const Confirmation& confirmation, const Claim& claim) {
  if (!robots.is_sampled() || robots.draws() != Draws::random || tally.robots == 0 ||
      !confirmation.why_no_claim().empty())
    return std::nullopt;
  const std::size_t fewest = tally.robots_passed - confirmation.doubted_passes;
  const std::size_t most = tally.robots_passed + confirmation.doubted_failures;
  return ShareShown{{exact_interval(fewest, tally.robots, claim.confidence).low,
                     exact_interval(most, tally.robots, claim.confidence).high},
                    more_robots_needed(fewest, tally.robots, claim)};
}

namespace {

std::string describe_share(const ConfigurationSet& robots, const Tally& tally,
                           const Confirmation& confirmation, const Claim& claim) {
  const auto percent = [](double share) {
    return format_quantity(share, unit::percent, share > 0.999 ? 6 : 4);
  };
  const double share = static_cast<double>(tally.robots_passed) / static_cast<double>(tally.robots);
  std::string text = fmt::format("{} of {} robots pass everything", percent(share), tally.robots);
  const auto shown = share_shown(robots, tally, confirmation, claim);
  if (!shown) {
    return text + fmt::format(". No interval is claimed, since {} draws are not independent.",
                              name_of(robots.draws()));
  }
  const auto [interval, more] = *shown;
  text += fmt::format(
      ": between {} and {} of all robots, at {} confidence, if the ranges are as you assumed. ",
      percent(interval.low), percent(interval.high), percent(claim.confidence));
  if (more == 0)
    return text + fmt::format("Taken one-sided at that confidence, it shows that at least {} pass.",
                              percent(claim.share));
  if (interval.high < claim.share)
    return text + fmt::format("Even the top of that is short of {}, so more runs will not show it.",
                              percent(claim.share));
  return text + fmt::format(
                    "To show at least {}, one-sided, would take {} more robots ({} runs) with no "
                    "further failure.",
                    percent(claim.share), more, more * tally.scenarios.size());
}

}  // namespace

std::string assurance(const ConfigurationSet& robots, const Tally& tally,
                      const Confirmation& confirmation, const Claim& claim) {
  if (!robots.is_sampled() || tally.robots == 0) return {};
  if (const std::string why = confirmation.why_no_claim(); !why.empty())
    return fmt::format("No share of passing robots is claimed, since {}.", why);
  const std::string note = confirmation.note();
  return describe_share(robots, tally, confirmation, claim) + (note.empty() ? "" : ' ' + note);
}

}  // namespace trundle
