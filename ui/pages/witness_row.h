#pragma once

#include <QWidget>

#include "core/analysis/search/search.h"

namespace trundle::ui {

/// "mass 2.3 kg, sensor_delay 4 ms": the values in which a robot differs from nominal.
QString differences_text(const Study& study, const Configuration& robot);
/// The robot, its scenario and how it fared, as a plot's tool tip.
QString witness_tip(const Study& study, const Witness& witness);
/// `name` and how that run fared, followed by `buttons`.
QWidget* make_witness_row(const QString& name, const Study& study, const Witness& witness,
                          std::initializer_list<QWidget*> buttons);

}  // namespace trundle::ui
