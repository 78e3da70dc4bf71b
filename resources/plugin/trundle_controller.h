/* Trundle's controller interface, version 2. C99.
 *
 * A controller is a shared library. Each run loads it afresh in a process of its own, so it may
 * keep its state in static variables. Later versions only add fields at the ends of the structs.
 *
 * Everything is SI. x is forward, y left and z up; pitch is positive leaning forward. */
#ifndef TRUNDLE_CONTROLLER_H
#define TRUNDLE_CONTROLLER_H

/* NOLINTBEGIN(modernize-*): this is C */
#define TRUNDLE_CONTROLLER_VERSION 2

/* Ties names to your variables, which must be static or global. A name has letters, digits and _.
 * If the robot lacks an input or an output, Trundle refuses the code and lists those that it has. */
typedef struct trundle_port {
  /* A signal, such as "pitch" or "left_encoder_counts". Trundle sets it before each update. */
  void (*input)(const char* name, double* variable);
  /* A joint's effort, such as "left": N*m or N, a duty from -1 to 1, or rad/s, as its drive takes
   * it. Or a steering angle, such as "front_left_steering". Trundle reads it after each update. */
  void (*output)(const char* name, double* variable);
  /* A number that a study may set and an analysis may turn. Its present value is its default. Its
   * slider goes from `low` to `high`; give 0 for both to let Trundle choose. `help` may be null. */
  void (*parameter)(const char* name, double* variable, double low, double high, const char* help);
  /* A number to record in the trace, and to chart. Trundle reads it after each update. */
  void (*log)(const char* name, double* variable);
} trundle_port;

/* Version 1 has these fixed inputs and outputs in place of the port. */
typedef struct trundle_input {
  double time;              /* s since the start */
  double period;            /* s between calls, on paper */
  double command_speed;     /* m/s, already limited to the study's accelerations */
  double command_turn_rate; /* rad/s, likewise */

  /* As measured: filtered, noisy and late. */
  double speed;    /* m/s */
  double yaw_rate; /* rad/s */

  /* The most effort that a drive takes now: N*m, 1 if it takes a duty, or rad/s if a speed. */
  double limit;
  double was_clipped; /* 1 if a drive clipped the last request, else 0 */

  /* A balancer's; zero for any other robot. */
  double distance;            /* m */
  double heading;             /* rad, not wrapped */
  double pitch;               /* rad */
  double pitch_rate;          /* rad/s */
  double accelerometer_pitch; /* rad, before any filter */
  double trim;                /* rad; the pitch at which it balances on paper */
} trundle_input;

/* Effort for each wheel on a side, positive rolling forward: N*m, a duty from -1 to 1, or rad/s
 * for a drive that takes a speed. */
typedef struct trundle_output {
  double left;
  double right;
} trundle_output;
/* NOLINTEND(modernize-*) */

#ifdef __cplusplus
extern "C" {
#endif

/* Returns TRUNDLE_CONTROLLER_VERSION. */
int trundle_controller_version(void);
/* Called once, when the library is loaded, to name its variables. */
void trundle_controller_declare(const trundle_port* port);
/* Called once, before the first update, with the inputs and parameters set. A library that declares
 * may leave it out. */
void trundle_controller_reset(void);
/* Called once in each period. */
void trundle_controller_update(void);

/* Version 1: a library that does not declare has this, and reset, in place of update. */
void trundle_controller_step(const trundle_input* in, trundle_output* out);

#ifdef __cplusplus
}
#endif

#endif
