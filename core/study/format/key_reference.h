#pragma once

#include <string>

#include "core/study/model.h"

namespace trundle {

/// The keys of one table of a study's file.
struct KeyGroup {
  std::string heading;  ///< in Markdown
  std::string path;     ///< as --set spells it, where NAME and N stand for an entry of a list
  Schema keys;
};

std::vector<KeyGroup> key_groups(const Model& model);

/// Every key, gate, metric and trace column of a model, as a Markdown page.
std::string key_reference(const Model& model);

}  // namespace trundle
