#include <gtest/gtest.h>

#include <QPainter>

#include <cmath>
#include <numbers>
#include <random>

#include "ui/scene/canvas.h"
#include "ui/scene/shadow_painter.h"
#include "ui/scene/simplification.h"

namespace trundle::ui {
namespace {

constexpr QRgb red = 0xffff0000;
constexpr QRgb blue = 0xff0000ff;
constexpr double focal_length = 1.6 * 200;

/// From 4 m along +x, so that +y is to the right.
Camera level_camera() { return {{}, 1, {0, 0, 4}, {200, 200}}; }

/// In pixels.
double covered_area(const QImage& image) {
  double sum = 0;
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x) sum += qAlpha(image.pixel(x, y)) / 255.0;
  }
  return sum;
}

QImage painted(const std::function<void(QPainter&)>& paint) {
  QImage image(200, 200, QImage::Format_ARGB32_Premultiplied);
  image.fill(0);
  QPainter painter(&image);
  paint(painter);
  return image;
}

QImage painted(const Canvas& canvas) {
  return painted([&](QPainter& painter) { canvas.paint(painter); });
}

double volume_of(const Surface& surface) {
  double volume = 0;
  for (const Surface::Face& face : surface.faces) {
    const auto [a, b, c] = face.corners;
    volume +=
        dot(surface.vertices[a], Vector::crossProduct(surface.vertices[b], surface.vertices[c]));
  }
  return volume / 6;
}

/// With each triangle cut into four, so many times over.
Surface subdivided(Surface surface, int times) {
  for (int i = 0; i < times; ++i) {
    for (const Surface::Face& face : std::exchange(surface.faces, {})) {
      const auto [a, b, c] = face.corners;
      const auto ab = static_cast<std::uint32_t>(surface.vertices.size());
      for (const auto& [from, to] : {std::pair{a, b}, {b, c}, {c, a}})
        surface.vertices.push_back((surface.vertices[from] + surface.vertices[to]) / 2);
      surface.faces.insert(
          surface.faces.end(),
          {{{a, ab, ab + 2}}, {{b, ab + 1, ab}}, {{c, ab + 2, ab + 1}}, {{ab, ab + 1, ab + 2}}});
    }
  }
  return surface;
}

TEST(Rasteriser, CoversTheAreaOfAnyTriangle) {
  std::mt19937 random(1);
  const auto any = [&] { return static_cast<float>(random() % 60'000) / 1000; };
  for (int i = 0; i < 100; ++i) {
    const Facet facet{{{{any(), any(), 1}, {any(), any(), 1}, {any(), any(), 1}}}, red};
    const auto& [a, b, c] = facet.corners;
    const double area = std::abs((b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y)) / 2;
    EXPECT_NEAR(covered_area(rasterise({&facet, 1}, {0, 0, 60, 60}).image), area, 5);
  }
}

TEST(Rasteriser, LeavesNoCrackInAFanThatOverrunsThePicture) {
  constexpr int spokes = 300;
  const auto rim = [](int i) {
    const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(i % spokes) / spokes;
    return Facet::Corner{5000 * std::cos(angle), 5000 * std::sin(angle), 1};
  };
  std::vector<Facet> fan;
  fan.reserve(spokes);
  for (int i = 0; i < spokes; ++i) fan.push_back({{{{20.3F, 31.7F, 1}, rim(i), rim(i + 1)}}, red});
  EXPECT_EQ(covered_area(rasterise(fan, {-5, -5, 70, 70}).image), 70 * 70);
}

TEST(Canvas, ASphereCoversTheDiscOfItsTangentCone) {
  for (const double density : {1, 2}) {
    Canvas canvas(level_camera(), density);
    canvas.add(Piece(unit_sphere(), red, {2, 2, 2}));
    const double radius = density * focal_length / std::sqrt(4 * 4 - 1);
    // Its 32 sides take about 1 % off.
    EXPECT_NEAR(covered_area(canvas.layer().image) / (std::numbers::pi * radius * radius), 0.99,
                0.01);
  }
}

TEST(Canvas, PlatesThatCrossChangePlacesWhereTheyMeetInEitherOrder) {
  const auto plate = [](QRgb colour, float degrees) {
    return Piece(unit_box(), colour, {1e-4F, 2, 1})
        .moved(QQuaternion::fromAxisAndAngle({0, 0, 1}, degrees), {0, 0.25F, 0});
  };
  const std::array plates{plate(red, 30), plate(blue, -30)};
  for (const std::size_t first : {0U, 1U}) {
    Canvas canvas(level_camera(), 1);
    canvas.add(plates.at(first));
    canvas.add(plates.at(1 - first));
    const QImage image = painted(canvas);
    const int meeting = 100 + qRound(focal_length * 0.25 / 4);
    for (int x = meeting - 40; x < meeting + 40; ++x) {
      const QRgb pixel = image.pixel(x, 100);
      EXPECT_EQ(x < meeting ? qBlue(pixel) : qRed(pixel), 0) << x;
      EXPECT_EQ(qAlpha(pixel), 255) << x;
    }
  }
}

TEST(Canvas, AFloorThatRunsBehindTheEyeFillsThePictureUpToItsFarEdge) {
  Canvas canvas(level_camera(), 1);
  canvas.add(std::array<Vector, 4>{{{-12, -50, -1}, {50, -50, -1}, {50, 50, -1}, {-12, 50, -1}}},
             {0, 0, 1}, Qt::red);
  EXPECT_NEAR(covered_area(painted(canvas)), 200 * (100 - focal_length / 16), 1);
}

TEST(Canvas, AMaskHidesWhatIsBehindItAndIsNotSeen) {
  for (const float ahead : {1.0F, -1.0F}) {
    Canvas canvas(level_camera(), 1);
    canvas.add(
        std::array<Vector, 4>{{{ahead, 0, -9}, {ahead, 9, -9}, {ahead, 9, 9}, {ahead, 0, 9}}},
        {1, 0, 0}, Qt::blue);
    canvas.keep_as_mask();
    canvas.add(Piece(unit_box(), red, {1e-4F, 1, 1}));
    EXPECT_NEAR(covered_area(painted(canvas)), 80 * (ahead > 0 ? 40 : 80), 1);
    EXPECT_NEAR(canvas.bounds().width(), 80, 0.1);
  }
}

TEST(Canvas, AnOpenSurfaceIsSeenFromBothSides) {
  Surface sheet{{{0, 0, 0}, {0, 1, 0}, {0, 0, 1}}, {{{0, 2, 1}}}};
  smooth_normals(sheet);
  Canvas canvas(level_camera(), 1);
  canvas.add(Piece(sheet, red));
  EXPECT_NEAR(covered_area(painted(canvas)), 80 * 80 / 2.0, 25);
}

TEST(Shadows, ACubeShadesItsFootAndWhatItsSidesSweep) {
  const Camera above({}, 1, {0, 89.9 * degree, 8}, {200, 200});
  const std::array cube{Piece(unit_box(), red).moved({}, {0, 0, 0.5F})};
  const QImage image = painted([&](QPainter& painter) {
    paint_shadow(painter, above, cube, {}, {0, 0, 1});
  });
  const Vector sun = sun_direction();
  const double area = 1 + (std::abs(sun.x()) + std::abs(sun.y())) / sun.z();
  const double shaded = covered_area(image) * 255 / qAlpha(image.pixel(100, 100));
  EXPECT_NEAR(shaded / std::pow(focal_length / 8, 2), area, 0.04 * area);
}

TEST(Simplifying, ABoxKeepsItsFacesEdgesAndVolume) {
  const Surface fine = subdivided(unit_box(), 6);
  const Surface coarse = simplified(fine, 0.13F);
  EXPECT_LT(coarse.faces.size(), fine.faces.size() / 40);
  EXPECT_TRUE(coarse.is_closed);
  EXPECT_NEAR(volume_of(coarse), 1, 0.005);
  for (const Vector& vertex : coarse.vertices)
    EXPECT_NEAR(std::max({std::abs(vertex.x()), std::abs(vertex.y()), std::abs(vertex.z())}), 0.5,
                0.003);
}

TEST(Simplifying, ASurfaceWithAHoleOrInsideOutIsNotClosed) {
  Surface holed = unit_box();
  holed.faces.pop_back();
  EXPECT_FALSE(simplified(holed, 0.01F).is_closed);
  Surface inverted = unit_box();
  for (Surface::Face& face : inverted.faces) std::swap(face.corners[0], face.corners[1]);
  EXPECT_FALSE(simplified(inverted, 0.01F).is_closed);
}

}  // namespace
}  // namespace trundle::ui
