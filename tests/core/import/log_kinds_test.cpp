#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cmath>
#include <numbers>

#include "core/import/logs/log.h"
#include "core/import/logs/prints.h"
#include "tests/support/bag_writer.h"
#include "tests/support/support.h"

namespace trundle::test::log_kinds {

using testing::Contains;
using testing::DoubleNear;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsNan;
using testing::Pointwise;
using Files = std::vector<std::pair<std::string, std::string>>;

std::vector<Log> logs_of(const Files& files, const Words& choices = {}) {
  const Folder folder;
  std::vector<std::filesystem::path> paths;
  for (const auto& [name, bytes] : files) paths.emplace_back(folder.write(name, bytes));
  return read_logs(paths, choices);
}

Log log_of(const std::string& bytes, const Words& choices = {}) {
  return logs_of({{"log.txt", bytes}}, choices).at(0);
}

auto near(const std::vector<double>& values) { return Pointwise(DoubleNear(1e-6), values); }

TEST(SerialPrints, ReadAlikeHoweverTheyArePrinted) {
  for (const char* text : {
           "IMU ready\r\ntime:0,speed:0.5\r\ntime:20,speed:1.25\r\ntime:50,speed:-2\r\n",
           "Kp: 3\nmillis = 1000\tmode = run\tvel = 500 mm/s\nmillis = 1020\tmode = run\tvel = "
           "1250 mm/s\n"
           "millis = 1050\tmode = stop\tvel = -2000 mm/s\n",
           "t:0 v:0.5 x:nan\nt:0.02 v:1.25 x:ovf\nt:0.05 v:-2 x:inf\n",
           ">time:0\n>speed:0.5\n>time:20\n>speed:1.25\n>time:50\n>speed:-2\n",
           "23:59:59.980 -> speed:0.5\n00:00:00.000 -> speed:1.25\n00:00:00.030 -> speed:-2\n",
           "10:00:00.000 -> time:0,speed:0.5\n10:00:00.000 -> time:20,speed:1.25\n"
           "10:00:00.090 -> time:50,speed:-2\n",
           "10:00:00.000 -> time,speed\n10:00:00.000 -> 0,0.5\n10:00:00.000 -> 20,1.25\n"
           "10:00:00.090 -> 50,-2\n",
           "{\"t\":0,\"v\":0.5}\n{\"t\":20,\"v\":1.25}\n{\"t\":50,\"v\":-2}\n",
           "Rate: 50\ntime,speed,note\n0,0.5,mode:1\n20,1.25,mode:1\n50,-2,mode:2\n",
       }) {
    SCOPED_TRACE(text);
    const Log log = log_of(text);
    EXPECT_THAT(log[role::time], near({0, 0.02, 0.05}));
    EXPECT_THAT(log[role::speed], near({0.5, 1.25, -2}));
  }
}

TEST(SerialPrints, ARecordingReadsBackAsItWasPrinted) {
  PrintTable table;
  table.add_line("pitch: 90 deg, speed:1.234", 7);
  table.add_line("pitch: -45 deg", 7.25);
  const Log log = log_of(table.as_csv());
  EXPECT_THAT(log[role::time], near({0, 0.25}));
  EXPECT_THAT(log[role::pitch], near({std::numbers::pi / 2, -std::numbers::pi / 4}));
  EXPECT_THAT(log[role::speed], ElementsAre(1.234, IsNan()));
}

TEST(Logs, RowsCanStandForAClock) {
  EXPECT_THAT(log_of("5,1\n6,2\n7,3\n", {"time=row:10ms", "speed=2"})[role::time],
              near({0, 0.01, 0.02}));
  EXPECT_THAT(error_of([] { log_of("speed:1\nspeed:2\n"); }), HasSubstr("time=row:10ms"));
  EXPECT_THAT(error_of([] { log_of("speed:1\nspeed:2\n", {"time=row"}); }),
              HasSubstr("how far apart"));
}

TEST(Logs, AClocksZoneIsNotItsUnit) {
  EXPECT_THAT(log_of("Time (CEST),v\n10:00:00,1\n10:00:02,2\n")[role::time], near({0, 2}));
  EXPECT_THAT(log_of("Time (UTC),v\n1700000000000,1\n1700000000020,2\n")[role::time],
              near({0, 0.02}));
}

TEST(Logs, ADutyIsAShareOfItsFullScale) {
  const Log step = log_of("time_ms,pwm,rpm\n20,255,30\n40,-51,60\n");
  EXPECT_THAT(step[role::duty], near({1, -0.2}));
  EXPECT_THAT(step[role::wheel_speed], near({std::numbers::pi, 2 * std::numbers::pi}));
  EXPECT_THAT(step.notes, Contains(HasSubstr("out of 255")));
  const std::string gentle = "t,pwm,v\n0,51,0\n0.1,0,1\n";
  EXPECT_THAT(log_of(gentle)[role::duty], near({0.51, 0}));
  EXPECT_THAT(log_of(gentle, {"duty=pwm:1/255"})[role::duty], near({0.2, 0}));
  EXPECT_THAT(logs_of({{"a.csv", gentle}, {"b.csv", "t,pwm,v\n0,200,0\n0.1,0,1\n"}})[0][role::duty],
              near({0.2, 0}));
  EXPECT_THAT(log_of("t,duty (%)\n0,0.5\n0.1,1\n")[role::duty], near({0.005, 0.01}));
}

TEST(JoinedLogs, PartsOfARecordingBecomeOneLogAndOtherRunsStayApart) {
  const Files::value_type asked{"cmd.csv", "time,cmd_v\n1700000000.0,1\n1700000000.1,2\n"};
  const Files::value_type moved{"odom.csv",
                                "stamp,pace\n1700000000.05,3\n1700000000.1,4\n1700000000.15,5\n"};
  const auto logs = logs_of({asked, moved}, {"speed=pace"});
  ASSERT_EQ(logs.size(), 1U);
  EXPECT_THAT(logs[0][role::time], near({0, 0.05, 0.1, 0.15}));
  EXPECT_THAT(logs[0][role::commanded_speed], ElementsAre(1, 1, 2, 2));
  EXPECT_THAT(logs[0][role::speed], ElementsAre(IsNan(), 3, 4, 5));

  EXPECT_THAT(error_of([&] {
                logs_of({asked, {"odom.csv", "t,v\n0,1\n0.1,2\n"}});
              }),
              HasSubstr("must be on one clock"));
  EXPECT_THAT(error_of([&] {
                logs_of({asked, moved}, {"speed=pase"});
              }),
              HasSubstr("unknown column"));
  EXPECT_EQ(
      logs_of({{"a.csv", "t,cmd_v,v\n0,1,0\n0.1,1,1\n"}, {"b.csv", "t,cmd_w,w\n0,1,0\n0.1,1,1\n"}})
          .size(),
      2U);
  EXPECT_EQ(logs_of({{"a.csv", "t,pitch\n0,1\n0.1,1\n"}, {"b.csv", "t,pitch,v\n0,1,0\n0.1,1,1\n"}})
                .size(),
            2U);
}

TEST(RosTables, PlotJugglersHeadingsSayWhatTheyHold) {
  const Log log = log_of(
      "__time,/cmd_vel/angular/z,/cmd_vel/linear/x,/goal_pose/pose/position/x,/odom/twist/twist/"
      "linear/x\n"
      "1700000000.000,0.2,0.1,9,\n1700000000.015,,,,0.3\n");
  EXPECT_THAT(log[role::commanded_speed], ElementsAre(0.1, 0.1));
  EXPECT_THAT(log[role::commanded_yaw_rate], ElementsAre(0.2, 0.2));
  EXPECT_THAT(log[role::speed], ElementsAre(IsNan(), 0.3));
  EXPECT_FALSE(log.has(role::x));
}

TEST(RosTables, EchoesAreKnownByTheirFieldsAndJoined) {
  std::string covariances;
  for (int i = 0; i < 36; ++i) covariances += ",0.0";
  const auto odometry = [&](int nanoseconds, double speed) {
    return fmt::format(
        "12,{1},odom,base_link,1.0,2.0,0.0,0.0,0.0,0.0,1.0{0},{2},0.0,0.0,0.0,0.0,0.5{0}\n",
        covariances, nanoseconds, speed);
  };
  const auto logs = logs_of(
      {{"cmd_vel.csv", "12,0,,0.1,0.0,0.0,0.0,0.0,0.2\n12,200000000,,0.3,0.0,0.0,0.0,0.0,0.4\n"},
       {"odom.csv", "WARNING: topic [/odom] is late\n" + odometry(100'000'000, 0.6) +
                        odometry(200'000'000, 0.7) + "12,300000000,odom,base_link,1.0,2"},
       {"joints.csv",
        "12,100000000,,left_wheel,right_wheel,1.0,2.0,3.0,4.0,\n12,200000000,,left_wheel,right_"
        "wheel,5.0,6.0,7.0,8.0,\n"}});
  ASSERT_EQ(logs.size(), 1U);
  EXPECT_THAT(logs[0][role::time], near({0, 0.1, 0.2}));
  EXPECT_THAT(logs[0][role::commanded_yaw_rate], ElementsAre(0.2, 0.2, 0.4));
  EXPECT_THAT(logs[0][role::speed], ElementsAre(IsNan(), 0.6, 0.7));
  EXPECT_THAT(logs[0][role::right_wheel_speed], ElementsAre(IsNan(), 4, 8));
}

TEST(SysIdLogs, EveryFormOfThemObeysTheDrivesEquation) {
  for (const char* name : {"sysid-export.csv", "sysid.wpilog", "sysid-rotations.json"}) {
    const auto logs = read_logs(std::array{source_path("tests/samples/logs") / name});
    ASSERT_GE(logs.size(), 4U) << name;
    for (const Log& log : logs) {
      const std::vector<double>& speed = log[role::speed];
      const std::size_t row =
          log.name.starts_with("fast") || log.name.starts_with("dyn") ? 10 : 150;
      const double acceleration = (speed.at(row + 1) - speed[row - 1]) /
                                  (log[role::time][row + 1] - log[role::time][row - 1]);
      // They were made with Ks 0.5, Kv 2 and Ka 0.4.
      EXPECT_NEAR(log[role::voltage][row],
                  std::copysign(0.5, speed[row]) + 2 * speed[row] + 0.4 * acceleration, 0.03)
          << name << ' ' << log.name;
      EXPECT_EQ(log.turn_unit, std::string_view(name).ends_with("json") ? "rotation" : "");
    }
  }
}

/// With fields of 1, 2 and 4 bytes.
std::string wpilog_record(std::uint64_t id, std::uint64_t microseconds,
                          const std::string& payload) {
  return '\x34' + little_endian(id, 1) + little_endian(payload.size(), 2) +
         little_endian(microseconds, 4) + payload;
}

std::string wpilog_entry(std::uint64_t id, std::string_view name, std::string_view type,
                         std::string_view metadata = "") {
  return wpilog_record(0, 0,
                       '\0' + little_endian(id, 4) + counted_text(name) + counted_text(type) +
                           counted_text(metadata));
}

std::string wpilog_start() { return "WPILOG" + little_endian(0x100, 2) + counted_text(""); }

TEST(Wpilogs, GiveChassisSpeedsAndChosenEntriesEvenIfCutShort) {
  std::string bytes = wpilog_start() +
                      wpilog_entry(1, "NT:/Drive/Setpoint", "struct:ChassisSpeeds") +
                      wpilog_entry(2, "NT:/Drive/Measured", "struct:ChassisSpeeds") +
                      wpilog_entry(3, "NT:/Arm/Angle", "double");
  for (std::uint64_t n = 0; n < 2; ++n) {
    for (const std::uint64_t id : {1U, 2U})
      bytes += wpilog_record(id, 20'000 * n,
                             double_bytes(static_cast<double>(id + n)) + std::string(16, '\0'));
    bytes += wpilog_record(3, 20'000 * n, double_bytes(180));
  }
  const Log log = log_of(bytes);
  EXPECT_THAT(log[role::time], near({0, 0.02}));
  EXPECT_THAT(log[role::commanded_speed], ElementsAre(1, 2));
  EXPECT_THAT(log[role::speed], ElementsAre(2, 3));
  EXPECT_FALSE(log.has(role::pitch));
  const Log cut = log_of(bytes.substr(0, bytes.size() - 3), {"pitch=NT:/Arm/Angle:deg"});
  EXPECT_THAT(cut[role::pitch], ElementsAre(DoubleNear(std::numbers::pi, 1e-9), IsNan()));
  EXPECT_THAT(cut.notes, Contains(HasSubstr("is cut short")));
  EXPECT_THAT(error_of([&] { log_of(bytes + wpilog_record(3, 0, "abc")); }),
              HasSubstr("is damaged"));
}

TEST(Wpilogs, TheDrivesRoutineIsTakenInItsOwnUnits) {
  const auto with = [](std::string_view second) {
    std::string bytes = wpilog_start();
    for (const auto& [id, routine] :
         {std::pair<std::uint64_t, std::string_view>{1, "shooter"}, {4, second}}) {
      bytes += wpilog_entry(id, fmt::format("sysid-test-state-{}", routine), "string") +
               wpilog_entry(id + 1, fmt::format("voltage-left-{}", routine), "double", "Volt") +
               wpilog_entry(id + 2, fmt::format("velocity-left-{}", routine), "double",
                            "Foot per Second");
      for (std::uint64_t time = 1'000'000 * id; time < 1'000'000 * id + 80'000; time += 20'000) {
        bytes += wpilog_record(id, time, time % 1'000'000 == 0 ? "none" : "dynamic-reverse") +
                 wpilog_record(id + 1, time + 1, double_bytes(static_cast<double>(id))) +
                 wpilog_record(id + 2, time + 2, double_bytes(-10));
      }
    }
    return bytes;
  };
  EXPECT_THAT(log_of(with("Drivetrain"))[role::voltage], ElementsAre(-4, -4, -4));
  EXPECT_THAT(log_of(with("Drivetrain"))[role::speed], near({-3.048, -3.048, -3.048}));
  EXPECT_THAT(error_of([&] { log_of(with("arm")); }),
              HasSubstr("velocity-left-arm, velocity-left-shooter"));
  EXPECT_THAT(log_of(with("arm"), {"speed=velocity-left-shooter"})[role::voltage],
              ElementsAre(-1, -1, -1));
}

}  // namespace trundle::test::log_kinds
