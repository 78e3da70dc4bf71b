#include "physics/bullet/tyre_solver.h"

#include <algorithm>
#include <numeric>

namespace trundle::bullet {
namespace {

constexpr int rows_per_contact = 4;  // pressing, spinning, along and across

double product(std::span<const btScalar> row, const btScalar* other) {
  return std::inner_product(row.begin(), row.end(), other, 0.0);
}

}  // namespace

void TyreSolver::solve(std::span<TyreContact> contacts, Constraints constraints,
                       const btContactSolverInfo& settings) {
  clear_rows(contacts.size());
  for (const TyreContact& contact : contacts) add_rows(contact, settings);
  for (const auto& constraint : constraints)
    constraint->createConstraintRows(m_multiBodyNonContactConstraints, m_data, settings);
  for (int i = 0; i < m_multiBodyNonContactConstraints.size(); ++i)
    add_rotors(m_multiBodyNonContactConstraints[i]);

  for (int iteration = 0; iteration < settings.m_numIterations; ++iteration) {
    if (solveSingleIteration(iteration, nullptr, 0, nullptr, 0, nullptr, 0, settings, nullptr) == 0)
      break;
  }
  body_->processDeltaVeeMultiDof2();

  int index = 0;
  for (TyreContact& contact : contacts) {
    const double along = m_multiBodyFrictionContactConstraints[2 * index].m_appliedImpulse;
    const double across = m_multiBodyFrictionContactConstraints[2 * index + 1].m_appliedImpulse;
    contact.impulse = m_multiBodyNormalContactConstraints[index++].m_appliedImpulse;
    contact.friction_impulse = btVector3(along, across, 0).length();
  }
}

void TyreSolver::clear_rows(std::size_t contacts) {
  for (btMultiBodyConstraintArray* rows :
       {&m_multiBodyNonContactConstraints, &m_multiBodyNormalContactConstraints,
        &m_multiBodyFrictionContactConstraints, &m_multiBodySpinningFrictionContactConstraints})
    rows->resizeNoInitialize(0);
  const auto size = static_cast<int>(mobility_->size());
  const int entries = static_cast<int>(contacts) * rows_per_contact * size;
  m_data.m_jacobians.resizeNoInitialize(entries);
  m_data.m_deltaVelocitiesUnitImpulse.resizeNoInitialize(entries);
  next_entry_ = 0;
  m_data.m_deltaVelocities.resizeNoInitialize(0);
  m_data.m_deltaVelocities.resize(size, 0);
  body_->setCompanionId(0);  // where its changes of velocity begin
  m_data.m_solverBodyPool = &m_tmpSolverBodyPool;
  m_data.m_fixedBodyId = -1;
}

void TyreSolver::add_rows(const TyreContact& contact, const btContactSolverInfo& settings) {
  const double time_step = settings.m_timeStep;
  double recovery = settings.m_erp2;  // the share of an overlap that one step undoes
  double softness = 0;
  if (contact.stiffness > 0) {
    const double firmness = std::max(time_step * contact.stiffness + contact.damping, SIMD_EPSILON);
    recovery = time_step * contact.stiffness / firmness;
    softness = 1 / (firmness * time_step);
  }
  Row& pressing = add_row(m_multiBodyNormalContactConstraints,
                          {.link = contact.from_sprocket ? -1 : contact.link,
                           .point = contact.point,
                           .force = contact.normal,
                           .speed = -contact.gap * (contact.gap > 0 ? 1 : recovery) / time_step,
                           .softness = softness},
                          0);
  pressing.m_upperLimit = BT_LARGE_FLOAT;
  if (contact.scrub > 0) {
    add_row(m_multiBodySpinningFrictionContactConstraints,
            {.link = contact.link, .point = contact.point, .torque = contact.normal},
            contact.scrub);
  }
  add_friction_rows(contact);
}

void TyreSolver::add_friction_rows(const TyreContact& contact) {
  const btVector3& normal = contact.normal;
  btVector3 along = contact.axle.cross(normal);
  btVector3 across;
  if (along.length2() < 1e-6) btPlaneSpace1(normal, along, across);  // the tyre's face is touched
  across = normal.cross(along.normalize());
  if (contact.roller) {
    along = along.rotate(normal, *contact.roller);
    across = normal.cross(along);
  }
  const btVector3 driven = contact.point - contact.from_sprocket.value_or(btVector3(0, 0, 0));
  btMultiBodyConstraintArray& rows = m_multiBodyFrictionContactConstraints;
  const double along_mass =
      add_row(rows, {contact.link, driven, along}, contact.friction).m_jacDiagABInv;
  Row& side = add_row(rows, {contact.link, contact.point, across}, contact.friction);
  if (const double most = contact.roller ? 0 : std::max(contact.sideways_mass, along_mass);
      most < side.m_jacDiagABInv) {
    side.m_rhs *= most / side.m_jacDiagABInv;
    side.m_jacDiagABInv = most;
  }
  if (contact.sideways_give == 0) return;
  const double firmness = 1 / (1 + side.m_jacDiagABInv * contact.sideways_give);
  side.m_rhs *= firmness;
  side.m_jacDiagABInv *= firmness;
  side.m_cfm = 1 - firmness;
}

TyreSolver::Row& TyreSolver::add_row(btMultiBodyConstraintArray& rows, const Direction& direction,
                                     double friction) {
  const std::size_t size = mobility_->size();
  const std::span jacobian(&m_data.m_jacobians[next_entry_], size);
  const std::span response(&m_data.m_deltaVelocitiesUnitImpulse[next_entry_], size);
  mobility_->jacobian(direction.link, direction.point, direction.force, direction.torque, jacobian);
  mobility_->respond(jacobian, response);
  armature_->correct(response);
  const double give = product(jacobian, response.data()) + direction.softness;
  const double mass = give > SIMD_EPSILON ? 1 / give : 0;

  // These are all the fields that Bullet's iterations read.
  Row& row = rows.expandNonInitializing();
  row.m_multiBodyA = body_;
  row.m_multiBodyB = nullptr;
  row.m_solverBodyIdB = -1;  // the ground does not move
  row.m_deltaVelAindex = 0;
  row.m_jacAindex = next_entry_;
  row.m_frictionIndex = m_multiBodyNormalContactConstraints.size() - 1;
  row.m_friction = friction;
  row.m_jacDiagABInv = mass;
  row.m_rhs = (direction.speed - product(jacobian, body_->getVelocityVector())) * mass;
  row.m_cfm = direction.softness * mass;
  row.m_lowerLimit = row.m_upperLimit = row.m_appliedImpulse = 0;
  next_entry_ += static_cast<int>(size);
  return row;
}

void TyreSolver::add_rotors(Row& row) {
  if (armature_->is_empty() || row.m_jacDiagABInv == 0) return;
  double stiffening = 0;
  for (const auto& [body, index] :
       {std::pair(row.m_multiBodyA, row.m_jacAindex), {row.m_multiBodyB, row.m_jacBindex}}) {
    if (body == nullptr) continue;
    const std::span response(&m_data.m_deltaVelocitiesUnitImpulse[index], mobility_->size());
    stiffening += product(response, &m_data.m_jacobians[index]);
    armature_->correct(response);
    stiffening -= product(response, &m_data.m_jacobians[index]);
  }
  const double scale = 1 / (1 - stiffening * row.m_jacDiagABInv);
  for (btScalar* each : {&row.m_jacDiagABInv, &row.m_rhs, &row.m_rhsPenetration, &row.m_cfm})
    *each *= scale;
}

}  // namespace trundle::bullet
