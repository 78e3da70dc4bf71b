#include "physics/engines.h"

#include "physics/bullet/bullet_engine.h"

namespace trundle {

const Engines& all_engines() {
  static const Engines engines({&bullet::engine()});
  return engines;
}

}  // namespace trundle
