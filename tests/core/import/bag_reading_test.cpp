#include <fmt/format.h>
#include <gmock/gmock.h>
#include <sqlite3.h>

#include <cmath>
#include <fstream>
#include <random>
#include <sstream>

#include "core/import/logs/log.h"
#include "core/study/input_error.h"
#include "tests/support/bag_writer.h"
#include "tests/support/support.h"

namespace trundle::test::bag_reading {

using testing::Contains;
using testing::DoubleNear;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Pointwise;

constexpr std::uint64_t began = 1'760'000'000'000'000'000;  // ns
constexpr std::uint64_t tenth = 100'000'000;
constexpr std::string_view twist = "geometry_msgs/msg/Twist";
constexpr std::string_view odometry = "nav_msgs/msg/Odometry";

Log read_one(const std::filesystem::path& path, const std::vector<std::string>& choices = {}) {
  const auto logs = read_logs(std::array{path}, choices);
  EXPECT_EQ(logs.size(), 1U);
  return logs.at(0);
}

std::vector<double> samples(const Log& log, std::size_t which) {
  std::vector<double> values = log[which];
  std::erase_if(values, [](double value) { return std::isnan(value); });
  return values;
}

std::string bytes_of(const std::filesystem::path& path) {
  return (std::ostringstream() << std::ifstream(path, std::ios::binary).rdbuf()).str();
}

std::string two_topics() {
  return mcap::topic(1, "/cmd_vel", twist) + mcap::topic(2, "/odom", odometry);
}

/// In round n, a command of n and then odometry of n + 0.5, which takes 3 ms to arrive.
std::string rounds(std::uint64_t from, std::uint64_t to, std::string_view method = "") {
  std::string records;
  for (std::uint64_t n = from; n < to; ++n) {
    const std::uint64_t stamp = began + n * tenth + tenth / 2;
    const auto value = static_cast<double>(n);
    records += mcap::message(1, began + n * tenth, packed_bytes(twist_message(value, 0), method));
    records += mcap::message(2, stamp + 3'000'000,
                             packed_bytes(odometry_message(stamp, value + 0.5, 0), method));
  }
  return records;
}

std::string whole(const std::string& records) { return mcap::start() + records + mcap::end(); }

void expect_first_rounds(const Log& log) {
  for (double n = 0; const double speed : samples(log, role::speed)) ASSERT_EQ(speed, n++ + 0.5);
}

TEST(Bags, GiveWhatAnotherLibraryWrote) {
  // What each role grows by in a round.
  const std::map<std::size_t, double> steps{{role::time, 0.1},
                                            {role::commanded_speed, 0.1},
                                            {role::commanded_sideways_speed, 0.2},
                                            {role::commanded_yaw_rate, 0.3},
                                            {role::speed, 0.4},
                                            {role::sideways_speed, 0.5},
                                            {role::yaw_rate, 0.6},
                                            {role::x, 0.7},
                                            {role::y, 0.8},
                                            {role::yaw, 0.9},
                                            {role::pitch, 0.11},
                                            {role::pitch_rate, 0.12},
                                            {role::right_wheel_angle, 1},
                                            {role::left_wheel_angle, 2},
                                            {role::right_wheel_speed, 3},
                                            {role::left_wheel_speed, 4},
                                            {role::battery_voltage, 0.25},
                                            {role::steering, 0.125},
                                            {role::left_duty, 0.2}};
  for (const char* name :
       {"zstd-chunks.mcap", "whole.mcap.zstd", "whole.db3.zstd", "big-endian-messages.db3.zstd"}) {
    const auto path = source_path("tests/samples/logs/rosbags") / name;
    const Log log = read_one(path, {"commanded_speed=/cmd_vel"});
    for (std::size_t i = 0; i < role::count; ++i) {
      std::vector<double> expected;
      for (int n = 0; steps.contains(i) && n < 5; ++n) expected.push_back(n * steps.at(i));
      EXPECT_THAT(log[i], Pointwise(DoubleNear(1e-6), expected)) << name << ' ' << roles.at(i).name;
    }
    const Log other = read_one(path, {"commanded_speed=/ackermann", "yaw_rate=imu", "x=/odom"});
    EXPECT_NEAR(other[role::commanded_speed].at(1), 0.75, 1e-9);
    EXPECT_NEAR(other[role::yaw_rate].at(1), 0.13, 1e-9);
    EXPECT_THAT(other[role::y], Each(7));
  }
}

TEST(Bags, CommandsAreHeldAndMeasurementsAreNotInventedHoweverTheyArePacked) {
  const Folder folder;
  for (const char* method : {"", "zstd", "lz4"}) {
    for (const std::string& bytes : {whole(mcap::chunk(two_topics() + rounds(0, 2), method)),
                                     whole(two_topics() + rounds(0, 2, method)),
                                     packed_bytes(whole(two_topics() + rounds(0, 2)), method)}) {
      const Log log = read_one(folder.write("run", bytes));
      EXPECT_THAT(log[role::time], Pointwise(DoubleNear(1e-6), {0.0, 0.05, 0.1, 0.15})) << method;
      EXPECT_THAT(log[role::commanded_speed], ElementsAre(0, 0, 1, 1));
      EXPECT_THAT(log[role::speed], ElementsAre(testing::IsNan(), 0.5, testing::IsNan(), 1.5));
      EXPECT_FALSE(log.has(role::sideways_speed) || log.has(role::x) || log.has(role::yaw));
    }
  }
}

TEST(Bags, StampsOnAnotherClockGiveWayToArrivals) {
  const Folder folder;
  std::string records = two_topics();
  for (std::uint64_t n = 0; n < 3; ++n) {
    records += mcap::message(1, began + 10 * n * tenth, twist_message(1, 0)) +
               mcap::message(2, began + (10 * n + 1) * tenth, odometry_message(n * tenth, 1, 0));
  }
  const Log log = read_one(folder.write("run.mcap", whole(records)));
  EXPECT_NEAR(log[role::time].back(), 2.1, 1e-6);
  EXPECT_THAT(log.notes, Contains(HasSubstr("the stamps of /odom are on another clock")));
  EXPECT_THAT(log.notes, Contains(HasSubstr("no command comes for 1.0 s")));
}

TEST(Bags, ASplitBagIsOneLogByAnyOfItsNames) {
  const Folder folder;
  std::filesystem::create_directory(folder / "run");
  std::vector<std::filesystem::path> parts;
  for (const std::uint64_t n : {0U, 1U, 2U}) {
    parts.emplace_back(folder.write(fmt::format("run/run_{}.mcap", n),
                                    whole(two_topics() + rounds(2 * n, 2 * n + 2))));
  }
  EXPECT_EQ(read_one(folder / "run/").rows(), 12U);
  const auto index = folder.write("run/metadata.yaml",
                                  "rosbag2_bagfile_information:\n  relative_file_paths: "
                                  "[run_0.mcap, run/run_1.mcap, run_2.mcap]\n");
  EXPECT_EQ(files_of_log(index), parts);
  EXPECT_EQ(read_one(index).name, "run");
  EXPECT_EQ(read_one(index).rows(), 12U);
  EXPECT_EQ(read_logs(parts).at(0).rows(), 12U);
  EXPECT_THAT(read_one(parts[1]).notes, Contains(HasSubstr("one of 3 files")));
  std::filesystem::remove(parts[1]);
  EXPECT_THAT(read_one(index).notes, Contains(HasSubstr("run_1.mcap is missing")));
}

TEST(Bags, SeveralTopicsThatFitAreListedAndCanBeChosen) {
  const Folder folder;
  const auto with = [&](std::string_view first, std::string_view second) {
    return folder.write("run.mcap",
                        whole(mcap::topic(1, "/cmd_vel", twist) + mcap::topic(2, first, odometry) +
                              mcap::topic(3, second, odometry) + rounds(0, 2) +
                              mcap::message(3, began, odometry_message(began, 7, 8))));
  };
  EXPECT_THAT(read_one(with("/odom", "/filtered")).notes,
              Contains(HasSubstr("speed is from /odom; /filtered would also do")));
  const std::string path = with("/a/odom", "/b/odom");
  EXPECT_THAT(error_of([&] { read_one(path); }),
              HasSubstr("several topics fit speed: /a/odom, /b/odom"));
  EXPECT_THAT(samples(read_one(path, {"speed=/b/odom"}), role::yaw_rate), ElementsAre(8));
  EXPECT_THAT(error_of([&] { read_one(path, {"speed=/c/odom"}); }), HasSubstr("unknown topic"));
  EXPECT_THAT(error_of([&] { read_one(path, {"pitch=/a/odom"}); }), HasSubstr("has no pitch"));
  const Log swapped = read_one(path, {"speed=/cmd_vel"});
  EXPECT_THAT(samples(swapped, role::speed), ElementsAre(0, 1));
  EXPECT_THAT(swapped[role::commanded_speed], IsEmpty());
}

TEST(Bags, ARecordingCutAnywhereGivesItsFirstMessages) {
  const Folder folder;
  for (const char* method : {"", "zstd", "lz4"}) {
    const std::string start = mcap::start() + mcap::chunk(two_topics() + rounds(0, 2), method);
    const std::string bytes =
        start + mcap::chunk(rounds(2, 4), method) + mcap::chunk(rounds(4, 6), method);
    for (std::size_t size = start.size(); size <= bytes.size(); size += 37) {
      const Log log =
          read_one(folder.write(fmt::format("{}{}.mcap", method, size), bytes.substr(0, size)));
      EXPECT_THAT(log.notes, Contains(HasSubstr("is cut short")));
      EXPECT_GE(log.rows(), 4U);
      expect_first_rounds(log);
    }
    EXPECT_EQ(read_one(folder.write("zeros.mcap", bytes + std::string(5000, '\0'))).rows(), 12U);
  }
}

TEST(Bags, AChangedByteIsRefusedOrHarmless) {
  const Folder folder;
  std::mt19937 random(1);
  for (const char* method : {"", "zstd", "lz4"}) {
    const std::string good = whole(mcap::chunk(two_topics() + rounds(0, 4), method));
    for (int trial = 0; trial < 100; ++trial) {
      std::string bytes = good;
      char& changed = bytes[mcap::start().size() + random() % (good.size() - mcap::start().size())];
      changed = static_cast<char>(changed ^ (1 << (random() % 8)));
      try {
        const Log log = read_one(folder.write(fmt::format("{}{}.mcap", method, trial), bytes));
        EXPECT_EQ(log.rows(), 8U);
        expect_first_rounds(log);
      } catch (const InputError& error) {
        EXPECT_THAT(error.place(), HasSubstr(".mcap"));
      }
    }
  }
}

TEST(Bags, WhatCannotBeReadSaysWhy) {
  const Folder folder;
  const auto fault = [&](const std::string& bytes) {
    return error_of([&] { read_one(folder.write("run.mcap", bytes)); });
  };
  EXPECT_THAT(fault("#ROSBAG V2.0\n"), HasSubstr("is a ROS 1 bag"));
  EXPECT_THAT(fault("time,speed\n0,1\n1,2\n"), HasSubstr("neither an MCAP nor an SQLite file"));
  EXPECT_THAT(fault(whole(mcap::topic(1, "/camera", "sensor_msgs/msg/Image"))),
              HasSubstr("its topics include /camera"));
  EXPECT_THAT(fault(mcap::start()), HasSubstr("it is cut short"));
  EXPECT_THAT(fault(whole(two_topics() + mcap::message(2, began, twist_message(1, 2)))),
              HasSubstr("/odom: is damaged: a message is not a whole nav_msgs/msg/Odometry"));
  const std::string huge(2'000'000, '\0');
  EXPECT_THAT(fault(whole(two_topics() + mcap::message(1, began, huge))),
              HasSubstr("limit of 1 MB"));
  EXPECT_THAT(fault(whole(two_topics() + mcap::message(1, began, packed_bytes(huge, "zstd")))),
              HasSubstr("limit of 1 MB"));
  EXPECT_THAT(fault(whole(mcap::record(6, std::string(16, '\0') + little_endian(1ULL << 40U, 8) +
                                              std::string(16, '\0')))),
              HasSubstr("limit of 1024 MB"));
  std::filesystem::create_directory(folder / "empty");
  EXPECT_THAT(error_of([&] { read_one(folder / "empty"); }), HasSubstr("no .mcap or .db3 file"));
}

/// As the recorder keeps one, which it has not closed yet.
class OpenDatabase {
 public:
  OpenDatabase(const std::string& path, std::string_view journal_mode, std::uint64_t count) {
    sqlite3_open(path.c_str(), &database_);
    std::string script = fmt::format(
        "PRAGMA journal_mode = {}; PRAGMA synchronous = OFF; BEGIN;"
        "CREATE TABLE topics(id INTEGER PRIMARY KEY, name, type, serialization_format);"
        "CREATE TABLE messages(id INTEGER PRIMARY KEY, topic_id, timestamp, data);"
        "INSERT INTO topics VALUES(1, '/odom', '{}', 'cdr');",
        journal_mode, odometry);
    for (std::uint64_t n = 0; n < count; ++n) {
      script += fmt::format("INSERT INTO messages VALUES(NULL, 1, {}, x'", began + n * tenth);
      for (const char byte : odometry_message(began + n * tenth, static_cast<double>(n) + 0.5, 0))
        script += fmt::format("{:02x}", static_cast<unsigned char>(byte));
      script += "');";
    }
    EXPECT_EQ(sqlite3_exec(database_, (script + "COMMIT").c_str(), nullptr, nullptr, nullptr),
              SQLITE_OK);
  }
  ~OpenDatabase() { sqlite3_close(database_); }
  OpenDatabase(const OpenDatabase&) = delete;
  OpenDatabase& operator=(const OpenDatabase&) = delete;

 private:
  sqlite3* database_ = nullptr;
};

TEST(Bags, ADatabaseGivesWhatItHoldsWhenCutOrLeftOpen) {
  const Folder folder;
  const OpenDatabase killed(folder / "killed.db3", "WAL", 30);
  EXPECT_EQ(read_one(folder / "killed.db3").rows(), 30U);

  const OpenDatabase plain(folder / "a #1?.db3", "MEMORY", 100);
  EXPECT_THAT(read_one(folder / "a #1?.db3").notes, IsEmpty());
  const std::string bytes = bytes_of(folder / "a #1?.db3");
  for (std::size_t size = bytes.size() / 2; size < bytes.size(); size += 2048 + 512) {
    const Log log = read_one(folder.write(fmt::format("{}.db3", size), bytes.substr(0, size)));
    EXPECT_THAT(log.notes, Contains(HasSubstr("is cut short")));
    EXPECT_GT(log.rows(), 30U);
    expect_first_rounds(log);
  }
  std::string damaged = bytes;
  damaged.replace(bytes.size() / 8192 * 4096, 4096, 4096, 'x');
  EXPECT_THAT(error_of([&] { read_one(folder.write("bad.db3", damaged)); }),
              HasSubstr("is damaged"));
}

}  // namespace trundle::test::bag_reading
