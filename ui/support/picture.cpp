#include "ui/support/picture.h"

#include <QBuffer>
#include <QGuiApplication>
#include <QImage>
#include <QPainter>
#include <QScreen>
#include <QSvgGenerator>

#include "core/io/files.h"

namespace trundle::ui {
namespace {

void draw_on(QPaintDevice& device, const Picture& picture) {
  QPainter painter(&device);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setFont(QGuiApplication::font());
  painter.fillRect(QRect({}, picture.size), Qt::white);
  picture.draw(painter, picture.size);
}

}  // namespace

void save_picture(const Picture& picture, const QString& path) {
  QBuffer bytes;
  bytes.open(QIODevice::WriteOnly);
  if (path.endsWith(".svg", Qt::CaseInsensitive)) {
    QSvgGenerator svg;
    svg.setOutputDevice(&bytes);
    svg.setSize(picture.size);
    svg.setViewBox(QRect({}, picture.size));
    svg.setResolution(qRound(QGuiApplication::primaryScreen()->logicalDotsPerInch()));
    svg.setTitle(picture.title.toHtmlEscaped());
    draw_on(svg, picture);
  } else {
    constexpr int sharpness = 2;
    QImage image(picture.size * sharpness, QImage::Format_RGB32);
    image.setDevicePixelRatio(sharpness);
    draw_on(image, picture);
    image.save(&bytes, "PNG");
  }
  write_file(path_from(path.toStdString()), bytes.data().toStdString());
}

}  // namespace trundle::ui
