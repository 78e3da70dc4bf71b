#include "physics/engines.h"

#include "physics/bullet/bullet_engine.h"
#include "physics/fast/fast_engine.h"
#include "physics/textbook/textbook_engine.h"

namespace trundle {

const Engines& all_engines() {
  static const Engines engines({&bullet::engine(), &fast::engine(), &textbook::engine()});
  return engines;
}

}  // namespace trundle
