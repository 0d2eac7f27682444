; Finds an address among the regions of a launch. The same for every kernel, so compiled once.

; Where a region begins for this work-item. In a cluster, local memory is that which holds %address.
define internal i64 @start_of(ptr %region, ptr %launch, ptr %team, ptr %private, i64 %address) alwaysinline {
entry:
  %begin = load i64, ptr %region->begin
  %space = load i32, ptr %region->space
  switch i32 %space, label %global [i32 $LOCAL, label %local i32 $PRIVATE, label %own]
global:
  ret i64 %begin
own:
  %private_start = ptrtoint ptr %private to i64
  %in_private = add i64 %private_start, %begin
  ret i64 %in_private
local:
  %team_start = ptrtoint ptr %team to i64
  %in_first_group = add i64 %team_start, %begin
  %stride = load i64, ptr %launch->local_stride
  %all_groups = load i64, ptr %launch->items_offset
  %distance = sub i64 %address, %team_start
  %is_past_first = icmp uge i64 %distance, %stride
  %is_in_team = icmp ult i64 %distance, %all_groups
  %is_in_another = and i1 %is_past_first, %is_in_team
  br i1 %is_in_another, label %another_group, label %first_group
first_group:
  ret i64 %in_first_group
another_group:
  %group = udiv i64 %distance, %stride
  %skipped = mul i64 %group, %stride
  %in_that_group = add i64 %in_first_group, %skipped
  ret i64 %in_that_group
}

; Of the first region that holds %root: the bytes before it, and those that may be read and written.
define [3 x i64] @cpu.search_room(ptr %launch, ptr %team, ptr %private, i64 %root) {
entry:
  %regions = load ptr, ptr %launch->regions
  %count = load i64, ptr %launch->region_count
  br label %each
each:
  %index = phi i64 [0, %entry], [%next, %compare]
  %more = icmp ult i64 %index, %count
  br i1 %more, label %compare, label %nowhere
compare:
  %next = add i64 %index, 1
  %region = getelementptr [$Extent x i8], ptr %regions, i64 %index
  %start = call i64 @start_of(ptr %region, ptr %launch, ptr %team, ptr %private, i64 %root)
  %before = sub i64 %root, %start
  %size = load i64, ptr %region->size
  %holds_it = icmp ult i64 %before, %size
  br i1 %holds_it, label %found, label %each
found:
  %writable = load i64, ptr %region->writable
  %one = insertvalue [3 x i64] poison, i64 %before, 0
  %two = insertvalue [3 x i64] %one, i64 %size, 1
  %room = insertvalue [3 x i64] %two, i64 %writable, 2
  ret [3 x i64] %room
nowhere:
  ret [3 x i64] zeroinitializer
}

; An access must lie in a region that %root points into or just past. If there is none, as for an
; array that counts from 1, any region will do.
define i1 @cpu.search_access(ptr %launch, ptr %team, ptr %private, i64 %root, i64 %address, i64 %bytes, i1 %writes) {
entry:
  %regions = load ptr, ptr %launch->regions
  %count = load i64, ptr %launch->region_count
  br label %each
each:
  %index = phi i64 [0, %entry], [%next, %compare]
  %has_root = phi i1 [false, %entry], [%now_has_root, %compare]
  %has_access = phi i1 [false, %entry], [%now_has_access, %compare]
  %more = icmp ult i64 %index, %count
  br i1 %more, label %compare, label %done
compare:
  %next = add i64 %index, 1
  %region = getelementptr [$Extent x i8], ptr %regions, i64 %index
  %start = call i64 @start_of(ptr %region, ptr %launch, ptr %team, ptr %private, i64 %address)
  %size = load i64, ptr %region->size
  %writable = load i64, ptr %region->writable
  %room = select i1 %writes, i64 %writable, i64 %size
  %root_offset = sub i64 %root, %start
  %holds_root = icmp ule i64 %root_offset, %size
  %offset = sub i64 %address, %start
  %left = call i64 @llvm.usub.sat.i64(i64 %room, i64 %offset)
  %holds_access = icmp ule i64 %bytes, %left
  %now_has_root = or i1 %has_root, %holds_root
  %now_has_access = or i1 %has_access, %holds_access
  %holds_both = and i1 %holds_root, %holds_access
  br i1 %holds_both, label %found, label %each
found:
  ret i1 true
done:
  %is_stray = xor i1 %has_root, true
  %is_allowed = and i1 %is_stray, %has_access
  ret i1 %is_allowed
}
