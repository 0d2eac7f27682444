// See scheduler.hpp.
#include "scheduler.hpp"
#include "graph.hpp"
#include "lane.hpp"

#include <algorithm>

namespace sycl::detail {
namespace {

constexpr std::size_t max_lanes = 8;
constexpr std::size_t max_backlog = 4096;
constexpr std::chrono::milliseconds backlog_patience{20};

// Null if the GPU has no stream to give. The first lane will then do, or will report the fault.
lane *another_lane(queue_books &books) {
  try {
    return &lane::take(books.driver);
  } catch (const exception &) {
    return nullptr;
  }
}

// A chain stays on one lane, where it needs no markers. Independent commands take turns.
lane &lane_for(const command &work) {
  queue_books &books = *work.books;
  if (work.is_download && (books.downloads || (books.downloads = another_lane(books))))
    return *books.downloads;
  if (books.is_in_order || books.is_lent)
    return *books.lanes[0];
  for (const shared_command &earlier : work.unfinished)
    if (earlier->books == work.books && !earlier->is_download &&
        earlier->on_lane->last_serial == earlier->serial)
      return *earlier->on_lane;
  const std::size_t turn = books.next_lane++ % max_lanes;
  if (lane *added = turn == books.lanes.size() ? another_lane(books) : nullptr)
    books.lanes.push_back(added);
  return *books.lanes[turn < books.lanes.size() ? turn : 0];
}

void link_pending(command &work, queue_books &books) {
  work.older = books.newest;
  (work.older ? work.older->newer : books.oldest) = &work;
  books.newest = &work;
  ++books.pending;
}

void unlink_pending(command &work, queue_books &books) {
  (work.older ? work.older->newer : books.oldest) = work.newer;
  (work.newer ? work.newer->older : books.newest) = work.older;
  --books.pending;
}

bool is_of_host(const command &work) {
  return work.run_by == runner::host || work.run_by == runner::caller;
}

// A program that submits faster than its commands run would fill memory, so it is slowed to their
// pace. If the oldest one does not end, it may be waiting for this very thread.
void let_backlog_shrink(held_lock &lock, queue_books &books) {
  const std::uint64_t oldest = books.oldest->serial;
  if (oldest == books.stalled_at)
    return;
  graph &all = the_graph();
  wake_cpu_worker(false);
  const auto end = std::chrono::steady_clock::now() + backlog_patience;
  command *midway = books.oldest;
  for (std::size_t step = 0; step < max_backlog / 2; ++step)
    midway = midway->newer;
  const shared_command awaited = midway->shared_from_this();
  awaited->is_awaited = true;
  all.progress.wait_until(lock, end, [&] { return awaited->now > phase::running; });
  books.stalled_at = oldest;
}

// Instead of waking the CPU's worker and sleeping, the thread does earlier work of the CPU itself.
void wait_for_phase(held_lock &lock, command &work, phase wanted) {
  graph &all = the_graph();
  while (work.now < wanted) {
    const command *next = all.cpu_running ? nullptr : all.cpu_ready.front();
    if (next && next->serial <= work.serial && work.run_by != runner::host) {
      run_next_cpu_command(lock);
    } else {
      wake_cpu_worker(false);
      work.is_awaited = true;
      all.progress.wait(lock);
    }
  }
  wake_cpu_worker(false);
}

} // namespace

graph &the_graph() {
  static auto *const only = new graph;
  return *only;
}

held_lock lock_scheduler() { return held_lock(the_graph().lock); }

void ready_list::push(shared_command work) {
  command *added = work.get();
  (first ? last->next_ready : first) = std::move(work);
  last = added;
}

shared_command ready_list::pop() {
  shared_command taken = std::move(first);
  first = std::move(taken->next_ready);
  return taken;
}

static void start(const shared_command &work, ready_list &for_gpus) {
  graph &all = the_graph();
  if (work->run_by == runner::gpu || work->uses_stream) {
    work->on_lane = &lane_for(*work);
    work->on_lane->last_serial = work->serial;
  }
  switch (work->run_by) {
  case runner::cpu:
    return all.cpu_ready.push(work);
  case runner::gpu:
    ++all.gpu_commands_due;
    return for_gpus.push(work);
  case runner::host:
    return hand_to_host_thread(work);
  case runner::caller:
    work->now = phase::running;
    if (work->is_awaited)
      all.progress.notify_all();
  }
}

// The command has ended, or is on its stream.
static void settle(const shared_command &work, ready_list &for_gpus) {
  graph &all = the_graph();
  work->now = work->on_lane ? phase::on_stream : phase::complete;
  if (work->books)
    unlink_pending(*work, *work->books);
  all.host_commands -= is_of_host(*work);
  for (const shared_command &later : std::exchange(work->successors, {})) {
    if (work->on_lane)
      later->unfinished.push_back(work);
    if (--later->blockers == 0)
      start(later, for_gpus);
  }
  if (work->is_awaited || all.drainers)
    all.progress.notify_all();
}

static void issue_all(held_lock &lock, ready_list &for_gpus) {
  while (!for_gpus.empty()) {
    const shared_command work = for_gpus.pop();
    lane &chosen = *work->on_lane;
    const std::vector<lane *> joined =
        work->is_full_barrier ? work->books->lanes : std::vector<lane *>();
    lock.unlock();
    for (lane *other : joined)
      if (other != &chosen)
        chosen.wait_for_lane(*other, *work->books);
    chosen.order(*work);
    chosen.append(work);
    work->action = nullptr;
    lock.lock();
    --the_graph().gpu_commands_due;
    settle(work, for_gpus);
  }
}

submission::submission() {
  prepare_for_exit();
  lock = lock_scheduler();
}

submission::~submission() {
  issue_all(lock, for_gpus);
  wake_cpu_worker(true);
  if (books && books->pending > max_backlog)
    let_backlog_shrink(lock, *books);
}

void submission::order(const shared_command &later, const shared_command &earlier) {
  if (!earlier || earlier == later)
    return;
  if (later->run_by == runner::caller && earlier->books)
    later->sources.push_back(earlier->books);
  if (earlier->now == phase::on_stream) {
    if (later->unfinished.empty() || later->unfinished.back() != earlier)
      later->unfinished.push_back(earlier);
  } else if (earlier->now != phase::complete &&
             (earlier->successors.empty() || earlier->successors.back() != later)) {
    earlier->successors.push_back(later);
    ++later->blockers;
  }
}

void submission::add(const shared_command &work) {
  graph &all = the_graph();
  work->serial = all.next_serial++;
  all.host_commands += is_of_host(*work);
  if (work->run_by == runner::cpu)
    all.last_cpu_serial = work->serial;
  if ((books = work->books.get()))
    link_pending(*work, *books);
  if (!work->blockers)
    start(work, for_gpus);
}

bool submission::follows(const shared_command &later, const shared_command &earlier) const {
  const std::vector<shared_command> &ordered = later->unfinished;
  return later == earlier || earlier->now == phase::complete ||
         (!earlier->successors.empty() && earlier->successors.back() == later) ||
         std::find(ordered.begin(), ordered.end(), earlier) != ordered.end();
}

bool submission::is_known_done(const command &work) const {
  return work.now == phase::complete ||
         (work.now == phase::on_stream && work.on_lane->is_known_done(work));
}

void wait_until_done(command &work) {
  held_lock lock = lock_scheduler();
  wait_for_phase(lock, work, phase::on_stream);
  lock.unlock();
  if (work.on_lane)
    work.on_lane->wait(work);
}

void wait_until_done(queue_books &books) {
  held_lock lock = lock_scheduler();
  const std::uint64_t too_new = the_graph().next_serial;
  while (books.oldest && books.oldest->serial < too_new) {
    command *newest = books.newest;
    while (newest->serial >= too_new)
      newest = newest->older;
    wait_for_phase(lock, *newest->shared_from_this(), phase::on_stream);
  }
  books.next_lane = 0;
  for (std::size_t index = 0; index < books.lanes.size(); ++index) {
    lane &each = *books.lanes[index];
    const bool is_lent = books.is_lent && index == 0;
    lock.unlock();
    each.wait_for_all(books, is_lent);
    lock.lock();
  }
}

bool is_idle(queue_books &books) {
  held_lock lock = lock_scheduler();
  if (books.pending)
    return false;
  const std::vector<lane *> lanes = books.lanes;
  lock.unlock();
  for (lane *each : lanes)
    if (!each->is_idle(books))
      return false;
  return true;
}

phase phase_of(command &work) {
  held_lock lock = lock_scheduler();
  const phase now = work.now;
  lock.unlock();
  return now == phase::on_stream && work.on_lane->is_done(work) ? phase::complete : now;
}

void wait_for_turn(command &work) {
  held_lock lock = lock_scheduler();
  wait_for_phase(lock, work, phase::running);
  lock.unlock();
  wait_for_streams(work);
}

void end_turn(command &work) {
  held_lock lock = lock_scheduler();
  finish(lock, work.shared_from_this());
  wake_cpu_worker(false);
}

void finish(held_lock &lock, const shared_command &work) {
  ready_list for_gpus;
  settle(work, for_gpus);
  issue_all(lock, for_gpus);
}

void wait_for_streams(command &work) {
  for (const shared_command &earlier : std::exchange(work.unfinished, {}))
    earlier->on_lane->wait(*earlier);
}

bool is_host_involved() {
  const held_lock lock = lock_scheduler();
  return the_graph().host_commands > 0;
}

} // namespace sycl::detail
