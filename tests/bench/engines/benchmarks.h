#pragma once

namespace trundle::bench {

void bullet_step();
void bullet_matrix();

}  // namespace trundle::bench
