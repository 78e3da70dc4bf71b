#include "core/version.h"

namespace trundle {

std::string_view version() { return TRUNDLE_VERSION; }

}  // namespace trundle
