#include "server/jobs.h"

#include <algorithm>
#include <utility>

#include "base/clock.h"

namespace frameowl::server {

Jobs::Job::Job(Jobs& jobs, std::string id, std::string kind)
    : jobs_(jobs), id_(std::move(id)), kind_(std::move(kind)), began_(steady_now()) {
  const std::scoped_lock lock(jobs_.mutex_);
  if (jobs_.closed_ || std::erase(jobs_.stopped_, id_) > 0) stop_->cancel();
  jobs_.running_.push_back(this);
}

Jobs::Job::~Job() {
  const std::scoped_lock lock(jobs_.mutex_);
  jobs_.running_.remove(this);
}

void Jobs::Job::expect(std::optional<Nanos> length) {
  const std::scoped_lock lock(jobs_.mutex_);
  began_ = steady_now();
  length_ = length;
}

Json Jobs::list() const {
  const std::scoped_lock lock(mutex_);
  const auto described = [](const Job* job) -> Json {
    return {{"id", job->id_},
            {"kind", job->kind_},
            {"t", to_seconds(steady_now() - job->began_)},
            {"duration", job->length_ ? Json(to_seconds(*job->length_)) : Json()}};
  };
  return {{"jobs", Json::array_of(running_, described)}};
}

void Jobs::stop(const std::string& id) {
  constexpr std::size_t kMostRemembered = 16;
  const std::scoped_lock lock(mutex_);
  const auto job = std::ranges::find(running_, id, &Job::id_);
  if (job != running_.end()) return (*job)->stop_->cancel();
  stopped_.push_back(id);
  if (stopped_.size() > kMostRemembered) stopped_.pop_front();
}

void Jobs::close() {
  const std::scoped_lock lock(mutex_);
  closed_ = true;
  for (const Job* job : running_) job->stop_->cancel();
}

}  // namespace frameowl::server
