#include "ui/pages/firmware/wiring_form.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <QCheckBox>
#include <QComboBox>

#include "ui/editors/text_row.h"
#include "ui/widgets/text.h"

namespace trundle::ui {
namespace {

using Driver = MotorWiring::Driver;

KeyPath wired(std::string_view key) { return KeyPath{"firmware"} / key; }
KeyPath motor_path(std::size_t side) { return wired(side == 0 ? "left" : "right"); }

/// The keys of its pins, in the order of MotorWiring::Driver.
const std::vector<std::vector<std::string_view>> driver_keys{
    {}, {"pwm", "dir"}, {"pwm", "in1", "in2"}, {"in1", "in2"}, {"step", "dir"}};

Pin pin_under(const MotorWiring& motor, std::string_view key) {
  if (key == "pwm") return motor.pwm;
  if (key == "dir") return motor.direction;
  if (key == "step") return motor.step;
  return key == "in1" ? motor.in1 : motor.in2;
}

int place_of(ChipDirection direction) {
  return static_cast<int>(direction.axis) + (direction.sign > 0 ? 0 : 3);
}

}  // namespace

QString WiringForm::shape() const {
  QString shape;
  for (const std::string_view key : {"board", "imu", "left", "right", "battery"})
    shape += qt(toml_value_at(study().source.text, wired(key)).value_or("")) + '\n';
  for (const Pin pin : used_pins()) shape += qt(fmt::format("{}{}", pin.port, pin.bit));
  return shape;
}

void WiringForm::build() {
  pin_rows_.clear();
  build_board();
  if (wiring().board == nullptr) return;
  add_fold("IMU", true, [this] { build_imu(); });
  add_fold("Left motor", true, [this] { build_motor(0); });
  add_fold("Right motor", true, [this] { build_motor(1); });
  add_fold("Start-up and commands", false, [this] { build_start(); });
  add_fold("Battery, buttons and stubs", false, [this] { build_others(); });
  add_fold("Board and compiler", false, [this] {
    add_text("Clock", wired("clock"), quantity(wiring().board->clock / 1e6, unit::none) + " MHz");
    add_text("Serial port", wired("serial"),
             QString::number(wiring().board->chip->serial_ports_from),
             "The UART of the serial monitor, or usb");
    add_text("Libraries", wired("libraries"), R"(such as ["libraries"])",
             "Folders that a sketch's libraries are in, besides the usual one");
    add_text("Link-time optimisation", wired("lto"), "false",
             "true builds a sketch as the Arduino IDE does, which may fold variables away");
  });
}

void WiringForm::build_board() {
  QStringList names;
  for (const Board& board : boards()) names << qt(board.name);
  if (wiring().board == nullptr)
    add(make_label("Choose the board, and then say what is on its pins.", "muted"));
  add_list("Board", wired("board"), names,
           wiring().board ? static_cast<int>(wiring().board - boards().data()) : -1,
           [names](StudyEditor& editor, int chosen) {
             editor.set_text(wired("board"), names[chosen].toStdString());
           });
}

void WiringForm::build_imu() {
  const KeyPath path = wired("imu");
  const auto& imu = wiring().imu;
  add_list("Chip", path / "chip", {"None", "MPU-6050", "LSM6DS33"},
           imu ? static_cast<int>(imu->kind) + 1 : 0, [path](StudyEditor& editor, int chosen) {
             if (chosen == 0) return editor.remove(path);
             if (!editor.study().table<Wiring>().imu) editor.put(path, R"({ chip = "mpu6050" })");
             editor.remove(path / "dmp");
             editor.set_text(path / "chip", chosen == 1 ? "mpu6050" : "lsm6ds33");
           });
  if (!imu) return;
  const QStringList axes{"+x", "+y", "+z", "-x", "-y", "-z"};
  const std::array places{place_of(imu->forward), place_of(imu->up)};
  const std::array paths{path / "forward", path / "up"};
  for (std::size_t i = 0; i < paths.size(); ++i) {
    add_list(i == 0 ? "Forward axis" : "Upward axis", paths.at(i), axes, places.at(i),
             [=](StudyEditor& editor, int chosen) {
               editor.set_text(paths.at(i), axes[chosen].toStdString());
               if (chosen % 3 == places.at(1 - i) % 3)
                 editor.set_text(paths.at(1 - i), axes[places.at(i)].toStdString());
             });
  }
  add_text("Address", path / "address", "0x" + QString::number(imu->address, 16));
  add_pin("Interrupt", path / "interrupt", imu->interrupt, true);
  if (imu->kind == ImuWiring::Kind::mpu6050)
    add_tick("The firmware uses its DMP", path / "dmp", imu->uses_dmp);
}

void WiringForm::build_motor(std::size_t side) {
  const KeyPath path = motor_path(side);
  const MotorWiring& motor = wiring().motors.at(side);
  add_list("Driver", path,
           {"None", "PWM and direction", "PWM, IN1 and IN2", "Two PWM pins", "Step and direction"},
           static_cast<int>(motor.driver), [this, side](StudyEditor& editor, int chosen) {
             choose_driver(editor, side, static_cast<Driver>(chosen));
           });
  if (motor.driver == Driver::none) return;
  for (const std::string_view key : driver_keys.at(static_cast<std::size_t>(motor.driver)))
    add_pin(key == "dir"    ? "Direction"
            : key == "step" ? "Step"
                            : qt(key).toUpper(),
            path / key, pin_under(motor, key));
  if (motor.driver == Driver::stepper) add_text("Microsteps", path / "microsteps", "16");
  add_pin("On while high", path / "enable", motor.enable, true);
  add_pin("On while low", path / "disable", motor.disable, true);
  add_tick("The motor is reversed", path / "invert", motor.is_inverted);

  const int channels = static_cast<int>(motor.encoder.size());
  add_list("Encoder", path / "encoder", {"None", "One channel", "A and B", "A xor B, and B"},
           motor.is_encoder_xor ? 3 : channels,
           [this, path, pins = motor.encoder](StudyEditor& editor, int chosen) {
             std::vector<Pin> used = used_pins();
             std::vector<std::string> names(static_cast<std::size_t>(std::min(chosen, 2)));
             for (std::size_t i = 0; i < names.size(); ++i)
               names[i] = i < pins.size() ? toml_string(wiring().board->name_of(pins[i]))
                                          : take_free_pin(used);
             editor.put(path / "encoder", fmt::format("[{}]", fmt::join(names, ", ")));
             editor.remove(path / "encoder_xor");
             if (chosen == 3) editor.put(path / "encoder_xor", "true");
           });
  for (std::size_t i = 0; i < motor.encoder.size(); ++i)
    add_pin(i == 0 ? "Channel A" : "Channel B", path / "encoder" / std::to_string(i + 1),
            motor.encoder[i]);
  if (channels > 0)
    add_text("Edges in a turn", path / "counts", QString::number(motor.counts),
             "On all its channels, in one turn of the wheel");
  if (channels == 2)
    add_tick("The encoder is reversed", path / "encoder_invert", motor.is_encoder_inverted);
}

void WiringForm::build_start() {
  const KeyPath path = wired("start");
  const bool balances = study().model->balances();
  add_text("Loop period", wired("period"), "that of the control rate",
           "A loop that takes half as long again has overrun");
  if (balances) {
    add_text("Switched on lying at", path / "lie", "upright", "Such as 90 deg; it is then lifted");
    add_text("Held at", path / "hold", "1 deg");
  }
  add_text("Let go at", path / "release", balances ? "first-drive" : "1 s",
           "A time after power-on, or first-drive");
  add_text("Command text", wired("command"), R"(such as {speed:.2f} {turn_rate:.2f}\n)",
           "Sent to the serial port whenever the command changes. Braces hold arithmetic on speed, "
           "turn_rate, left and right");
  add_text("Command variables", wired("follow"), R"(such as { target = "speed * 100" })",
           "Variables that follow the command");
}

void WiringForm::build_others() {
  add_text("Battery divider", wired("battery"), R"(such as { pin = "A0", divider = 0.3 })");
  add_text("Buttons", wired("buttons"), R"(such as [{ name = "go", pin = "D12" }])");
  add_text("Stubs", wired("stubs"), R"(such as [{ pin = "D8", level = "high" }, { i2c = 0x3c }])",
           "Stand-ins for whatever else the firmware waits for");
}

void WiringForm::choose_driver(StudyEditor& editor, std::size_t side, Driver driver) const {
  const KeyPath path = motor_path(side);
  const MotorWiring& motor = wiring().motors.at(side);
  const auto& before = driver_keys.at(static_cast<std::size_t>(motor.driver));
  const auto& after = driver_keys.at(static_cast<std::size_t>(driver));
  if (!toml_value_at(study().source.text, path)) editor.put(path, "{ invert = false }");
  std::vector<Pin> used = used_pins();
  for (const std::string_view key : before) {
    if (std::ranges::count(after, key) == 0) editor.remove(path / key);
  }
  for (const std::string_view key : after) {
    if (std::ranges::count(before, key) == 0)
      editor.put(path / key, take_free_pin(used, key == "pwm" || driver == Driver::two_pwms));
  }
}

std::vector<Pin> WiringForm::used_pins() const {
  std::vector<Pin> used;
  for (const MotorWiring& motor : wiring().motors) {
    used.insert(used.end(), {motor.pwm, motor.direction, motor.in1, motor.in2, motor.step,
                             motor.enable.value_or(Pin{}), motor.disable.value_or(Pin{})});
    used.insert(used.end(), motor.encoder.begin(), motor.encoder.end());
  }
  if (wiring().imu) used.push_back(wiring().imu->interrupt.value_or(Pin{}));
  for (const ButtonWiring& each : wiring().buttons) used.push_back(each.pin);
  for (const Stubs::Level& each : wiring().stubs.levels) used.push_back(each.pin);
  return used;
}

std::string WiringForm::take_free_pin(std::vector<Pin>& used, bool needs_pwm) const {
  const Board& board = *wiring().board;
  const std::vector<Pin> all = board.pins();
  for (const auto& bus : {board.i2c_pins(), board.serial_pins(board.chip->serial_ports_from)})
    used.insert(used.end(), bus.begin(), bus.end());
  // Those with PWM are kept for it while others last.
  for (const bool has_pwm : {needs_pwm, !needs_pwm}) {
    for (const Pin pin : all) {
      if (board.has_pwm(pin) == has_pwm && std::ranges::count(used, pin) == 0)
        return toml_string(board.name_of(used.emplace_back(pin)));
    }
  }
  throw InputError("the board has no pin left");
}

void WiringForm::add_list(const QString& label, const KeyPath& path, const QStringList& items,
                          int chosen, std::function<void(StudyEditor&, int)> choose) {
  QComboBox* list = make_combo(dotted(path));
  list->addItems(items);
  list->setCurrentIndex(chosen);
  connect(list, &QComboBox::activated, this,
          [this, list, chosen, choose = std::move(choose)](int index) {
            if (!apply("Change the wiring", [&](StudyEditor& editor) { choose(editor, index); }))
              list->setCurrentIndex(chosen);
          });
  add(make_labelled_row(label, list));
}

void WiringForm::add_pin(const QString& label, const KeyPath& path, std::optional<Pin> pin,
                         bool is_optional) {
  const Board* board = wiring().board;
  const std::vector<Pin> pins = board->pins();
  QStringList names;
  for (const Pin each : pins) names << qt(board->name_of(each));
  if (is_optional) names << "None";
  if (pin && !is_optional) pin_rows_.emplace_back(*pin, path);
  const auto chosen = static_cast<int>(std::ranges::find(pins, pin.value_or(Pin{})) - pins.begin());
  add_list(label, path, names, chosen, [=, this](StudyEditor& editor, int index) {
    if (index == std::ssize(pins)) return editor.remove(path);
    const Pin wanted = pins[static_cast<std::size_t>(index)];
    for (const auto& [taken, other] : pin_rows_) {
      if (pin && taken == wanted) editor.set_text(other, board->name_of(*pin));
    }
    editor.set_text(path, board->name_of(wanted));
  });
}

void WiringForm::add_tick(const QString& label, const KeyPath& path, bool is_on) {
  auto* tick = new QCheckBox(label);
  tick->setObjectName(dotted(path));
  tick->setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Fixed);
  tick->setChecked(is_on);
  connect(tick, &QCheckBox::clicked, this, [this, path](bool is_ticked) {
    apply("Change the wiring",
          [&](StudyEditor& editor) { editor.put(path, is_ticked ? "true" : "false"); });
  });
  add(tick);
}

void WiringForm::add_text(const QString& label, const KeyPath& path, const QString& example,
                          const QString& tip) {
  // The field is too narrow for a long example.
  const QString in_full = example.startsWith("such as") ? '\n' + capitalised(example) : QString();
  add(make_text_row(document(), label, path, example, (tip + in_full).trimmed()));
}

}  // namespace trundle::ui
