#pragma once

namespace trundle::bench {

void bullet_step();
void bullet_matrix();
void bullet_routes();
void fast_step();
void fast_batches();
void fast_scaling();
void firmware_speed();
void search_effort();
void tuning_effort();
void log_reading();
void growth();

}  // namespace trundle::bench
