#pragma once

#include "core/analysis/job.h"
#include "core/analysis/qualify/qualification.h"

namespace trundle {

/// Runs a job's qualifications, each as a KeptBatch.
class Resumable {
 public:
  explicit Resumable(Job& job) : job_(&job) {}
  /// Throws if it is stopped.
  Qualification qualify(const QualificationPlan& plan, QualificationObserver observer);
  /// The findings, which then begin by saying how much had been done already, if anything.
  Findings noted(Findings findings) const;

 private:
  Job* job_;
  std::string kept_;                      ///< the robots of the latest qualification that kept any
  std::vector<std::string> resumptions_;  ///< of each qualification, the latest first
};

}  // namespace trundle
