#include "ui/document/worker.h"

#include <exception>
#include <utility>

namespace trundle::ui {

void Task::post(std::function<void()> deliver) const {
  QMetaObject::invokeMethod(
      worker_,
      [stop = stop_, deliver = std::move(deliver)] {
        if (!stop.stop_requested()) deliver();
      },
      Qt::QueuedConnection);
}

Worker::Worker() : thread_([this](const std::stop_token& closing) { serve(closing); }) {}

Worker::~Worker() { cancel(); }

void Worker::start(Job job) {
  const std::scoped_lock lock(mutex_);
  newest_.request_stop();
  newest_ = {};
  waiting_ = std::move(job);
  wake_.notify_one();
}

void Worker::cancel() { start(nullptr); }

void Worker::serve(const std::stop_token& closing) {
  std::unique_lock lock(mutex_);
  while (wake_.wait(lock, closing, [this] { return waiting_ != nullptr; })) {
    const Job job = std::exchange(waiting_, nullptr);
    const Task task(*this, newest_.get_token());
    lock.unlock();
    try {
      job(task);
    } catch (const std::exception& error) {
      task.post([this, message = QString::fromUtf8(error.what())] { emit failed(message); });
    }
    lock.lock();
  }
}

}  // namespace trundle::ui
