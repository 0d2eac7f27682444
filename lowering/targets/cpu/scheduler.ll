; The same for every kernel, so compiled once. Each worker takes teams in turn and runs each to
; its end, or to a root barrier. It returns early, as stalled, from a team that keeps spinning.

declare i32 @_setjmp(ptr) returns_twice

define void @cpu.work(ptr %launch, ptr %worker) {
entry:
  %team_count = load i64, ptr %launch->team_count
  %teams_per_turn = load i64, ptr %launch->teams_per_turn
  %items_per_team = load i64, ptr %launch->items_per_team
  %has_coroutines = icmp ne i64 %items_per_team, 0
  %start = load ptr, ptr %launch->start
  %stack_top = call ptr @llvm.stacksave.p0()
  store ptr %stack_top, ptr %worker->stack_top
  %escaped = call i32 @_setjmp(ptr %worker->escape)
  %has_failed = icmp ne i32 %escaped, 0
  br i1 %has_failed, label %stop_others, label %begin
begin:
  %was_stalled = load i32, ptr %worker->is_stalled
  %is_free = icmp eq i32 %was_stalled, 0
  br i1 %is_free, label %take, label %coroutines
take:
  %turn = atomicrmw add ptr %launch->next_team, i64 %teams_per_turn monotonic
  %exists = icmp ult i64 %turn, %team_count
  br i1 %exists, label %run, label %done
run:
  %order = load i64, ptr %launch->team_order
  %team = call i64 @in_order(i64 %order, i64 %turn, i64 %team_count)
  store i64 %team, ptr %worker->team
  br i1 %has_coroutines, label %coroutines, label %loops
coroutines:
  %is_stalled = call i1 @run_team(ptr %launch, ptr %worker)
  %stalled = zext i1 %is_stalled to i32
  store i32 %stalled, ptr %worker->is_stalled
  br i1 %is_stalled, label %done, label %take
loops:
  %turn_end = add i64 %team, %teams_per_turn
  %end = call i64 @llvm.umin.i64(i64 %turn_end, i64 %team_count)
  call void %start(ptr %launch, ptr %worker, i64 %team, i64 %end)
  br label %take
stop_others:
  store atomic i64 %team_count, ptr %launch->next_team monotonic, align 8
  br label %done
done:
  ret void
}

; Returns whether the team is still spinning after a while.
define internal i1 @run_team(ptr %launch, ptr %worker) noinline {
entry:
  %team = load i64, ptr %worker->team
  %all_memory = load ptr, ptr %worker->memory
  %team_stride = load i64, ptr %launch->team_stride
  %team_offset = mul i64 %team, %team_stride
  %memory = getelementptr i8, ptr %all_memory, i64 %team_offset
  %items_offset = load i64, ptr %launch->items_offset
  %items = getelementptr i8, ptr %memory, i64 %items_offset
  %count = load i64, ptr %launch->items_per_team
  %is_past_root_barrier = load i32, ptr %launch->is_past_root_barrier
  %is_new = icmp eq i32 %is_past_root_barrier, 0
  %was_stalled = load i32, ptr %worker->is_stalled
  %is_taken_now = icmp eq i32 %was_stalled, 0
  br i1 %is_taken_now, label %take, label %run
take:
  br i1 %is_new, label %create, label %adopt
create:
  call void @create_team(ptr %launch, ptr %worker, i64 %team, ptr %memory, ptr %items)
  br label %run
adopt: ; another thread may have run this team up to the barrier
  %index = phi i64 [0, %take], [%next, %adopt]
  %item = getelementptr [$Item x i8], ptr %items, i64 %index
  store ptr %worker, ptr %item->worker
  store i32 $RUNNABLE, ptr %item->wait
  %next = add i64 %index, 1
  %more = icmp ult i64 %next, %count
  br i1 %more, label %adopt, label %run
run:
  %turns = phi i64 [0, %entry], [0, %create], [0, %adopt], [%more_turns, %spinning]
  %waits = call {i32, i32} @advance(ptr %launch, ptr %items, i64 %count, i32 $CLUSTER, i32 $RUNNABLE)
  %wait = extractvalue {i32, i32} %waits, 0
  %is_spinning = icmp eq i32 %wait, $RUNNABLE
  br i1 %is_spinning, label %spinning, label %waiting
spinning:
  %more_turns = add i64 %turns, %count
  %has_patience = icmp ult i64 %more_turns, 2048
  br i1 %has_patience, label %run, label %stalled
stalled:
  ret i1 true
waiting:
  %has_finished = icmp eq i32 %wait, $FINISHED
  %stays_alive = icmp ne i64 %team_stride, 0
  %is_fine = or i1 %has_finished, %stays_alive
  br i1 %is_fine, label %done, label %refuse
refuse:
  call void @cpu.fault(ptr %items, i32 %wait, i32 $NOT_COOPERATIVE, i64 0, i64 0, i64 0)
  unreachable
done:
  ret i1 false
}

define internal void @create_team(ptr %launch, ptr %worker, i64 %team, ptr %memory, ptr %items) {
entry:
  %start = load ptr, ptr %launch->start
  %group_count = load <3 x i32>, ptr %launch->group_count, align 4
  %team_size = load <3 x i32>, ptr %launch->team_size, align 4
  %local_size = load <3 x i32>, ptr %launch->local_size, align 4
  %items_per_group = load i64, ptr %launch->items_per_group
  %items_per_team = load i64, ptr %launch->items_per_team
  %local_stride = load i64, ptr %launch->local_stride
  %frame_stride = load i64, ptr %launch->frame_stride
  %frames_offset = load i64, ptr %launch->frames_offset
  %frames = getelementptr i8, ptr %memory, i64 %frames_offset
  %private_stride = load i64, ptr %launch->private_stride
  %private_offset = load i64, ptr %launch->private_offset
  %all_private = getelementptr i8, ptr %memory, i64 %private_offset
  %team_counts = udiv <3 x i32> %group_count, %team_size
  %team_id = call <3 x i32> @cpu.unflatten(i64 %team, <3 x i32> %team_counts)
  %first_group_id = mul <3 x i32> %team_id, %team_size
  br label %each_group
each_group:
  %group = phi i64 [0, %entry], [%next_group, %group_done]
  %id_in_team = call <3 x i32> @cpu.unflatten(i64 %group, <3 x i32> %team_size)
  %group_id = add <3 x i32> %first_group_id, %id_in_team
  %local_offset = mul i64 %group, %local_stride
  %local_memory = getelementptr i8, ptr %memory, i64 %local_offset
  %first_index = mul i64 %group, %items_per_group
  br label %each_item
each_item:
  %linear_id = phi i64 [0, %each_group], [%next_id, %each_item]
  %local_id = phi <3 x i32> [zeroinitializer, %each_group], [%next_local_id, %each_item]
  %index = add i64 %first_index, %linear_id
  %item = getelementptr [$Item x i8], ptr %items, i64 %index
  %next_local_id = call <3 x i32> @cpu.next_point(<3 x i32> %local_id, <3 x i32> %local_size)
  %frame_offset = mul i64 %index, %frame_stride
  %frame = getelementptr i8, ptr %frames, i64 %frame_offset
  store ptr %worker, ptr %item->worker
  store ptr %launch, ptr %item->launch
  store ptr %local_memory, ptr %item->local_memory
  store ptr %frame, ptr %item->frame
  %own_offset = mul i64 %index, %private_stride
  %private_memory = getelementptr i8, ptr %all_private, i64 %own_offset
  store ptr %private_memory, ptr %item->private_memory
  store ptr %memory, ptr %item->team_memory
  store <3 x i32> %local_id, ptr %item->local_id, align 4
  store <3 x i32> %group_id, ptr %item->group_id, align 4
  store i32 $RUNNABLE, ptr %item->wait
  call void %start(ptr %item)
  %next_id = add i64 %linear_id, 1
  %more_items = icmp ult i64 %next_id, %items_per_group
  br i1 %more_items, label %each_item, label %group_done
group_done:
  %next_group = add i64 %group, 1
  %created = add i64 %first_index, %items_per_group
  %more_groups = icmp ult i64 %created, %items_per_team
  br i1 %more_groups, label %each_group, label %done
done:
  ret void
}

; Runs the items of one sub-group, work-group or cluster until all wait for something wider than
; %scope or one is spinning, starting with those whose wait is %over. Returns the narrowest and the
; widest of their waits.
define internal {i32, i32} @advance(ptr %launch, ptr %items, i64 %count, i32 %scope, i32 %over) {
entry:
  %is_sub_group = icmp eq i32 %scope, $SUB_GROUP
  br label %again
again:
  %met = phi i32 [%over, %entry], [%narrowest, %arrived], [%narrowest, %shuffle], [%narrowest, %ballot], [$RUNNABLE, %lanes_wait]
  br i1 %is_sub_group, label %lanes, label %parts
lanes:
  %of_lanes = call {i32, i32} @resume_lanes(ptr %launch, ptr %items, i64 %count, i32 %met)
  br label %all_wait
parts:
  %of_parts = call {i32, i32} @advance_parts(ptr %launch, ptr %items, i64 %count, i32 %scope, i32 %met)
  br label %all_wait
all_wait:
  %waits = phi {i32, i32} [%of_lanes, %lanes], [%of_parts, %parts]
  %narrowest = extractvalue {i32, i32} %waits, 0
  %widest = extractvalue {i32, i32} %waits, 1
  %kind = lshr i32 %narrowest, $WAIT_SHIFT
  %is_wider = icmp ugt i32 %kind, %scope
  %is_spinning = icmp eq i32 %kind, $RUNNABLE
  %must_leave = or i1 %is_wider, %is_spinning
  %is_narrow = icmp ule i32 %kind, $SOME_LANES
  %may_be_split = and i1 %is_narrow, %is_sub_group
  br i1 %may_be_split, label %some_lanes, label %whole
some_lanes: ; they meet even while another lane spins, which may be waiting for them
  %have_met = call i1 @meet_some_lanes(ptr %items, i64 %count)
  br i1 %is_spinning, label %done, label %lanes_wait
lanes_wait:
  br i1 %have_met, label %again, label %stuck
stuck:
  %address = ptrtoint ptr %items to i64
  call void @cpu.fault(ptr %items, i32 %narrowest, i32 $SKIPPED_BARRIER, i64 %address, i64 %count, i64 0)
  unreachable
whole:
  br i1 %must_leave, label %done, label %meet
meet:
  %all_agree = icmp eq i32 %narrowest, %widest
  br i1 %all_agree, label %arrived, label %count_heads
count_heads:
  %is_exchange = icmp ult i32 %kind, $SUB_GROUP
  %meets_as_gpu = load i64, ptr %launch->meets_as_gpu
  %is_lenient = icmp ne i64 %meets_as_gpu, 0
  %may_have_returned = or i1 %is_exchange, %is_lenient
  %tolerated = select i1 %may_have_returned, i32 $FINISHED, i32 %narrowest
  %is_barrier = xor i1 %is_exchange, true
  %joins_sites = and i1 %is_barrier, %is_lenient
  br i1 %joins_sites, label %join, label %require
join:
  call void @join_sites(ptr %items, i64 %count, i32 %narrowest)
  br label %require
require:
  call void @require_arrival(ptr %items, i64 %count, i32 %narrowest, i32 %tolerated)
  br label %arrived
arrived:
  switch i32 %kind, label %again [i32 $SHUFFLE, label %shuffle i32 $BALLOT, label %ballot]
shuffle:
  call void @shuffle(ptr %items, i64 %count)
  br label %again
ballot:
  call void @ballot(ptr %items, i64 %count)
  br label %again
done:
  ret {i32, i32} %waits
}

define internal {i32, i32} @widened({i32, i32} %waits, i32 %low, i32 %high) alwaysinline {
  %old_narrowest = extractvalue {i32, i32} %waits, 0
  %old_widest = extractvalue {i32, i32} %waits, 1
  %narrowest = call i32 @llvm.umin.i32(i32 %old_narrowest, i32 %low)
  %widest = call i32 @llvm.umax.i32(i32 %old_widest, i32 %high)
  %half = insertvalue {i32, i32} poison, i32 %narrowest, 0
  %both = insertvalue {i32, i32} %half, i32 %widest, 1
  ret {i32, i32} %both
}

define internal {i32, i32} @resume_lanes(ptr %launch, ptr %items, i64 %count, i32 %met) {
entry:
  %order = call i64 @new_order(ptr %launch)
  br label %each
each:
  %turn = phi i64 [0, %entry], [%next, %waiting]
  %so_far = phi {i32, i32} [{i32 $FINISHED, i32 0}, %entry], [%waits, %waiting]
  %lane = call i64 @in_lane_order(ptr %launch, i64 %order, i64 %turn, i64 %count)
  %item = getelementptr [$Item x i8], ptr %items, i64 %lane
  %before = load i32, ptr %item->wait
  %is_runnable = icmp eq i32 %before, %met
  br i1 %is_runnable, label %resume, label %waiting
resume:
  %frame = load ptr, ptr %item->frame
  call void @llvm.coro.resume(ptr %frame)
  br label %waiting
waiting:
  %wait = load i32, ptr %item->wait
  %waits = call {i32, i32} @widened({i32, i32} %so_far, i32 %wait, i32 %wait)
  %next = add i64 %turn, 1
  %more = icmp ult i64 %next, %count
  br i1 %more, label %each, label %done
done:
  ret {i32, i32} %waits
}

; The parts of a cluster are its work-groups; those of a work-group are its sub-groups.
define internal {i32, i32} @advance_parts(ptr %launch, ptr %items, i64 %count, i32 %scope, i32 %met) {
entry:
  %items_per_group = load i64, ptr %launch->items_per_group
  %is_cluster = icmp eq i32 %scope, $CLUSTER
  %part_scope = select i1 %is_cluster, i32 $GROUP, i32 $SUB_GROUP
  %full_size = select i1 %is_cluster, i64 %items_per_group, i64 $SUB_GROUP_SIZE
  %last_item = sub i64 %count, 1
  %last_part = udiv i64 %last_item, %full_size
  %parts = add i64 %last_part, 1
  %order = call i64 @new_order(ptr %launch)
  br label %each
each:
  %turn = phi i64 [0, %entry], [%next, %each]
  %so_far = phi {i32, i32} [{i32 $FINISHED, i32 0}, %entry], [%waits, %each]
  %part = call i64 @in_lane_order(ptr %launch, i64 %order, i64 %turn, i64 %parts)
  %first = mul i64 %part, %full_size
  %left = sub i64 %count, %first
  %size = call i64 @llvm.umin.i64(i64 %left, i64 %full_size)
  %its_items = getelementptr [$Item x i8], ptr %items, i64 %first
  %its_waits = call {i32, i32} @advance(ptr %launch, ptr %its_items, i64 %size, i32 %part_scope, i32 %met)
  %low = extractvalue {i32, i32} %its_waits, 0
  %high = extractvalue {i32, i32} %its_waits, 1
  %waits = call {i32, i32} @widened({i32, i32} %so_far, i32 %low, i32 %high)
  %next = add i64 %turn, 1
  %more = icmp ult i64 %next, %parts
  br i1 %more, label %each, label %done
done:
  ret {i32, i32} %waits
}

; Those who wait at another barrier of the same scope count as waiting at this one.
define internal void @join_sites(ptr %items, i64 %count, i32 %barrier) {
entry:
  %scope = lshr i32 %barrier, $WAIT_SHIFT
  br label %each
each:
  %index = phi i64 [0, %entry], [%next, %each]
  %item = getelementptr [$Item x i8], ptr %items, i64 %index
  %wait = load i32, ptr %item->wait
  %kind = lshr i32 %wait, $WAIT_SHIFT
  %is_alike = icmp eq i32 %kind, %scope
  %joined = select i1 %is_alike, i32 %barrier, i32 %wait
  store i32 %joined, ptr %item->wait
  %next = add i64 %index, 1
  %more = icmp ult i64 %next, %count
  br i1 %more, label %each, label %done
done:
  ret void
}

define internal void @require_arrival(ptr %items, i64 %count, i32 %expected, i32 %tolerated) {
entry:
  br label %each
each:
  %index = phi i64 [0, %entry], [%next, %present]
  %item = getelementptr [$Item x i8], ptr %items, i64 %index
  %wait = load i32, ptr %item->wait
  %is_expected = icmp eq i32 %wait, %expected
  %is_tolerated = icmp eq i32 %wait, %tolerated
  %is_fine = or i1 %is_expected, %is_tolerated
  br i1 %is_fine, label %present, label %missing
missing:
  %address = ptrtoint ptr %items to i64
  call void @cpu.fault(ptr %item, i32 %expected, i32 $SKIPPED_BARRIER, i64 %address, i64 %count, i64 0)
  unreachable
present:
  %next = add i64 %index, 1
  %more = icmp ult i64 %next, %count
  br i1 %more, label %each, label %done
done:
  ret void
}

; A lane that asks for one that is absent, or has returned, gets its own value.
define internal void @shuffle(ptr %items, i64 %count) {
entry:
  br label %each
each:
  %lane = phi i64 [0, %entry], [%next, %each]
  %item = getelementptr [$Item x i8], ptr %items, i64 %lane
  %narrow_lane = load i32, ptr %item->source_lane
  %asked_lane = zext i32 %narrow_lane to i64
  %exists = icmp ult i64 %asked_lane, %count
  %source_lane = select i1 %exists, i64 %asked_lane, i64 %lane
  %asked = getelementptr [$Item x i8], ptr %items, i64 %source_lane
  %wait = load i32, ptr %asked->wait
  %has_returned = icmp eq i32 %wait, $FINISHED
  %source = select i1 %has_returned, ptr %item, ptr %asked
  %value = load i32, ptr %source->offered
  store i32 %value, ptr %item->received
  %next = add i64 %lane, 1
  %more = icmp ult i64 %next, %count
  br i1 %more, label %each, label %done
done:
  ret void
}

define internal void @ballot(ptr %items, i64 %count) {
entry:
  br label %collect
collect:
  %lane = phi i64 [0, %entry], [%next, %collect]
  %so_far = phi i32 [0, %entry], [%mask, %collect]
  %voter = getelementptr [$Item x i8], ptr %items, i64 %lane
  %wait = load i32, ptr %voter->wait
  %offered = load i32, ptr %voter->offered
  %has_returned = icmp eq i32 %wait, $FINISHED
  %vote = select i1 %has_returned, i32 0, i32 %offered
  %position = trunc i64 %lane to i32
  %bit = shl i32 %vote, %position
  %mask = or i32 %so_far, %bit
  %next = add i64 %lane, 1
  %more = icmp ult i64 %next, %count
  br i1 %more, label %collect, label %announce
announce:
  %index = phi i64 [0, %collect], [%next_index, %announce]
  %item = getelementptr [$Item x i8], ptr %items, i64 %index
  store i32 %mask, ptr %item->received
  %next_index = add i64 %index, 1
  %more_items = icmp ult i64 %next_index, %count
  br i1 %more_items, label %announce, label %done
done:
  ret void
}
