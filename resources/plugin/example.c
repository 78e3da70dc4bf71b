/* A small controller for the built-in balancer, to start your own from.
 *
 *   cc -std=c99 -shared -fPIC example.c -o example.so
 *   trundle-cli run balancer --plugin ./example.so */
#include "trundle_controller.h"

static double period, command_speed, command_turn_rate;
static double distance, speed, pitch, pitch_rate, heading, yaw_rate, trim;
static double left, right;
static double k_pitch = 4.5, k_rate = 0.55, k_speed = 1.6, k_distance = 1.8;
static double wanted_distance, wanted_heading; /* what the commands add up to */
static double balance;

int trundle_controller_version(void) { return TRUNDLE_CONTROLLER_VERSION; }

void trundle_controller_declare(const trundle_port *port) {
  port->input("period", &period);
  port->input("command_speed", &command_speed);
  port->input("command_turn_rate", &command_turn_rate);
  port->input("distance", &distance);
  port->input("speed", &speed);
  port->input("pitch", &pitch);
  port->input("pitch_rate", &pitch_rate);
  port->input("heading", &heading);
  port->input("yaw_rate", &yaw_rate);
  port->input("trim", &trim);
  port->output("left", &left);
  port->output("right", &right);
  port->parameter("k_pitch", &k_pitch, 1, 12, "Torque for each radian from trim");
  port->parameter("k_rate", &k_rate, 0.1, 1.5, "Torque for each rad/s of pitch rate");
  port->parameter("k_speed", &k_speed, 0, 5, "Torque for each m/s too fast");
  port->parameter("k_distance", &k_distance, 0, 5, "Torque for each metre ahead");
  port->log("balance_n_m", &balance);
}

void trundle_controller_update(void) {
  wanted_distance += command_speed * period;
  wanted_heading += command_turn_rate * period;

  balance = k_pitch * (pitch - trim) + k_rate * pitch_rate + k_speed * (speed - command_speed) +
            k_distance * (distance - wanted_distance);
  const double steer = 0.18 * (command_turn_rate - yaw_rate) + 0.65 * (wanted_heading - heading);
  left = balance - steer;
  right = balance + steer;
}
