#include <fmt/format.h>

#include <cmath>

#include "core/files/files.h"
#include "core/study/format/study_reader.h"
#include "tests/ui/support/window_test.h"
#include "ui/scene/robot_view.h"

namespace trundle::ui {
namespace {

/// A square of that many tiles each way, one across and gently rippled, as an OBJ file.
std::string rippled_sheet(int tiles) {
  std::string text;
  for (int i = 0; i <= tiles; ++i) {
    for (int j = 0; j <= tiles; ++j) {
      text += fmt::format("v {:g} {:g} {:.5f}\n", 1.0 * i / tiles - 0.5, 1.0 * j / tiles - 0.5,
                          0.02 * std::sin(20.0 * i / tiles));
    }
  }
  for (int i = 0; i < tiles; ++i) {
    for (int at = i * (tiles + 1) + 1; at < (i + 1) * (tiles + 1); ++at)
      text += fmt::format("f {} {} {} {}\n", at, at + tiles + 1, at + tiles + 2, at + 1);
  }
  return text;
}

double robot_value(const Study& study, std::string_view key) {
  return study.robot[study.model->robot.index(key)];
}

double& cell(Values& row, const Study& study, std::string_view column) {
  const auto& names = study.model->channels;
  return row.at(static_cast<std::size_t>(std::ranges::find(names, column) - names.begin()));
}

void expect_at(const Piece& piece, const Point& place) {
  EXPECT_LT(piece.origin.distanceToPoint(vector_of(place)), 1e-5)
      << piece.origin.x() << ' ' << piece.origin.y() << ' ' << piece.origin.z();
}

TEST(Likeness, ABalancerLeansAboutItsAxleAndEachWheelRollsByItself) {
  const Study study = load_study("balancer");
  const double r = robot_value(study, "wheel_radius");
  const Likeness likeness({{{.at = {0, 0, r + 0.3}},
                            {.at = {0, 0.1, 2 * r}, .hub = {{0, 0.1, r}}},
                            {.at = {0, -0.1, 2 * r}, .hub = {{0, -0.1, r}}}}},
                          {});
  Values row(study.model->channels.size());
  row[channel::x] = 2;
  row[channel::z] = r;
  row[channel::pitch] = 0.2;
  cell(row, study, "left_wheel_angle_rad") = 1;
  const auto pieces = likeness.pieces(*study.model, study.robot, row);
  expect_at(pieces.at(0), {2 + 0.3 * std::sin(0.2), 0, r + 0.3 * std::cos(0.2)});
  expect_at(pieces.at(1), {2 + r * std::sin(1.2), 0.1, r + r * std::cos(1.2)});
  expect_at(pieces.at(2), {2 + r * std::sin(0.2), -0.1, r + r * std::cos(0.2)});
}

TEST(Likeness, AKnuckleSteersWithItsWheelAndDoesNotRoll) {
  const Study study = load_study("ackermann");
  const double r = robot_value(study, "wheel_radius");
  const Point hub{robot_value(study, "wheelbase"), robot_value(study, "track") / 2, r};
  const Point ahead{hub[0] + r, hub[1], r};
  const Likeness likeness({{{.at = ahead, .hub = hub, .rolls = false}, {.at = ahead, .hub = hub}}},
                          {});
  Values row(study.model->channels.size());
  row[channel::z] = r;
  cell(row, study, "front_left_steer_rad") = 0.4;
  cell(row, study, "front_left_wheel_angle_rad") = 90 * degree;
  const auto pieces = likeness.pieces(*study.model, study.robot, row);
  expect_at(pieces.at(0), {hub[0] + r * std::cos(0.4), hub[1] + r * std::sin(0.4), r});
  expect_at(pieces.at(1), {hub[0], hub[1], 0});
}

class OwnLook : public WindowTest {
 protected:
  const LikenessLoader& loaded() const {
    const LikenessLoader& loader = find<RobotView>()->own_look();
    wait_until([&] { return !loader.is_reading(); });
    return loader;
  }

  /// The share of the 3D view in which `part` of the colour is far above the other two.
  double share_in(int (*part)(QRgb)) const {
    const QImage image = find<RobotView>()->grab().toImage();
    double count = 0;
    for (int y = 0; y < image.height(); ++y) {
      for (int x = 0; x < image.width(); ++x) {
        const QRgb pixel = image.pixel(x, y);
        if (3 * part(pixel) > qRed(pixel) + qGreen(pixel) + qBlue(pixel) + 50) ++count;
      }
    }
    return count / image.width() / image.height();
  }

  QString green_cart() const {
    return write("cart.toml", std::string(small_cart) + R"(
[appearance]
shapes = [{ mesh = "/absent/deck.obj", at = [0, 0, 0.1], colour = "#00ff00" }]
)");
  }
};

TEST_F(OwnLook, IsDrawnAndIsNotReadAgainAfterAnEdit) {
  write("deck.obj", rippled_sheet(4));
  launch(green_cart());
  ASSERT_NE(loaded().likeness(), nullptr) << loaded().note().toStdString();
  EXPECT_GT(share_in(qGreen), 0.01);

  QFile::remove(path("deck.obj"));
  show_tab("Robot");
  enter("robot.mass", "21");
  shown();
  EXPECT_NE(loaded().likeness(), nullptr);
}

TEST_F(OwnLook, GivesWayToThePlainShapesIfAMeshIsMissingOrDamaged) {
  launch(green_cart());
  EXPECT_EQ(loaded().note(), "plain shapes: deck.obj is missing");
  EXPECT_LT(share_in(qGreen), 0.005);  // the gauge of one wheel is green
  EXPECT_GT(share_in(qBlue), 0.01);

  write("deck.obj", "v 0 0 0\nf 1 2 3\n");
  launch(green_cart());
  EXPECT_THAT(loaded().note().toStdString(), HasSubstr("deck.obj is damaged"));
}

TEST(Likeness, KeepsToItsTrianglesAndToItsSize) {
  const QTemporaryDir folder;
  write_file(folder.filePath("deck.obj").toStdString(), rippled_sheet(100));
  const DrawnShape deck{.kind = DrawnShape::Kind::mesh, .mesh = "deck.obj"};
  const Likeness likeness({{8, deck}}, folder.path().toStdString());
  const Study study = load_study("diff-drive");
  const auto pieces =
      likeness.pieces(*study.model, study.robot, Values(study.model->channels.size()));
  const std::size_t faces = 8 * pieces.at(0).surface->faces.size();
  EXPECT_LE(faces, most_drawn_faces);
  EXPECT_GT(faces, most_drawn_faces / 3);
  EXPECT_NEAR(bounding_ball(pieces).radius, std::sqrt(0.5), 0.02);
}

TEST_F(OwnLook, AZoneIsRedAndAWallBeforeTheRobotHidesPartOfIt) {
  const auto show = [this](const std::string& barriers) {
    launch(write("room.toml",
                 "model = \"diff-drive\"\n[[scenarios]]\nname = \"a\"\nduration = 1\n" + barriers));
    return std::pair(share_in(qRed), share_in(qBlue));
  };
  const auto [bare_red, bare_blue] = show("");
  EXPECT_GT(show("keep_out = [{ points = [[-3, 0.5], [3, 0.5], [3, 3], [-3, 3]] }]").first,
            bare_red + 0.02);
  EXPECT_LT(show("walls = [{ points = [[-3, -0.2], [3, -0.2]] }]").second, 0.9 * bare_blue);
}

}  // namespace
}  // namespace trundle::ui
