#pragma once

#include <QObject>
#include <queue>

#include <condition_variable>
#include <functional>
#include <mutex>
#include <stop_token>
#include <thread>

namespace trundle::ui {

class Worker;

/// A running job's link to the interface thread. Any thread may use it.
class Task {
 public:
  Task(Worker& worker, std::stop_token stop) : worker_(&worker), stop_(std::move(stop)) {}

  const std::stop_token& stop() const { return stop_; }
  /// Calls `deliver` on the interface thread, unless the job has been cancelled by then.
  void post(std::function<void()> deliver) const;

 private:
  Worker* worker_;
  std::stop_token stop_;
};

/// One background thread, on which a newer job cancels the older. Only destruction waits for it,
/// so make it the last member of a class whose jobs use the others.
class Worker : public QObject {
  Q_OBJECT
 public:
  using Job = std::function<void(const Task&)>;

  Worker();
  ~Worker() override;

  void start(Job job);
  void cancel();

 signals:
  /// A job threw.
  void failed(const QString& message);
  void posted();

 private:
  friend class Task;
  void serve(const std::stop_token& closing);
  void deliver_next();

  std::mutex mutex_;
  std::condition_variable_any wake_;
  Job waiting_;
  // Kept here and not in Qt's queue, whose locks the thread sanitizer cannot see.
  std::queue<std::function<void()>> deliveries_;
  std::stop_source newest_;
  std::jthread thread_;
};

}  // namespace trundle::ui
