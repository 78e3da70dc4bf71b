#pragma once

#include "core/study/model.h"

namespace trundle::diff_drive {

const Dynamics& dynamics();

}  // namespace trundle::diff_drive
