#include "ui/scene/rasteriser.h"

#include <algorithm>
#include <cmath>

namespace trundle::ui {
namespace {

// A row of pixels is four lines, each with one sample in every pixel. Staggering them smooths
// upright edges as well as level ones.
constexpr int lines_per_row = 4;
constexpr std::array<float, lines_per_row> sample_offsets{0.375F, 0.875F, 0.125F, 0.625F};
constexpr int band_rows = 16;  // drawn at a time, so that the samples stay in the cache
constexpr int band_lines = band_rows * lines_per_row;
constexpr QRgb alternate_bytes = 0x00ff00ff;

inline QRgb dimmed(QRgb colour, float light) {
  constexpr QRgb green = 0x0000ff00;
  const auto share = static_cast<unsigned>(std::clamp(static_cast<int>(256 * light), 0, 256));
  return ((colour & alternate_bytes) * share >> 8U & alternate_bytes) |
         ((colour & green) * share >> 8U & green) | (colour & ~RGB_MASK);
}

/// The least whole number that is no less, kept within 0 and `most`. It is the hottest code
/// here, and a branch in it would be a toss of a coin.
inline int ceiling_within(float value, int most) {
  const float within = std::min(std::max(0.0F, value), static_cast<float>(most));
  const int whole = static_cast<int>(within);
  return whole + static_cast<int>(static_cast<float>(whole) < within);
}

/// A facet in the frame of the samples: x in pixels and y in lines, from the first of each.
struct Sweep {
  Sweep(const Facet& facet, QPoint origin) : corners(facet.corners), colour(facet.colour) {
    for (Facet::Corner& corner : corners) {
      corner.x -= static_cast<float>(origin.x());
      corner.y = (corner.y - static_cast<float>(origin.y())) * lines_per_row - 0.5F;
    }
    if (corners[1].y < corners[0].y) std::swap(corners[0], corners[1]);
    if (corners[2].y < corners[1].y) std::swap(corners[1], corners[2]);
    if (corners[1].y < corners[0].y) std::swap(corners[0], corners[1]);
  }

  std::array<Facet::Corner, 3> corners;  ///< from the top down
  QRgb colour;
};

/// A quantity that is linear across a facet, from its top corner.
struct Ramp {
  float start, across, down;
};

class Band {
 public:
  explicit Band(int width)
      : width_(width), samples_(static_cast<std::size_t>(width) * band_lines) {}

  void begin(int first_line) {
    first_line_ = first_line;
    std::ranges::fill(samples_, Sample{});
  }

  void draw(const Sweep& sweep) {
    const Facet::Corner& top = sweep.corners[0];
    const Facet::Corner& middle = sweep.corners[1];
    const Facet::Corner& bottom = sweep.corners[2];
    const float area =
        (middle.x - top.x) * (bottom.y - top.y) - (bottom.x - top.x) * (middle.y - top.y);
    if (std::abs(area) < 1e-6F) return;
    const auto ramp = [&](float Facet::Corner::*of) {
      const float to_middle = (middle.*of - top.*of) / area;
      const float to_bottom = (bottom.*of - top.*of) / area;
      return Ramp{top.*of, to_middle * (bottom.y - top.y) - to_bottom * (middle.y - top.y),
                  to_bottom * (middle.x - top.x) - to_middle * (bottom.x - top.x)};
    };
    const Ramp nearness = ramp(&Facet::Corner::nearness);
    const Ramp light = ramp(&Facet::Corner::light);
    const float long_slope = (bottom.x - top.x) / (bottom.y - top.y);
    for (const Facet::Corner* from : {&top, &middle}) {
      const Facet::Corner* const to = from == &top ? &middle : &bottom;
      const int end = ceiling_within(to->y, first_line_ + band_lines);
      int line = std::max(ceiling_within(from->y, end), first_line_);
      if (line >= end) continue;
      // Two facets find their shared edge by the same sums, so no sample falls between them.
      const float slope = (to->x - from->x) / (to->y - from->y);
      for (; line < end; ++line) {
        const auto y = static_cast<float>(line);
        const float offset = sample_offsets[static_cast<unsigned>(line) % lines_per_row];
        const float one = top.x + (y - top.y) * long_slope - offset;
        const float other = from->x + (y - from->y) * slope - offset;
        const int left = ceiling_within(area > 0 ? one : other, width_);
        const int right = ceiling_within(area > 0 ? other : one, width_);
        if (left >= right) continue;
        const float across = static_cast<float>(left) + offset - top.x;
        const auto on_line = [&](const Ramp& whole) {
          return Ramp{whole.start + whole.across * across + whole.down * (y - top.y), whole.across,
                      0};
        };
        fill(samples_of(line - first_line_)
                 .subspan(static_cast<std::size_t>(left), static_cast<std::size_t>(right - left)),
             sweep.colour, on_line(nearness), on_line(light));
      }
    }
  }

  void resolve(int row, QRgb* pixels, float* nearness) {
    const int line = row * lines_per_row;
    const std::array lines{samples_of(line), samples_of(line + 1), samples_of(line + 2),
                           samples_of(line + 3)};
    for (std::size_t x = 0; x < lines[0].size(); ++x) {
      const QRgb a = lines[0][x].colour;
      const QRgb b = lines[1][x].colour;
      const QRgb c = lines[2][x].colour;
      const QRgb d = lines[3][x].colour;
      const auto mean = [&](unsigned shift) {
        const QRgb sum = (a >> shift & alternate_bytes) + (b >> shift & alternate_bytes) +
                         (c >> shift & alternate_bytes) + (d >> shift & alternate_bytes);
        return (sum / lines_per_row & alternate_bytes) << shift;
      };
      pixels[x] = mean(0) | mean(8);
      nearness[x] = lines[1][x].nearness;
    }
  }

 private:
  struct Sample {
    float nearness = 0;
    QRgb colour = 0;
  };

  std::span<Sample> samples_of(int line) {
    const auto width = static_cast<std::size_t>(width_);
    return std::span(samples_).subspan(static_cast<std::size_t>(line) * width, width);
  }

  static void fill(std::span<Sample> samples, QRgb colour, Ramp nearness, Ramp light) {
    float steps = 0;
    for (Sample& sample : samples) {
      if (const float here = nearness.start + steps * nearness.across; here > sample.nearness)
        sample = {here, dimmed(colour, light.start + steps * light.across)};
      ++steps;
    }
  }

  int width_;
  int first_line_ = 0;
  std::vector<Sample> samples_;
};

}  // namespace

Raster rasterise(std::span<const Facet> facets, const QRect& area) {
  if (area.isEmpty()) return {};
  const int lines = area.height() * lines_per_row;
  std::vector<std::vector<const Facet*>> by_band(static_cast<std::size_t>(lines / band_lines) + 1);
  for (const Facet& facet : facets) {
    const Sweep sweep(facet, area.topLeft());
    const int first = ceiling_within(sweep.corners[0].y, lines);
    const int end = ceiling_within(sweep.corners[2].y, lines);
    for (int band = first / band_lines; first < end && band * band_lines < end; ++band)
      by_band[static_cast<std::size_t>(band)].push_back(&facet);
  }

  const auto width = static_cast<std::size_t>(area.width());
  Raster raster{QImage(area.size(), QImage::Format_ARGB32_Premultiplied),
                std::vector<float>(width * static_cast<std::size_t>(area.height()))};
  raster.image.fill(0);
  Band band(area.width());
  for (int top = 0; top < area.height(); top += band_rows) {
    const auto& crossing = by_band[static_cast<std::size_t>(top / band_rows)];
    if (crossing.empty()) continue;
    band.begin(top * lines_per_row);
    for (const Facet* facet : crossing) band.draw(Sweep(*facet, area.topLeft()));
    for (int row = top; row < std::min(top + band_rows, area.height()); ++row) {
      band.resolve(row - top, reinterpret_cast<QRgb*>(raster.image.scanLine(row)),
                   &raster.nearness[static_cast<std::size_t>(row) * width]);
    }
  }
  return raster;
}

void shade_recesses(Raster& raster, int reach, float focal_length) {
  constexpr float darkest = 0.4F;
  const int width = raster.image.width();
  const int height = raster.image.height();
  const int inner = (reach + 2) / 3;
  const int outer = 2 * reach / 3;
  const std::array<std::ptrdiff_t, 4> strides{reach, std::ptrdiff_t{outer} * width,
                                              std::ptrdiff_t{inner} * (width + 1),
                                              std::ptrdiff_t{inner} * (width - 1)};
  const float scale = focal_length / static_cast<float>(2 * reach);
  for (int y = reach; y < height - reach; ++y) {
    auto* const pixels = reinterpret_cast<QRgb*>(raster.image.scanLine(y));
    for (int x = reach; x < width - reach; ++x) {
      const float* const here = raster.nearness.data() + std::ptrdiff_t{y} * width + x;
      if (*here == 0) continue;
      // On a plane, a pixel is as near as the mean of two on either side of it.
      const float per_nearness = scale / *here;
      float sunk = 0;
      for (const std::ptrdiff_t stride : strides) {
        const float depth = (here[stride] + here[-stride] - 2 * *here) * per_nearness;
        sunk += std::clamp(std::min(depth, 1.5F - depth / 8), 0.0F, 1.0F);  // none from afar
      }
      if (sunk > 0.02F) pixels[x] = dimmed(pixels[x], 1 - darkest * sunk / strides.size());
    }
  }
}

}  // namespace trundle::ui
