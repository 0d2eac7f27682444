; What the code of `guards.py` and `provenance.py` calls.

; Regions do not change during a launch, so to a kernel these read no memory.
declare [3 x i64] @cpu.search_room(ptr, ptr, ptr, i64) memory(none) nounwind willreturn speculatable
declare i1 @cpu.search_access(ptr, ptr, ptr, i64, i64, i64, i1) memory(none) nounwind willreturn cold

define internal ptr @cpu.local_address(ptr %item, i64 %offset) alwaysinline {
  %memory = load ptr, ptr %item->local_memory
  %dynamic_part = getelementptr i8, ptr %memory, i64 DYNAMIC_OFFSET
  %address = getelementptr i8, ptr %dynamic_part, i64 %offset
  ret ptr %address
}

define internal ptr @cpu.private_address(ptr %item, i64 %offset) alwaysinline {
  %memory = load ptr, ptr %item->private_memory
  %address = getelementptr i8, ptr %memory, i64 %offset
  ret ptr %address
}

define internal i64 @cpu.scratch_bytes(ptr %item) alwaysinline {
  %launch = load ptr, ptr %item->launch
  %size = load i64, ptr %launch->scratch_bytes
  ret i64 %size
}

define internal i1 @cpu.is_aligned(i64 %address, i64 %alignment) alwaysinline {
  %low_bits = sub i64 %alignment, 1
  %excess = and i64 %address, %low_bits
  %is_aligned = icmp eq i64 %excess, 0
  ret i1 %is_aligned
}

define internal i64 @cpu.limit(i64 %room, i64 %size, i64 %root, i64 %alignment) alwaysinline {
  %last_byte = sub i64 %size, 1
  %limit = call i64 @llvm.usub.sat.i64(i64 %room, i64 %last_byte)
  %is_aligned = call i1 @cpu.is_aligned(i64 %root, i64 %alignment)
  %result = select i1 %is_aligned, i64 %limit, i64 0
  ret i64 %result
}

define internal i1 @cpu.fits(i64 %start, i64 %size, i64 %room, i64 %address, i64 %alignment) alwaysinline {
  %left = call i64 @llvm.usub.sat.i64(i64 %room, i64 %start)
  %is_inside = icmp ule i64 %size, %left
  %is_aligned = call i1 @cpu.is_aligned(i64 %address, i64 %alignment)
  %fits = and i1 %is_inside, %is_aligned
  ret i1 %fits
}

; The offset and size to check for an aligned pair of bytes that is to change from %old to %new.
define internal [2 x i64] @cpu.bytes_needed(i64 %root, i64 %offset, i64 %before, i64 %room, i16 %old, i16 %new) alwaysinline {
  %start = add i64 %before, %offset
  %address = add i64 %root, %offset
  %is_aligned = call i1 @cpu.is_aligned(i64 %address, i64 2)
  %change = xor i16 %old, %new
  %first_change = trunc i16 %change to i8
  %first_stays = icmp eq i8 %first_change, 0
  %second_stays = icmp ult i16 %change, 256
  %second = add i64 %start, 1
  %first_is_outside = icmp eq i64 %second, 0
  %second_is_outside = icmp eq i64 %second, %room
  %may_skip_first = and i1 %first_stays, %first_is_outside
  %may_skip_second = and i1 %second_stays, %second_is_outside
  %may_skip_one = or i1 %may_skip_first, %may_skip_second
  %skips_first = and i1 %is_aligned, %may_skip_first
  %skips_one = and i1 %is_aligned, %may_skip_one
  %skipped = zext i1 %skips_first to i64
  %needed_offset = add i64 %offset, %skipped
  %needed_size = select i1 %skips_one, i64 1, i64 2
  %half = insertvalue [2 x i64] poison, i64 %needed_offset, 0
  %both = insertvalue [2 x i64] %half, i64 %needed_size, 1
  ret [2 x i64] %both
}

define internal [3 x i64] @cpu.room_at(ptr %item, i64 %root) alwaysinline {
  %copy = load ptr, ptr %item->launch
  %launch = load ptr, ptr %copy->original
  %team = load ptr, ptr %item->team_memory
  %private = load ptr, ptr %item->private_memory
  %room = call [3 x i64] @cpu.search_room(ptr %launch, ptr %team, ptr %private, i64 %root)
  ret [3 x i64] %room
}

; A second chance for a pointer that was looked up: regions may touch or overlap.
define internal i1 @cpu.is_in_some_region(ptr %item, i64 %fault, i64 %alignment, i64 %number, i64 %root, i64 %offset, i64 %size) alwaysinline {
entry:
  %address = add i64 %root, %offset
  %is_aligned = call i1 @cpu.is_aligned(i64 %address, i64 %alignment)
  %was_looked_up = icmp eq i64 %number, 0
  %has_chance = and i1 %is_aligned, %was_looked_up
  br i1 %has_chance, label %search, label %no
search:
  %copy = load ptr, ptr %item->launch
  %launch = load ptr, ptr %copy->original
  %team = load ptr, ptr %item->team_memory
  %private = load ptr, ptr %item->private_memory
  %writes = icmp eq i64 %fault, $BAD_WRITE
  %is_found = call i1 @cpu.search_access(ptr %launch, ptr %team, ptr %private, i64 %root, i64 %address, i64 %size, i1 %writes)
  ret i1 %is_found
no:
  ret i1 false
}

define internal void @cpu.refuse(ptr %item, i32 %site, i64 %fault, i64 %alignment, i64 %number, i64 %root, i64 %offset, i64 %size) alwaysinline noreturn {
  %worker = load ptr, ptr %item->worker
  store i64 %root, ptr %worker->root
  store i64 %alignment, ptr %worker->alignment
  %narrow_fault = trunc i64 %fault to i32
  call void @cpu.fault(ptr %item, i32 %site, i32 %narrow_fault, i64 %number, i64 %offset, i64 %size)
  unreachable
}

; A whole guard, for a function that has too many to branch at each.
define internal preserve_mostcc void @cpu.require(ptr %item, i32 %site, i64 %fault, i64 %alignment, i64 %number, i64 %root, i64 %offset, i64 %size, i64 %before, i64 %room) noinline {
entry:
  %start = add i64 %before, %offset
  %address = add i64 %root, %offset
  %fits = call i1 @cpu.fits(i64 %start, i64 %size, i64 %room, i64 %address, i64 %alignment)
  br i1 %fits, label %allowed, label %search
search:
  %is_found = call i1 @cpu.is_in_some_region(ptr %item, i64 %fault, i64 %alignment, i64 %number, i64 %root, i64 %offset, i64 %size)
  br i1 %is_found, label %allowed, label %refused
refused:
  call void @cpu.refuse(ptr %item, i32 %site, i64 %fault, i64 %alignment, i64 %number, i64 %root, i64 %offset, i64 %size)
  unreachable
allowed:
  ret void
}
