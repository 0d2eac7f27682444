// Instructions at which threads wait for one another. A thread only stops at one; the scheduler
// completes it for all of them at once. Threads that have exited are not waited for.
#pragma once
#include <span>

#include "matrices.hpp"

namespace collectives {

using Threads = std::span<Thread>;

inline Step waiting(Launch &launch, Thread &thread) { return {launch, thread, thread.next[-1]}; }
inline u32 member_mask(Step s) { return s.defined(s.in.operands.back(), "a member mask"); }

inline void join_warp(Step &s) {
  if (!(member_mask(s) >> s.thread.special[LANEID] & 1))
    fault("the thread is not in its own member mask");
  s.thread.state = Thread::at_warp;
}

// Each has an address of its own, by which `complete` tells them apart.
inline void shfl(Step &s) { join_warp(s); }
inline void vote(Step &s) { join_warp(s); }
inline void redux(Step &s) { join_warp(s); }

inline void activemask(Step &s) { s.thread.state = Thread::at_warp; }

inline void barrier(Step &s) {
  Thread &thread = s.thread;
  if (s.in.has("warp")) return join_warp(s);
  if (s.in.has("cluster")) {
    bool has_arrived = thread.cluster_arrivals > thread.cluster_waits;
    if (has_arrived == s.in.has("arrive"))
      fault("arrivals and waits at the cluster's barrier must alternate");
    (has_arrived ? thread.cluster_waits : thread.cluster_arrivals)++;
    if (has_arrived) thread.state = Thread::at_cluster;
    return;
  }
  if (s.in.has("arrive") || s.in.operands.size() != (s.in.has("red") ? 3 : 1))
    unsupported("barriers for part of a block");
  thread.state = Thread::at_block;
}

inline void shuffle(Step s, const Value *offered) {
  int first = s.in.outputs, lane = s.thread.special[LANEID];
  int b = s.bits(first + 1, 5), clamp = s.bits(first + 2, 5), segment = s.bits(first + 2, 5, 8);
  int bound = (lane & segment) | (clamp & ~segment);
  int from = s.in.has("up")     ? lane - b
             : s.in.has("down") ? lane + b
             : s.in.has("bfly") ? lane ^ b
                                : (lane & segment) | (b & ~segment);
  bool is_in_range = s.in.has("up") ? from >= bound : from <= bound;
  s.set(0, offered[is_in_range ? from : lane]);
  if (first == 2) s.set(1, {is_in_range});
}

inline Value voted(const Instruction &in, const Value *offered, u32 members) {
  u32 yes = 0, unknown = 0;
  for (int lane = 0; lane < 32; lane++)
    if (members >> lane & 1)
      yes |= (offered[lane].bits & 1) << lane, unknown |= (offered[lane].poison & 1) << lane;
  if (in.has("ballot")) return {yes, unknown};
  return {in.has("all")   ? yes == members
          : in.has("any") ? yes != 0
                          : yes == members || !yes,
          unknown != 0};
}

inline Value reduced(const Instruction &in, const Value *offered, u32 members) {
  auto number = [&](int lane) {
    return in.type.is_signed() ? sign_extended(offered[lane].bits, 32) : i64(offered[lane].bits);
  };
  int first = std::countr_zero(members);
  i64 result = number(first);
  for (int lane = first; lane < 32; lane++) {
    if (!(members >> lane & 1)) continue;
    if (offered[lane].poison) return POISON;
    if (i64 b = number(lane); lane != first)
      result = in.has("add")   ? result + b
               : in.has("min") ? std::min(result, b)
               : in.has("max") ? std::max(result, b)
               : in.has("and") ? result & b
               : in.has("or")  ? result | b
                               : result ^ b;
  }
  return {u64(result)};
}

// The active threads are those that have come to this instruction when no other can go on.
inline bool complete_activemask(Launch &launch, Threads warp, const Instruction *in) {
  u32 active = 0;
  for (size_t lane = 0; lane < warp.size(); lane++)
    active |= u32(warp[lane].state == Thread::at_warp && warp[lane].next - 1 == in) << lane;
  for (size_t lane = 0; lane < warp.size(); lane++)
    if (active >> lane & 1)
      waiting(launch, warp[lane]).set(0, {active}), warp[lane].state = Thread::running;
  return true;
}

// Completes what `leader` waits at, if all its members are at an instruction of that name and mask.
inline bool complete(Launch &launch, Threads warp, Thread &leader) {
  const Instruction &in = leader.next[-1];
  if (in.run == activemask) return complete_activemask(launch, warp, &in);
  if (in.run == matrices::wmma) return matrices::complete(launch, warp, leader);
  u32 mask = member_mask(waiting(launch, leader)), members = 0;
  Value offered[32];
  std::fill_n(offered, 32, POISON);
  for (size_t lane = 0; lane < warp.size(); lane++) {
    if (!(mask >> lane & 1) || warp[lane].state == Thread::exited) continue;
    if (warp[lane].state != Thread::at_warp) return false;
    Step s = waiting(launch, warp[lane]);
    if (s.in.run != in.run || s.in.modifiers != in.modifiers || member_mask(s) != mask)
      return false;
    if (in.run != barrier) offered[lane] = s.raw(s.in.outputs, 32);
    members |= 1u << lane;
  }
  Value common = in.run == vote    ? voted(in, offered, members)
                 : in.run == redux ? reduced(in, offered, members)
                                   : POISON;
  for (size_t lane = 0; lane < warp.size(); lane++) {
    if (!(members >> lane & 1)) continue;
    if (in.run == shfl) shuffle(waiting(launch, warp[lane]), offered);
    else if (in.run != barrier) waiting(launch, warp[lane]).set(0, common);
    warp[lane].state = Thread::running;
  }
  return true;
}

inline bool release_warp(Launch &launch, Threads warp) {
  bool has_released = false;
  for (Thread &thread : warp)
    has_released |= thread.state == Thread::at_warp && complete(launch, warp, thread);
  return has_released;
}

inline void release_block(Launch &launch, Threads block) {
  for (Thread &thread : block)
    if (thread.state != Thread::at_block && thread.state != Thread::exited) return;
  const Instruction *first = nullptr;
  u64 number = 0, count = 0, yes = 0, poison = 0;
  for (Thread &thread : block) {
    if (thread.state == Thread::exited) continue;
    Step s = waiting(launch, thread);
    u64 own_number = s.defined(s.operand(s.in.has("red")), "a barrier's number");
    if (!first) first = &s.in, number = own_number;
    if (own_number != number || s.in.modifiers != first->modifiers ||
        (s.in.has("aligned") && &s.in != first))
      fault("the threads of a block wait at different barriers, on lines " +
            std::to_string(first->line) + " and " + std::to_string(s.in.line));
    if (s.in.has("red")) count++, yes += s.raw(2, 1).bits, poison |= s.raw(2, 1).poison;
  }
  for (Thread &thread : block) {
    if (thread.state == Thread::exited) continue;
    if (first->has("red"))
      waiting(launch, thread)
          .set(0, {first->has("popc")  ? yes
                   : first->has("and") ? yes == count
                                       : yes != 0,
                   -poison});
    thread.state = Thread::running;
  }
}

inline void release_cluster(Threads cluster) {
  u64 arrivals = -1;
  for (Thread &thread : cluster)
    if (thread.state != Thread::exited) arrivals = std::min(arrivals, thread.cluster_arrivals);
  for (Thread &thread : cluster)
    if (thread.state == Thread::at_cluster && thread.cluster_waits <= arrivals)
      thread.state = Thread::running;
}

}  // namespace collectives
