; A pointer's top bit says that it came from `cluster_map`; the next 15 number its region from 1.

declare void @cpu.site(ptr, i32)

; The bounds of the region that %bits names, or null.
define internal ptr @cpu.region(ptr %item, i64 %bits) alwaysinline {
  %launch = load ptr, ptr %item->launch
  %regions = load ptr, ptr %launch->regions
  %region_count = load i64, ptr %launch->region_count
  %tag = lshr i64 %bits, $TAG_SHIFT
  %number = and i64 %tag, 32767
  %index = sub i64 %number, 1
  %exists = icmp ult i64 %index, %region_count
  %region = getelementptr [$Extent x i8], ptr %regions, i64 %index
  %result = select i1 %exists, ptr %region, ptr null
  ret ptr %result
}

; %pointer without its tag, if %size bytes may be accessed there.
define internal ptr @cpu.checked(ptr %item, i32 %site, ptr %pointer, i64 %size, i64 %alignment, i32 %fault) noinline {
entry:
  %bits = ptrtoint ptr %pointer to i64
  %address = and i64 %bits, $ADDRESS_MASK
  %tag = lshr i64 %bits, $TAG_SHIFT
  %number = and i64 %tag, 32767
  %is_empty = icmp eq i64 %size, 0
  br i1 %is_empty, label %allowed, label %find_region
find_region:
  %region = call ptr @cpu.region(ptr %item, i64 %bits)
  %has_region = icmp ne ptr %region, null
  br i1 %has_region, label %in_region, label %elsewhere
elsewhere:
  %is_untagged = icmp eq i64 %number, 0
  %is_past_null = icmp uge i64 %address, 65536
  %is_plausible = and i1 %is_untagged, %is_past_null
  br i1 %is_plausible, label %check_alignment, label %wild
wild:
  call void @cpu.fault(ptr %item, i32 %site, i32 %fault, i64 0, i64 %bits, i64 %size)
  unreachable
in_region:
  %own_memory = load i64, ptr %item->local_memory
  %is_mapped = icmp slt i64 %bits, 0
  br i1 %is_mapped, label %find_owner, label %compare
find_owner:
  %launch = load ptr, ptr %item->launch
  %stride = load i64, ptr %launch->local_stride
  %distance = sub i64 %address, %own_memory
  %largest_cluster = mul i64 %stride, 16
  %positive_distance = add i64 %distance, %largest_cluster
  %into_owner = urem i64 %positive_distance, %stride
  %other_memory = sub i64 %address, %into_owner
  br label %compare
compare:
  %local_memory = phi i64 [%own_memory, %in_region], [%other_memory, %find_owner]
  %locality = load i32, ptr %region->is_local
  %is_local = icmp ne i32 %locality, 0
  %origin = select i1 %is_local, i64 %local_memory, i64 0
  %relative_begin = load i64, ptr %region->begin
  %begin = add i64 %origin, %relative_begin
  %offset = sub i64 %address, %begin
  %region_size = load i64, ptr %region->size
  %room = call i64 @llvm.usub.sat.i64(i64 %region_size, i64 %offset)
  %fits = icmp ule i64 %size, %room
  br i1 %fits, label %check_alignment, label %outside
outside:
  call void @cpu.fault(ptr %item, i32 %site, i32 %fault, i64 %number, i64 %offset, i64 %size)
  unreachable
check_alignment:
  %low_bits = sub i64 %alignment, 1
  %excess = and i64 %address, %low_bits
  %is_aligned = icmp eq i64 %excess, 0
  br i1 %is_aligned, label %allowed, label %misaligned
misaligned:
  call void @cpu.fault(ptr %item, i32 %site, i32 $MISALIGNED, i64 %address, i64 %alignment, i64 0)
  unreachable
allowed:
  %untagged = inttoptr i64 %address to ptr
  ret ptr %untagged
}

define internal i1 @cpu.points_into_array(ptr %item, i64 %bits) alwaysinline {
entry:
  %region = call ptr @cpu.region(ptr %item, i64 %bits)
  %has_region = icmp ne ptr %region, null
  br i1 %has_region, label %compare, label %no
compare:
  %address = and i64 %bits, $ADDRESS_MASK
  %begin = load i64, ptr %region->begin
  %size = load i64, ptr %region->size
  %offset = sub i64 %address, %begin
  %is_inside = icmp ule i64 %offset, %size
  %locality = load i32, ptr %region->is_local
  %is_global = icmp eq i32 %locality, 0
  %result = and i1 %is_inside, %is_global
  ret i1 %result
no:
  ret i1 false
}

; Tags mean nothing after the launch, so pointers just written to an array lose theirs.
define internal void @cpu.untag_written(ptr %item, ptr %destination, i64 %size) noinline {
entry:
  %bits = ptrtoint ptr %destination to i64
  %address = and i64 %bits, $ADDRESS_MASK
  %words = inttoptr i64 %address to ptr
  %count = lshr i64 %size, 3
  %outlives_launch = call i1 @cpu.points_into_array(ptr %item, i64 %bits)
  br i1 %outlives_launch, label %each, label %done
each:
  %index = phi i64 [0, %entry], [%next, %inspect], [%next, %untag]
  %more = icmp ult i64 %index, %count
  br i1 %more, label %inspect, label %done
inspect:
  %next = add i64 %index, 1
  %place = getelementptr i64, ptr %words, i64 %index
  %word = load i64, ptr %place, align 1
  %is_pointer = call i1 @cpu.points_into_array(ptr %item, i64 %word)
  br i1 %is_pointer, label %untag, label %each
untag:
  %untagged = and i64 %word, $ADDRESS_MASK
  store i64 %untagged, ptr %place, align 1
  br label %each
done:
  ret void
}
