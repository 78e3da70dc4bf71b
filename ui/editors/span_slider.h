#pragma once

#include <QWidget>

#include "ui/editors/slider_scale.h"

namespace trundle::ui {

/// A slider with a handle for each end of a range, and a mark at the nominal value.
class SpanSlider : public QWidget {
  Q_OBJECT
 public:
  explicit SpanSlider(const Parameter& parameter);
  void show_span(Span span, double nominal);

 signals:
  void pressed();
  void moved(trundle::Span span);

 protected:
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;

 private:
  double x_of(double value) const;

  Parameter parameter_;
  SliderScale scale_;
  Span span_;
  double nominal_ = 0;
  double Span::*held_ = nullptr;
};

}  // namespace trundle::ui
