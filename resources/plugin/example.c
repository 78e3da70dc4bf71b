/* A small controller for the built-in balancer, to start your own from.
 *
 *   cc -std=c99 -shared -fPIC example.c -o example.so
 *   trundle-cli run balancer --plugin ./example.so */
#include "trundle_controller.h"

static double distance; /* m, that the commands add up to */
static double heading;  /* rad, likewise */

int trundle_controller_version(void) { return TRUNDLE_CONTROLLER_VERSION; }

void trundle_controller_reset(void) { distance = heading = 0.0; }

void trundle_controller_step(const trundle_input *in, trundle_output *out) {
  distance += in->command_speed * in->period;
  heading += in->command_turn_rate * in->period;

  const double balance = 4.5 * (in->pitch - in->trim) + 0.55 * in->pitch_rate +
                         1.6 * (in->speed - in->command_speed) + 1.8 * (in->distance - distance);
  const double steer = 0.18 * (in->command_turn_rate - in->yaw_rate) + 0.65 * (heading - in->heading);
  out->left = balance - steer;
  out->right = balance + steer;
}
