#pragma once

// All that the benchmarks ask of MuJoCo. It is plain C, so that a second release of MuJoCo can
// stand behind it in a module with its own C++ library.
extern "C" {

struct MujocoWorld;

struct MujocoCalls {
  const char* (*version)();
  /// Returns null, and fills `error`, if the file is no model.
  MujocoWorld* (*open)(const char* file, char* error, int error_size);
  void (*close)(MujocoWorld* world);
  void (*reset)(MujocoWorld* world);
  /// With torques on the two joints that follow the free one, N·m.
  void (*step)(MujocoWorld* world, double left, double right);
  const double* (*positions)(const MujocoWorld* world);
  const double* (*velocities)(const MujocoWorld* world);
};

extern const MujocoCalls trundle_mujoco_calls;
}
