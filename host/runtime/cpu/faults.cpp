// See faults.hpp. The wording is that of sycl2ptx/runtime/cpu/faults.py.
#include "faults.hpp"
#include "../kernels/messages.hpp"

#include <algorithm>

namespace sycl::detail::on_cpu {
namespace {

using launching::formatted;

constexpr std::size_t most_runs_listed = 4;

const char *meeting_name(wait_kind kind) {
  switch (kind) {
  case wait_kind::sub_group:
    return "sub-group barrier";
  case wait_kind::group:
    return "work-group barrier";
  case wait_kind::cluster:
    return "cluster barrier";
  case wait_kind::root:
    return "root group barrier";
  default:
    return "sub-group operation";
  }
}

std::string byte_count(std::uint64_t count) {
  return formatted("%zu byte%s", count, count == 1 ? "" : "s");
}

viewpoint viewpoint_of(const worker_state &worker) {
  return {worker.culprit.team_memory, worker.culprit.private_memory};
}

std::string text_or_question_mark(const memory_reader &memory, std::uintptr_t address) {
  try {
    return memory.string_at(address);
  } catch (const launching::refusal &) {
    return "?";
  }
}

} // namespace

std::string fault_explainer::fault_of(const worker_state &worker,
                                      const std::string &printf_problem) const {
  if (worker.fault == fault_kind::skipped_barrier) {
    std::vector<const item_state *> items(worker.second);
    for (std::size_t index = 0; index < items.size(); ++index)
      items[index] = reinterpret_cast<const item_state *>(worker.first) + index;
    return skipped_barrier(items);
  }
  if (worker.fault == fault_kind::assertion) {
    const memory_reader memory{regions, viewpoint_of(worker)};
    return formatted("%s:%zu: assertion `%s` failed in %s",
                     text_or_question_mark(memory, worker.second).c_str(), worker.third,
                     text_or_question_mark(memory, worker.first).c_str(), culprit(worker).c_str());
  }
  if (worker.fault == fault_kind::not_cooperative)
    return place(worker.site) + "a root-group barrier needs the use_root_sync property";
  return formatted("%s%s %s", place(worker.site).c_str(), culprit(worker).c_str(),
                   deed(worker, printf_problem).c_str());
}

std::string fault_explainer::skipped_barrier(const std::vector<const item_state *> &all) const {
  const item_state &first = **std::min_element(all.begin(), all.end(),
                                               [](auto *a, auto *b) { return a->wait < b->wait; });
  const std::uint32_t awaited = first.wait;
  const wait_kind kind = kind_of(awaited);
  std::vector<const item_state *> items;
  for (std::size_t lane = 0; lane < all.size(); ++lane)
    if (kind != wait_kind::some_lanes || (first.members >> lane & 1))
      items.push_back(all[lane]);
  const bool is_barrier = kind >= wait_kind::sub_group;
  std::vector<std::uint32_t> other_waits;
  std::size_t missing = 0;
  std::string whereabouts;
  for (const item_state *item : items) {
    if (item->wait == awaited || (!is_barrier && kind_of(item->wait) == wait_kind::done))
      continue;
    ++missing;
    if (std::count(other_waits.begin(), other_waits.end(), item->wait) == 0) {
      other_waits.push_back(item->wait);
      whereabouts.append(whereabouts.empty() ? "" : "; ").append(absentees(items, item->wait));
    }
  }
  const triple &group = items[0]->group_id;
  std::string whole = "work-group " + point({group[2], group[1], group[0]});
  if (kind == wait_kind::root)
    whole = "the root group";
  else if (kind == wait_kind::some_lanes)
    whole = "a non-uniform group of " + whole;
  else if (kind != wait_kind::group)
    whole = (kind == wait_kind::cluster ? "the cluster of " : "a sub-group of ") + whole;
  return formatted("%sthis %s is skipped by %zu of the %zu work-items in %s: %s",
                   place(awaited).c_str(), is_barrier ? "barrier" : "sub-group operation", missing,
                   items.size(), whole.c_str(), whereabouts.c_str());
}

// Who has this wait, and what it is. Neighbours within one work-group are given as a range.
std::string fault_explainer::absentees(const std::vector<const item_state *> &items,
                                       std::uint32_t wait) const {
  std::string listed;
  std::size_t runs = 0;
  bool are_several = false;
  for (std::size_t first = 0, last = 0; first < items.size(); first = ++last) {
    if (items[first]->wait != wait)
      continue;
    if (++runs > most_runs_listed) {
      listed += ", ...";
      break;
    }
    while (last + 1 < items.size() && items[last + 1]->wait == wait &&
           items[last + 1]->group_id == items[first]->group_id)
      ++last;
    listed.append(runs > 1 ? ", " : "").append(global_id(*items[first]));
    if (last > first)
      listed.append(" to ").append(global_id(*items[last]));
    are_several = runs > 1 || last > first;
  }
  const std::string state = kind_of(wait) == wait_kind::done
                                ? "returned"
                                : formatted("went to the %s at %s", meeting_name(kind_of(wait)),
                                            *site(wait) ? site(wait) : "another place");
  return formatted("work-item%s %s %s", are_several ? "s" : "", listed.c_str(), state.c_str());
}

std::string fault_explainer::deed(const worker_state &worker,
                                  const std::string &printf_problem) const {
  switch (worker.fault) {
  case fault_kind::division_by_zero:
    return "divided an integer by zero";
  case fault_kind::no_such_group:
    return formatted("asked for the local memory of work-group %zu in a cluster of %zu",
                     worker.first, worker.second);
  case fault_kind::not_local:
    return "mapped a pointer that is not into local memory to another work-group";
  case fault_kind::matrix_short_sub_group:
    return formatted("used a joint_matrix in a sub-group of %zu work-items; it needs all 32",
                     worker.first);
  case fault_kind::matrix_misaligned:
    return formatted("loaded or stored a joint_matrix whose address or stride is not a multiple of "
                     "%zu bytes",
                     worker.first);
  case fault_kind::bad_printf:
    return "called printf, which failed: " + printf_problem;
  case fault_kind::bad_read:
  case fault_kind::bad_write:
    return bad_access(worker);
  default:
    return "ran into a trap";
  }
}

std::string fault_explainer::bad_access(const worker_state &worker) const {
  const std::uint64_t address = worker.root + worker.second, size = worker.third;
  place_in_region target = worker.first ? regions->start_of_origin(worker.first)
                                        : regions->around(worker.root, viewpoint_of(worker));
  target.offset += worker.second;
  if (target.name.empty())
    target = regions->around(address, viewpoint_of(worker));

  const bool writes = worker.fault == fault_kind::bad_write;
  const std::string access = (writes ? "writes " : "reads ") + byte_count(size);
  if (target.name.empty() && address < 1 << 16)
    return formatted("%s through a null pointer (address 0x%zx)", access.c_str(), address);
  if (target.name.empty())
    return formatted("%s through an invalid pointer (address %#zx), which lies in no live USM "
                     "allocation and in no accessor's buffer",
                     access.c_str(), address);
  const std::string where =
      formatted("%s at offset %td of %s", access.c_str(),
                static_cast<std::ptrdiff_t>(target.offset), target.name.c_str());
  if (target.offset > target.extent.size || size > target.extent.size - target.offset)
    return where + ", which has " + byte_count(target.extent.size);
  if (writes && !target.extent.writable)
    return where + ", which is read-only";
  return formatted("accessed address %#zx, which is not aligned to %zu bytes", address,
                   worker.alignment);
}

std::string fault_explainer::culprit(const worker_state &worker) const {
  if (!code.notes_indices)
    return "work-item " + global_id(worker.culprit);
  sizes index{};
  std::copy_n(worker.culprit.index, dimensions, index.end() - dimensions);
  return "work-item " + point(index);
}

std::string fault_explainer::global_id(const item_state &item) const {
  const auto along = [&](std::size_t axis) {
    return std::size_t{item.group_id[axis]} * block[axis] + item.local_id[axis];
  };
  return point({along(2), along(1), along(0)});
}

std::string fault_explainer::point(const sizes &padded) const {
  return dimensions == 1 ? formatted("%zu", padded[2]) : launching::shown(padded, dimensions);
}

const char *fault_explainer::site(std::uint32_t site_or_wait) const {
  return code.sites[site_or_wait % (1U << wait_shift)];
}

std::string fault_explainer::place(std::uint32_t site_or_wait) const {
  return *site(site_or_wait) ? formatted("%s: ", site(site_or_wait)) : "";
}

} // namespace sycl::detail::on_cpu
