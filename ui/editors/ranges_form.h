#pragma once

#include "ui/document/selection.h"
#include "ui/editors/form.h"

namespace trundle::ui {

/// How built robots may differ from the nominal one: ranges, and corners picked from them.
class RangesForm : public Form {
 public:
  RangesForm(StudyDocument& document, Selection& selection)
      : Form(document), selection_(&selection) {}

 private:
  QString shape() const override;
  void build() override;
  void build_corner(const StoredConfiguration& corner);
  void add_range(std::size_t index);
  void add_corner();

  Selection* selection_;
};

}  // namespace trundle::ui
