#include "ui/pages/fit/log_form.h"

#include <fcntl.h>
#include <unistd.h>

#include <QCheckBox>
#include <QPushButton>

#include "core/analysis/fit/fit_analysis.h"
#include "tests/support/bag_writer.h"
#include "tests/ui/support/dialog_answer.h"
#include "tests/ui/support/window_test.h"
#include "ui/pages/fit/serial_port.h"

namespace trundle::ui {
namespace {

/// A pseudo-terminal, whose far end is a serial port.
class PretendBoard {
 public:
  PretendBoard() {
    if (grantpt(board_) != 0 || unlockpt(board_) != 0)
      throw std::runtime_error("no pseudo-terminal");
    port = ptsname(board_);
  }
  ~PretendBoard() { unplug(); }
  PretendBoard(const PretendBoard&) = delete;
  PretendBoard& operator=(const PretendBoard&) = delete;

  void print(std::string_view text) const {
    ASSERT_EQ(::write(board_, text.data(), text.size()), std::ssize(text));
  }
  void unplug() {
    if (board_ >= 0) close(std::exchange(board_, -1));
  }

  QString port;

 private:
  int board_ = posix_openpt(O_RDWR | O_NOCTTY);
};

class BringingLogs : public WindowTest {
 protected:
  void SetUp() override {
    WindowTest::SetUp();
    launch(write("cart.toml", small_cart));
    auto* refusal = new Notice("error", "option-refusal");
    QWidget* pane = make_column({refusal, new LogForm(workspace(), *refusal)});
    pane->setParent(window.get());
    pane->resize(400, 700);
    pane->show();
  }

  void choose_log(const QString& name, const std::string& bytes) const {
    const DialogAnswer answer(write(name, bytes));
    click("choose-logs");
  }

  /// As the fit would read it.
  Log log_in_form() const {
    const Arguments given = find<LogForm>()->arguments();
    return read_logs(paths_given(given, option::logs), given.list(option::log_column)).at(0);
  }

  void record_from(const QString& port) const {
    click("record-log");
    find<QComboBox>("serial-port")->setCurrentText(port);
    click("toggle-recording");
  }

  void wait_for_status(const std::string& words) const {
    wait_until([&] { return text_of("recording-status").find(words) != std::string::npos; });
  }
};

TEST_F(BringingLogs, ABagOffersItsTopics) {
  namespace mcap = test::mcap;
  std::string bytes = mcap::start() + mcap::topic(1, "/cmd_vel", "geometry_msgs/msg/Twist") +
                      mcap::topic(2, "/a/odom", "nav_msgs/msg/Odometry") +
                      mcap::topic(3, "/b/odom", "nav_msgs/msg/Odometry");
  for (const std::uint64_t time : {100'000'000U, 200'000'000U}) {
    bytes += mcap::message(1, time, test::twist_message(1, 0)) +
             mcap::message(2, time, test::odometry_message(time, 2, 0)) +
             mcap::message(3, time, test::odometry_message(time, 3, 0));
  }
  choose_log("run.mcap", bytes + mcap::end());
  EXPECT_EQ(find<QComboBox>("topic.Commands")->currentText(), "/cmd_vel");
  EXPECT_EQ(log_in_form()[role::speed].at(0), 2);
  choose("topic.Speed", "/b/odom");
  EXPECT_EQ(log_in_form()[role::speed].at(0), 3);
  choose("topic.Commands", "not used");
  EXPECT_FALSE(log_in_form().has(role::commanded_speed));

  choose_log("bad.mcap", "not a bag at all");
  EXPECT_THAT(text_of("option-refusal"), HasSubstr("is not a ROS 2 bag"));
}

TEST_F(BringingLogs, ATableWithNoClockTakesTheTimeBetweenItsRows) {
  choose_log("bare.csv", "1,2\n3,4\n");
  choose("role.2", "speed");
  type_into(find("row-spacing"), "20");
  EXPECT_THAT(log_in_form()[role::time], testing::ElementsAre(0, 0.02));
}

TEST_F(BringingLogs, ARecordingIsDrawnOverTheEnvelopeAndBecomesTheLog) {
  if (!has_serial_ports()) GTEST_SKIP() << "Trundle was built without Qt Serial Port";
  PretendBoard board;
  record_from(board.port);
  board.print(
      "ed:99\r\ntime:1000,cmd_v:0,speed:0\r\ntime:1500,cmd_v:0.6,speed:0\r\ntime:1600,cmd_v:0.6,"
      "spe");
  wait_for_status("2 rows");
  board.print("ed:0.25\r\n");
  wait_for_status("3 rows");
  wait_until([&] { return !plot("recording-1").regions.empty(); });
  // The scenario's first command is at 0 s, and the robot's came 0.1 s before this.
  const PlotPoints points = plot("recording-1").points();
  EXPECT_TRUE(std::ranges::any_of(
      points, [](PlotPoint each) { return std::abs(each.x - 0.1) < 1e-6 && each.y == 0.25; }));

  board.unplug();
  wait_until([&] { return find<QPushButton>("toggle-recording")->text() == "Record"; });
  EXPECT_THAT(text_of("recording-problem"), HasSubstr("unplugged"));
  {
    const DialogAnswer answer(path("drive.csv"));
    click("save-recording");
  }
  EXPECT_EQ(find<QComboBox>("role.cmd_v")->currentText(), "commanded_speed");
  EXPECT_THAT(log_in_form()[role::speed], testing::ElementsAre(0, 0, 0.25));
  EXPECT_NEAR(log_in_form()[role::time].back(), 0.6, 1e-9);
}

TEST_F(BringingLogs, AMissingPortAndAWrongBaudRateAreExplained) {
  if (!has_serial_ports()) GTEST_SKIP() << "Trundle was built without Qt Serial Port";
  record_from(path("no-such-port"));
  EXPECT_THAT(text_of("recording-problem"), HasSubstr("there is no such port"));
  const PretendBoard board;
  record_from(board.port);
  board.print("\xf8\x80\n\xe6\x98\x1e\n");
  wait_for_status("baud rate");
  EXPECT_FALSE(find("save-recording")->isEnabled());
}

}  // namespace
}  // namespace trundle::ui
