#include "ui/start/portrait.h"

#include <QPainter>

#include "ui/scene/canvas.h"
#include "ui/scene/shadow_painter.h"
#include "ui/widgets/theme/theme.h"

namespace trundle::ui {

Portrait::Portrait(const Study& study, const Engines& engines)
    : has_floor_(study.model->has_floor()) {
  Scenario level = study.scenario(study.opening_scenario);
  level.slope = {};
  Values row(study.model->channels.size());
  engines.choose(*study.model).start(study, level, study.nominal())->sample(row);
  if (has_floor_) row[channel::x] = row[channel::y] = row[channel::yaw] = 0;
  solids_ = study.model->looks->solids(with_settings(study.robot, level.robot), row);
  ball_ = bounding_ball(pieces_of(solids_));
}

Camera Portrait::paint(QPainter& painter, QSizeF size, double room) const {
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(Qt::NoPen);
  painter.setBrush(themed(0xeef2f7, 0x2d3540));
  painter.drawRoundedRect(QRectF({}, size), 5, 5);
  const Orbit orbit = has_floor_ ? Orbit{-52 * degree, 20 * degree, 3.5 * room}
                                 : Orbit{-76 * degree, 13 * degree, 3.5 * room};
  const Camera camera(ball_.centre, ball_.radius, orbit, size);
  painter.save();
  painter.setClipRect(QRectF({}, size), Qt::IntersectClip);
  const std::vector<Piece> pieces = pieces_of(solids_);
  if (has_floor_) paint_shadow(painter, camera, pieces, {}, {0, 0, 1});
  Canvas canvas(camera, density_of(painter));
  for (const Piece& piece : pieces) canvas.add(piece);
  canvas.paint(painter);
  painter.restore();
  return camera;
}

}  // namespace trundle::ui
