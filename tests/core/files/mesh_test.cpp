#include "core/files/mesh.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <bit>
#include <cmath>
#include <random>
#include <thread>

#include "core/files/isolation.h"
#include "tests/support/support.h"

namespace trundle::test {
namespace {

using testing::HasSubstr;

/// A tetrahedron with edges of 1, 2 and 3 along the axes, and so a volume of 1.
constexpr std::array<std::array<float, 3>, 4> tetra_corners{
    {{0, 0, 0}, {1, 0, 0}, {0, 2, 0}, {0, 0, 3}}};
constexpr std::array<std::array<std::size_t, 3>, 4> tetra_faces{
    {{0, 2, 1}, {0, 1, 3}, {0, 3, 2}, {1, 2, 3}}};

std::string binary_tetra(std::string header = "") {
  header.resize(80);
  const auto put = [&](std::uint32_t word) {
    for (unsigned shift = 0; shift < 32; shift += 8) header += static_cast<char>(word >> shift);
  };
  put(4);
  for (const auto& face : tetra_faces) {
    header.append(12, '\0');
    for (const std::size_t corner : face) {
      for (const float each : tetra_corners.at(corner)) put(std::bit_cast<std::uint32_t>(each));
    }
    header.append(2, '\0');
  }
  return header;
}

std::string text_tetra() {
  std::string text = "solid tetra\n";
  for (const auto& face : tetra_faces) {
    text += "facet normal 0 0 0\nouter loop\n";
    for (const std::size_t corner : face)
      text += fmt::format("vertex {}\n", fmt::join(tetra_corners.at(corner), " "));
    text += "endloop\nendfacet\n";
  }
  return text + "endsolid tetra\n";
}

constexpr const char* obj_tetra =
    "mtllib paint.mtl\nv 0 0 0\nv 1 0 0\nv 0 2 0\nv 0 0 3\nusemtl red\n"
    "f 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n";

/// In centimetres with y up, under a node that holds `placing`.
std::string dae_tetra(std::string_view placing = "") {
  return fmt::format(R"(<?xml version="1.0"?>
<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
<asset><unit meter="0.01"/><up_axis>Y_UP</up_axis></asset>
<library_effects><effect id="e"><profile_COMMON><technique sid="t"><lambert>
<diffuse><color>0 0.5 1 1</color></diffuse></lambert></technique></profile_COMMON></effect></library_effects>
<library_materials><material id="m"><instance_effect url="#e"/></material></library_materials>
<library_geometries><geometry id="g"><mesh><source id="s">
<float_array id="a" count="12">0 0 0 100 0 0 0 200 0 0 0 300</float_array>
<technique_common><accessor source="#a" count="4" stride="3"><param name="X" type="float"/>
<param name="Y" type="float"/><param name="Z" type="float"/></accessor></technique_common></source>
<vertices id="v"><input semantic="POSITION" source="#s"/></vertices>
<triangles count="4" material="p"><input semantic="VERTEX" source="#v" offset="0"/>
<p>0 2 1 0 1 3 0 3 2 1 2 3</p></triangles></mesh></geometry></library_geometries>
<library_visual_scenes><visual_scene id="w"><node id="n">{}<instance_geometry url="#g">
<bind_material><technique_common><instance_material symbol="p" target="#m"/></technique_common>
</bind_material></instance_geometry></node></visual_scene></library_visual_scenes>
<scene><instance_visual_scene url="#w"/></scene></COLLADA>)",
                     placing);
}

double enclosed_volume(const Mesh& mesh) {
  double volume = 0;
  for (const auto& [i, j, k] : mesh.triangles) {
    const auto& a = mesh.vertices.at(i);
    const auto& b = mesh.vertices.at(j);
    const auto& c = mesh.vertices.at(k);
    volume += a[0] * (b[1] * c[2] - b[2] * c[1]) + a[1] * (b[2] * c[0] - b[0] * c[2]) +
              a[2] * (b[0] * c[1] - b[1] * c[0]);
  }
  return volume / 6;
}

float furthest_along(const Mesh& mesh, std::size_t axis) {
  return std::ranges::max(mesh.vertices, {}, [axis](const auto& each) { return each.at(axis); })
      .at(axis);
}

std::string with_swap(std::string text, std::string_view from, std::string_view to) {
  return text.replace(text.find(from), from.size(), to);
}

TEST(Meshes, EachFormatGivesTheSameSolid) {
  const Folder folder;
  for (const auto& [name, bytes] :
       std::map<std::string, std::string>{{"binary.STL", binary_tetra()},
                                          {"named.stl", binary_tetra("solid from a CAD program")},
                                          {"padded.stl", binary_tetra() + "\r\n"},
                                          {"text.stl", text_tetra()},
                                          {"no materials.Obj", obj_tetra},
                                          {"y up.DAE", dae_tetra()}}) {
    const Mesh mesh = read_mesh(folder.write(name, bytes));
    EXPECT_EQ(mesh.triangles.size(), 4) << name;
    EXPECT_NEAR(enclosed_volume(mesh), 1, 1e-5) << name;
    EXPECT_NEAR(furthest_along(mesh, 1), 2, 1e-5) << name;
    EXPECT_NEAR(furthest_along(mesh, 2), 3, 1e-5) << name;
  }
}

TEST(Meshes, ANodeMovesAndMirrorsItsMeshWithoutTurningItInsideOut) {
  const Folder folder;
  const Mesh mesh = read_mesh(
      folder.write("a.dae", dae_tetra("<translate>0 0 50</translate><scale>-2 1 1</scale>")));
  EXPECT_NEAR(furthest_along(mesh, 0), 0, 1e-5);
  EXPECT_NEAR(furthest_along(mesh, 2), 3.5, 1e-5);
  EXPECT_NEAR(enclosed_volume(mesh), 2, 1e-5);
}

TEST(Meshes, HaveOnlyTheColoursThatTheirFilesGive) {
  const Folder folder;
  const auto part_of = [&](const char* name, const std::string& bytes) {
    return read_mesh(folder.write(name, bytes)).parts.at(0);
  };
  EXPECT_FALSE(part_of("a.stl", binary_tetra()).colour);
  EXPECT_EQ(part_of("a.dae", dae_tetra()).colour, (std::array{0.0F, 0.5F, 1.0F}));
  folder.write("paint.mtl", "newmtl red\nKd 1 0 0\n");
  EXPECT_EQ(part_of("a.obj", obj_tetra).colour, (std::array{1.0F, 0.0F, 0.0F}));
}

TEST(Meshes, ABadFileIsNamedWithItsFault) {
  const Folder folder;
  const std::string dae = dae_tetra();
  for (const auto& [name, bytes, fault] : std::vector<std::array<std::string, 3>>{
           {"empty.stl", "", "is empty"},
           {"cut.stl", binary_tetra("solid").substr(0, 200), "holds 2 of its 4 triangles"},
           {"boast.stl", binary_tetra().replace(80, 4, 4, '\xff'), "4 of its 4294967295"},
           {"nan.stl", binary_tetra().replace(96, 4, 4, '\xff'), "not a number"},
           {"text.stl", text_tetra().substr(0, 200), "is cut short"},
           {"lfs.stl", "version https://git-lfs.github.com/spec/v1\n", "git lfs pull"},
           {"cut.dae", dae.substr(0, 900), "damaged"},
           {"stride.dae", with_swap(dae, "stride=\"3\"", "stride=\"900000000\""), "damaged"},
           {"count.dae", with_swap(dae, "count=\"12\"", "count=\"4000000000\""), "damaged"},
           {"circle.dae", dae_tetra("<instance_node url=\"#n\"/>"), "damaged"},
           {"index.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 9\n", "damaged"},
           {"line.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nl 1 2\n", "no triangles"},
           {"other.dae", text_tetra(), "not a mesh in the .dae format"},
           {"a.ply", "ply\n", "is not an STL, DAE or OBJ file"}}) {
    const std::string file = folder.write(name, bytes);
    EXPECT_THAT(error_of([&file] { read_mesh(file); }),
                testing::AllOf(HasSubstr(name), HasSubstr(fault)));
  }
  EXPECT_THAT(error_of([&] { read_mesh(folder / "absent.stl"); }), HasSubstr("no such file"));
  std::filesystem::resize_file(folder.write("huge.stl", ""), most_mesh_bytes + 1);
  EXPECT_THAT(error_of([&] { read_mesh(folder / "huge.stl"); }), HasSubstr("limit of 100 MB"));
}

TEST(Meshes, AnyDamageGivesASoundMeshOrARefusal) {
  const Folder folder;
  std::mt19937 random(1);
  for (const auto& [name, whole] : std::map<std::string, std::string>{
           {"a.stl", binary_tetra()}, {"a.obj", obj_tetra}, {"a.dae", dae_tetra()}}) {
    for (int i = 0; i < 25; ++i) {
      std::string bytes = whole;
      bytes.replace(random() % bytes.size(), random() % 3, std::to_string(random() % 1000));
      const std::string file = folder.write(name, bytes);
      EXPECT_THAT(error_of([&file] { ASSERT_FALSE(std::isnan(enclosed_volume(read_mesh(file)))); }),
                  testing::AnyOf("no error", HasSubstr(name)));
    }
  }
}

#ifdef __linux__
TEST(Isolation, GivesALongAnswerWholeAndNothingForACrashOrAnEndlessLoop) {
  constexpr Allowance allowance{.seconds = 1, .bytes = std::size_t{64} << 20U};
  const auto long_answer = [] { return std::string(300'000, 'x'); };
  EXPECT_EQ(run_isolated(long_answer, allowance), long_answer());
  EXPECT_FALSE(run_isolated([]() -> std::string { std::abort(); }, allowance));
  const auto endless = []() -> std::string {
    while (true) std::this_thread::yield();
  };
  EXPECT_FALSE(run_isolated(endless, allowance));
}
#endif

}  // namespace
}  // namespace trundle::test
