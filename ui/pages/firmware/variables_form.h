#pragma once

#include "core/run/firmware/image.h"
#include "ui/editors/form.h"

namespace trundle::ui {

/// Chooses the firmware's variables that become sliders, and those that are charted.
class VariablesForm : public Form {
 public:
  using Form::Form;

 private:
  QString shape() const override;
  void build() override;
  void build_chooser(const Image& image);
  void build_watch(std::size_t place);
  void add_slider(const std::string& name);
  void add_chart(const std::string& name);

  const Firmware& firmware() const { return study().table<Firmware>(); }
  /// Null until a firmware is loaded.
  const Image* image() const;
};

}  // namespace trundle::ui
