#pragma once

#include <QColor>
#include <QFont>
#include <QIcon>
#include <QPen>

namespace trundle::ui {

/// The style sheet names these as @ink, @muted and so on.
namespace colour {
inline constexpr QColor ink{0x1f, 0x29, 0x37};
inline constexpr QColor muted{0x5f, 0x6b, 0x7a};
inline constexpr QColor rule{0xd8, 0xdd, 0xe4};
inline constexpr QColor grid{0xea, 0xed, 0xf1};
inline constexpr QColor chrome{0xf4, 0xf6, 0xf8};
inline constexpr QColor accent{0x16, 0x68, 0xb3};
inline constexpr QColor track{0x7f, 0xb0, 0xdc};
inline constexpr QColor tint{0xe1, 0xed, 0xf8};
inline constexpr QColor failure{0xb2, 0x3c, 0x06};
inline constexpr QColor band{0x56, 0xa0, 0xdc, 0x48};
}  // namespace colour

inline constexpr std::size_t line_colours = 7;

/// Pens for a plot's lines, in colours that stay apart with any kind of colour vision.
QPen line_pen(std::size_t index);
/// From dark at 0 to light at 1, for lines that differ by an amount.
QColor ramp_colour(double share);
QPen reference_pen();
QPen previous_pen();
QPen gate_pen();
QPen breach_pen();
QPen failure_pen();

QFont small_font();
QFont bold_font();
QIcon icon(const QString& name);

/// Sets the application's style, palette and icon.
void apply_theme();

}  // namespace trundle::ui
