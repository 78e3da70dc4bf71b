#pragma once

#include "core/study/model.h"

namespace trundle::balancer {

const Dynamics& dynamics();

}  // namespace trundle::balancer
