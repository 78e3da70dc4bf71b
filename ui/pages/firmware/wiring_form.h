#pragma once

#include "core/study/firmware/wiring.h"
#include "ui/editors/form.h"

namespace trundle::ui {

/// Edits a study's wiring, and what the hand does at start-up.
class WiringForm : public Form {
 public:
  using Form::Form;

 private:
  QString shape() const override;
  void build() override;
  void build_board();
  void build_imu();
  void build_motor(std::size_t side);
  void build_others();
  void build_start();

  void add_list(const QString& label, const KeyPath& path, const QStringList& items, int chosen,
                std::function<void(StudyEditor&, int)> choose);
  /// Choosing a pin that is in use swaps the two.
  void add_pin(const QString& label, const KeyPath& path, std::optional<Pin> pin,
               bool is_optional = false);
  void add_tick(const QString& label, const KeyPath& path, bool is_on);
  void add_text(const QString& label, const KeyPath& path, const QString& example,
                const QString& tip = {});
  void choose_driver(StudyEditor& editor, std::size_t side, MotorWiring::Driver driver) const;
  /// TOML for a pin that nothing uses yet, which then counts as used.
  std::string take_free_pin(std::vector<Pin>& used, bool needs_pwm = false) const;

  const Wiring& wiring() const { return study().table<Wiring>(); }
  std::vector<Pin> used_pins() const;

  std::vector<std::pair<Pin, KeyPath>> pin_rows_;
};

}  // namespace trundle::ui
