#include <fmt/format.h>

#include <chrono>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <random>
#include <sstream>
#include <string>
#include <vector>

#include "core/import/logs/log.h"
#include "tests/bench/engines/benchmarks.h"
#include "tests/bench/engines/measure.h"
#include "tests/support/bag_writer.h"

namespace trundle::bench {
namespace {

void write_million_rows(const std::filesystem::path& path) {
  std::ofstream file(path);
  file << "t_s,voltage_v,speed_m_s,x_m,y_m,yaw_rad,yaw_rate_rad_s,pitch_rad\n";
  double speed = 0;
  for (int row = 0; row < 1'000'000; ++row) {
    const double time = row * 1e-3;
    const double volts = 4 + 3 * std::sin(time);
    file << fmt::format("{:.3f},{:.6f},{:.6f},{:.6f},{:.6f},{:.6f},{:.6f},{:.6f}\n", time, volts,
                        speed, std::cos(time), std::sin(time), time, 1 + speed, speed / 50);
    speed += (volts - 0.2 - 2 * speed) / 0.4 * 1e-3;
  }
}

void read_with_streams(const std::filesystem::path& path) {
  std::ifstream file(path);
  std::vector<double> values;
  std::string line;
  for (std::getline(file, line); std::getline(file, line);) {
    std::istringstream cells(line);
    for (std::string cell; std::getline(cells, cell, ',');) values.push_back(std::stod(cell));
  }
}

/// 1 GB, nearly all of it a camera's noisy images, beside commands and the motion that they cause.
void write_camera_bag(const std::filesystem::path& path, std::string_view method) {
  namespace mcap = test::mcap;
  std::string image(std::size_t{640} * 480 * 3, '\0');
  std::mt19937 random(1);
  for (char& level : image) level = static_cast<char>(random() % 64);
  std::ofstream file(path, std::ios::binary);
  file << mcap::start() << mcap::topic(1, "/cmd_vel", "geometry_msgs/msg/Twist")
       << mcap::topic(2, "/odom", "nav_msgs/msg/Odometry")
       << mcap::topic(3, "/camera/image_raw", "sensor_msgs/msg/Image");
  double speed = 0;
  for (std::uint64_t frame = 0; file.tellp() < 1'000'000'000; ++frame) {
    const std::uint64_t time = 1'760'000'000'000'000'000 + frame * 20'000'000;
    const double asked = frame / 200 % 2 == 0 ? 0.5 : 0.1;
    file << mcap::chunk(mcap::message(1, time, test::twist_message(asked, 0)) +
                            mcap::message(2, time, test::odometry_message(time, speed, 0)) +
                            mcap::message(3, time, image),
                        method);
    speed += 0.1 * (asked - speed);
  }
  file << mcap::end();
}

void read_plainly(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  std::vector<char> block(std::size_t{1} << 16U);
  while (file.read(block.data(), std::ssize(block))) {
  }
}

double wall_seconds_of(const std::function<void()>& work) {
  const auto began = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
}

void bag_reading(std::string_view method) {
  const std::vector files{std::filesystem::temp_directory_path() /
                          fmt::format("trundle-bag-{}.mcap", std::random_device{}())};
  write_camera_bag(files[0], method);
  const double reading = wall_seconds_of([&] { read_logs(files); });
  const double plain = wall_seconds_of([&] { read_plainly(files[0]); });
  const ProcessCost whole = cost_of_command(
      {"fit", "diff-drive", files[0].string(), "--fit", "mass", "--engine", "fast"});
  remove(files[0]);
  show_at_most(fmt::format("reading a 1 GB bag, {}", method.empty() ? "not compressed" : method),
               reading, "s", 10);
  show("a plain read of the file", plain, "s");
  show("a whole fit of it", whole.wall_seconds, "s");
  show_at_most("its memory", whole.peak_megabytes, "MB", 300);
}

}  // namespace

void log_reading() {
  const std::vector files{std::filesystem::temp_directory_path() /
                          fmt::format("trundle-log-{}.csv", std::random_device{}())};
  write_million_rows(files[0]);
  const ProcessCost whole = cost_of_command({"fit", "diff-drive", files[0].string()});
  const auto seconds =
      least_cpu_seconds({[&] { read_logs(files); }, [&] { read_with_streams(files[0]); }}, 2);
  remove(files[0]);
  show_at_most("reading a million rows of 8 columns", seconds[0], "s", 2);
  show("the same with getline and stod", seconds[1], "s");
  show("a whole fit of them", whole.cpu_seconds, "s");
  show_at_most("its memory", whole.peak_megabytes, "MB", 300);
  for (const char* method : {"", "zstd"}) bag_reading(method);
}

}  // namespace trundle::bench
