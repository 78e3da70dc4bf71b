#include "core/files/mesh.h"

#include <assimp/BaseImporter.h>
#include <assimp/DefaultIOSystem.h>
#include <assimp/Importer.hpp>
#include <assimp/config.h>
#include <assimp/importerdesc.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <span>

#include "core/files/files.h"
#include "core/files/isolation.h"
#include "core/study/input_error.h"
#include "core/study/names.h"

namespace trundle {
namespace {

constexpr Allowance mesh_allowance{.seconds = 20, .bytes = std::size_t{1536} << 20U};

/// Such as "stl".
std::string format_of(const std::filesystem::path& file) {
  const std::string extension = lower_case(path_text(file.extension()));
  return extension.empty() ? extension : extension.substr(1);
}

std::string mesh_bytes(const std::filesystem::path& file) {
  std::error_code fault;
  if (!exists(file, fault)) throw InputError("no such file");
  const auto size = file_size(file, fault);
  if (fault) throw InputError("is not a file");
  if (size == 0) throw InputError("is empty");
  if (size > most_mesh_bytes)
    throw InputError(fmt::format("is larger than the limit of {} MB", most_mesh_bytes >> 20U));
  std::string bytes(size, '\0');
  if (!std::ifstream(file, std::ios::binary).read(bytes.data(), static_cast<std::streamsize>(size)))
    throw InputError("cannot be read");
  if (bytes.starts_with("version https://git-lfs"))
    throw InputError("is only a pointer to the mesh; \"git lfs pull\" fetches the mesh itself");
  return bytes;
}

/// Assimp takes a text STL that is cut short, and refuses a binary one that has padding.
void check_stl(std::string& bytes) {
  constexpr std::size_t header = 84;
  constexpr std::size_t facet = 50;
  const bool is_text = bytes.find("solid") < header && bytes.find('\0') > 1024;
  if (is_text) {
    const auto last = bytes.rfind("endsolid");
    if (last == std::string::npos || bytes.find("endfacet", last) != std::string::npos)
      throw InputError("is cut short: it does not end with \"endsolid\"");
    return;
  }
  if (bytes.size() < header) throw InputError("is cut short, or is not an STL file");
  std::size_t promised = 0;
  for (std::size_t i = 1; i <= 4; ++i)
    promised = promised << 8U | static_cast<unsigned char>(bytes[header - i]);
  const std::size_t held = (bytes.size() - header) / facet;
  if (held < promised) {
    throw InputError(fmt::format(
        "is cut short, or is not an STL file: it holds {} of its {} triangles", held, promised));
  }
  bytes.resize(header + facet * promised);
}

/// Lets an OBJ open its materials, and nothing else.
class MaterialFiles : public Assimp::IOSystem {
 public:
  explicit MaterialFiles(std::filesystem::path folder) : folder_(std::move(folder)) {}

  bool Exists(const char* name) const override {
    const auto file = folder_ / path_from(name);
    std::error_code fault;
    return format_of(file) == "mtl" && file_size(file, fault) <= most_mesh_bytes;
  }
  Assimp::IOStream* Open(const char* name, const char* /*mode*/) override {
    if (!Exists(name)) return nullptr;
    return disk_.Open(path_text(folder_ / path_from(name)).c_str(), "rb");
  }
  void Close(Assimp::IOStream* file) override { disk_.Close(file); }
  char getOsSeparator() const override { return disk_.getOsSeparator(); }

 private:
  std::filesystem::path folder_;
  Assimp::DefaultIOSystem disk_;
};

void keep_one_importer(Assimp::Importer& importer, const std::string& format) {
  const Assimp::BaseImporter* const wanted = importer.GetImporter(format.c_str());
  for (std::size_t i = importer.GetImporterCount(); i-- > 0;) {
    if (importer.GetImporter(i) == wanted) continue;
    const std::unique_ptr<Assimp::BaseImporter> other(importer.GetImporter(i));
    importer.UnregisterLoader(other.get());
  }
}

/// Gathers the triangles of a scene's nodes.
struct MeshGatherer {
  const aiScene& scene;
  std::filesystem::path folder;
  bool has_materials = true;
  Mesh mesh{};

  Mesh::Part part_of(const aiMesh& source) const {
    Mesh::Part part;
    const aiMaterial& material = *scene.mMaterials[source.mMaterialIndex];
    if (!has_materials || material.GetName() == aiString(AI_DEFAULT_MATERIAL_NAME)) return part;
    if (aiColor3D colour; material.Get(AI_MATKEY_COLOR_DIFFUSE, colour) == aiReturn_SUCCESS) {
      const auto share = [](float value) { return value > 0 ? std::min(value, 1.0F) : 0; };
      part.colour = {share(colour.r), share(colour.g), share(colour.b)};
    }
    aiString picture;
    if (source.HasTextureCoords(0) &&
        material.GetTexture(aiTextureType_DIFFUSE, 0, &picture) == aiReturn_SUCCESS)
      part.texture = folder / path_from(picture.C_Str());
    return part;
  }

  void add(const aiMesh& source, const aiMatrix4x4& pose) {
    Mesh::Part part = part_of(source);
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    const bool is_mirrored = pose.Determinant() < 0;
    for (const aiFace& face : std::span(source.mFaces, source.mNumFaces)) {
      if (face.mNumIndices != 3) continue;
      mesh.triangles.push_back({first + face.mIndices[0],
                                first + face.mIndices[is_mirrored ? 2 : 1],
                                first + face.mIndices[is_mirrored ? 1 : 2]});
      ++part.triangles;
    }
    if (part.triangles == 0) return;
    if (mesh.triangles.size() > most_mesh_triangles)
      throw InputError(fmt::format("has more than the limit of {} triangles", most_mesh_triangles));
    for (const aiVector3D& vertex : std::span(source.mVertices, source.mNumVertices)) {
      const aiVector3D place = pose * vertex;
      if (!std::isfinite(place.SquareLength()))
        throw InputError("is damaged: a vertex is not a number, or is far too large");
      mesh.vertices.push_back({place.x, place.y, place.z});
    }
    if (!part.texture.empty()) {
      mesh.texture_places.resize(first);
      for (const aiVector3D& place : std::span(source.mTextureCoords[0], source.mNumVertices))
        mesh.texture_places.push_back({place.x, place.y});
    }
    if (!mesh.texture_places.empty()) mesh.texture_places.resize(mesh.vertices.size());
    mesh.parts.push_back(std::move(part));
  }

  void add(const aiNode& node, const aiMatrix4x4& parent) {
    const aiMatrix4x4 pose = parent * node.mTransformation;
    for (const unsigned index : std::span(node.mMeshes, node.mNumMeshes))
      add(*scene.mMeshes[index], pose);
    for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) add(*child, pose);
  }
};

std::string damaged_mesh(const std::string& format) {
  return fmt::format("is damaged or cut short, or is not a mesh in the .{} format", format);
}

Mesh parse_mesh(const std::string& bytes, const std::filesystem::path& file) {
  const std::string format = format_of(file);
  Assimp::Importer importer;
  keep_one_importer(importer, format);
  importer.SetIOHandler(new MaterialFiles(file.parent_path()));  // the importer owns it
  importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_IGNORE_UP_DIRECTION, true);
  importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
  const aiScene* const scene = importer.ReadFileFromMemory(bytes.data(), bytes.size(),
                                                           aiProcess_Triangulate, format.c_str());
  if (scene == nullptr || scene->mRootNode == nullptr) throw InputError(damaged_mesh(format));
  MeshGatherer gatherer{*scene, file.parent_path(), format != "stl"};
  gatherer.add(*scene->mRootNode, {});
  const Mesh& mesh = gatherer.mesh;
  if (mesh.triangles.empty()) throw InputError("holds no triangles");
  for (const auto& triangle : mesh.triangles) {
    if (std::ranges::max(triangle) >= mesh.vertices.size()) throw InputError(damaged_mesh(format));
  }
  return std::move(gatherer.mesh);
}

/// Lists of plain values, on their way from one process to another.
struct Parcel {
  std::string bytes{};
  std::size_t taken = 0;

  void put(const auto& list) {
    const std::size_t size = list.size();
    bytes.append(reinterpret_cast<const char*>(&size), sizeof size);
    if (size > 0) bytes.append(reinterpret_cast<const char*>(list.data()), size * sizeof list[0]);
  }
  void take(auto& list) {
    std::size_t size = 0;
    take_bytes(&size, sizeof size);
    list.resize(size);
    if (size > 0) take_bytes(list.data(), size * sizeof list[0]);
  }
  void take_bytes(void* into, std::size_t count) {
    std::memcpy(into, &bytes.at(taken), count);
    taken += count;
  }
};

struct PackedPart {
  std::size_t triangles = 0;
  bool has_colour = false;
  std::array<float, 3> colour{};
};

/// A refusal, which is empty if a mesh follows.
std::string packed_mesh(const std::string& bytes, const std::filesystem::path& file) {
  Parcel parcel;
  try {
    const Mesh mesh = parse_mesh(bytes, file);
    std::vector<PackedPart> parts;
    parts.reserve(mesh.parts.size());
    for (const Mesh::Part& part : mesh.parts) {
      parts.push_back(
          {part.triangles, part.colour.has_value(), part.colour.value_or(PackedPart{}.colour)});
    }
    parcel.put(std::string());
    parcel.put(mesh.vertices);
    parcel.put(mesh.triangles);
    parcel.put(mesh.texture_places);
    parcel.put(parts);
    for (const Mesh::Part& part : mesh.parts) parcel.put(path_text(part.texture));
  } catch (const InputError& error) {
    parcel.put(error.cause());
  }
  return std::move(parcel.bytes);
}

Mesh unpacked_mesh(Parcel parcel) {
  std::string text;
  parcel.take(text);
  if (!text.empty()) throw InputError(text);
  Mesh mesh;
  std::vector<PackedPart> parts;
  parcel.take(mesh.vertices);
  parcel.take(mesh.triangles);
  parcel.take(mesh.texture_places);
  parcel.take(parts);
  for (const PackedPart& part : parts) {
    parcel.take(text);
    mesh.parts.push_back({part.triangles, std::nullopt, path_from(text)});
    if (part.has_colour) mesh.parts.back().colour = part.colour;
  }
  return mesh;
}

}  // namespace

bool is_mesh_file(const std::filesystem::path& file) {
  const std::string format = format_of(file);
  return format == "stl" || format == "dae" || format == "obj";
}

Mesh read_mesh(const std::filesystem::path& file) {
  try {
    if (!is_mesh_file(file)) throw InputError("is not an STL, DAE or OBJ file");
    std::string bytes = mesh_bytes(file);
    if (format_of(file) == "stl") check_stl(bytes);
    // Assimp believes the counts and references in a file, and a false one can crash it.
    auto packed = run_isolated([&] { return packed_mesh(bytes, file); }, mesh_allowance);
    if (!packed) throw InputError(damaged_mesh(format_of(file)));
    return unpacked_mesh({std::move(*packed)});
  } catch (const InputError& error) {
    throw error.within(path_text(file));
  }
}

}  // namespace trundle
