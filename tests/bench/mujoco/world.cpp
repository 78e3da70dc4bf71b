#include "world.h"

#include <mujoco/mujoco.h>

struct MujocoWorld {
  mjModel* model;
  mjData* data;
};

const MujocoCalls trundle_mujoco_calls{
    .version = mj_versionString,
    .open = [](const char* file, char* error, int error_size) -> MujocoWorld* {
      mjModel* model = mj_loadXML(file, nullptr, error, error_size);
      return model != nullptr ? new MujocoWorld{model, mj_makeData(model)} : nullptr;
    },
    .close =
        [](MujocoWorld* world) {
          mj_deleteData(world->data);
          mj_deleteModel(world->model);
          delete world;
        },
    .reset = [](MujocoWorld* world) { mj_resetData(world->model, world->data); },
    .step =
        [](MujocoWorld* world, double left, double right) {
          world->data->qfrc_applied[6] = left;
          world->data->qfrc_applied[7] = right;
          mj_step(world->model, world->data);
        },
    .positions = [](const MujocoWorld* world) -> const double* { return world->data->qpos; },
    .velocities = [](const MujocoWorld* world) -> const double* { return world->data->qvel; }};
