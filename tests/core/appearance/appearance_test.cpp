#include "core/appearance/appearance_format.h"
#include "core/study/format/study_editor.h"
#include "tests/support/support.h"

namespace trundle::test {
namespace {

using testing::HasSubstr;

TEST(Appearance, ReadsBackAsItWasWrittenAndOutlastsAnEdit) {
  using enum DrawnShape::Kind;
  const Appearance written{
      {{.kind = box, .size = {0.3, 0.2, 0.1}, .at = {0, 0, 0.05}, .colour = 0x00ff80},
       {.kind = cylinder, .size = {0.1, 0.1, 0.02}, .rpy = {1.5708, 0, 0}, .hub = {{0, 0.1, 0.05}}},
       {.kind = sphere, .size = {0.02, 0.02, 0.02}, .hub = {{0.1, 0, 0}}, .rolls = false},
       {.kind = mesh, .mesh = R"(/a "b"/c\d.stl)", .size = {1e-6, -0.001, 1000}}}};
  const Study study = study_from(appearance_text(written));
  EXPECT_EQ(study.table<Appearance>().shapes, written.shapes);
  StudyEditor editor(study);
  editor.set_nominal(study.model->robot.index("mass"), 2.6);
  editor.write_in_si();
  EXPECT_EQ(editor.result().table<Appearance>().shapes, written.shapes);
}

TEST(Appearance, WritesOnlyWhatAStudyTakes) {
  EXPECT_EQ(appearance_text({{{.at = {1e9, 0, 0}}}}), "");
  const Appearance crowd{std::vector<DrawnShape>(most_drawn_shapes + 1)};
  EXPECT_EQ(study_from(appearance_text(crowd)).table<Appearance>().shapes.size(),
            most_drawn_shapes);
}

TEST(Appearance, ChangesNoRunThoughItsMeshIsMissing) {
  const std::string scenario =
      "[[scenarios]]\nname = \"a\"\nduration = 1\nstart = { pitch = 0.03 }\n";
  const Study plain = study_from(scenario);
  const Study dressed = study_from(scenario + "[appearance]\nshapes = [{ mesh = \"gone.stl\" }]\n");
  EXPECT_EQ(dressed.warnings, plain.warnings);
  const Trace expected = run_nominal(plain).trace;
  const Trace found = run_nominal(dressed).trace;
  EXPECT_TRUE(std::ranges::equal(found.row(found.rows() - 1).first(channel::common_count),
                                 expected.row(expected.rows() - 1).first(channel::common_count)));
}

TEST(Appearance, AFaultyShapeIsNamed) {
  for (const auto& [shape, fault] : std::map<std::string, std::string>{
           {"at = [0, 0, 0]", "must have one of box"},
           {"sphere = 1, mesh = \"a.stl\"", "must have one of box"},
           {"box = [1, 2]", "must be [length, width, height]"},
           {"cylinder = [\"1 kg\", 1]", "cylinder"},
           {"sphere = -1", "sphere"},
           {"sphere = 1, scale = [1, 1, 1]", "is only for a mesh"},
           {"sphere = 1, colour = \"red\"", "#3d8fd6"},
           {"sphere = 1, color = \"#ff0000\"", "did you mean \"colour\""}}) {
    const std::string text = "[appearance]\nshapes = [{ " + shape + " }]";
    EXPECT_THAT(error_of([&] { study_from(text); }),
                testing::AllOf(HasSubstr("appearance.shapes.1"), HasSubstr(fault)));
  }
}

TEST(Appearance, FindsMeshesThatWereSentWithTheStudy) {
  const Folder folder;
  for (const char* each : {"bot/left", "bot/right", "meshes"})
    std::filesystem::create_directories(folder / each);
  for (const char* each :
       {"bot/left/wheel.stl", "bot/right/wheel.stl", "wheel.stl", "meshes/lid.stl"})
    folder.write(each, "");
  const auto found = [&](const std::string& mesh) { return find_mesh(mesh, folder / ""); };
  EXPECT_EQ(found("bot/left/wheel.stl"), folder / "bot/left/wheel.stl");
  EXPECT_EQ(found(folder / "wheel.stl"), folder / "wheel.stl");
  EXPECT_EQ(found("/absent/src/bot/right/wheel.stl"), folder / "bot/right/wheel.stl");
  EXPECT_EQ(found("/absent/lid.stl"), folder / "meshes/lid.stl");
  EXPECT_EQ(found("/absent/base.stl"), std::nullopt);
}

}  // namespace
}  // namespace trundle::test
