; A kernel whose work-items never wait for each other: one call runs the work-groups numbered from
; %first up to %end.
define void @cpu.start(ptr %shared_launch, ptr %worker, i64 %first, i64 %end) {
entry:
  ; No store of the kernel's can change these copies, so they end up in registers.
  %item = alloca [$Item x i8], align 8
  %launch = alloca [$Launch x i8], align 8
  %arguments = alloca [ARGUMENT_BYTES x i8], align 128
  %shared_arguments = load ptr, ptr %shared_launch->arguments
  call void @llvm.memcpy.p0.p0.i64(ptr %launch, ptr %shared_launch, i64 $Launch, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %arguments, ptr %shared_arguments, i64 ARGUMENT_BYTES, i1 false)
  %local_memory = load ptr, ptr %worker->memory
  store ptr %worker, ptr %item->worker
  store ptr %launch, ptr %item->launch
  store ptr %local_memory, ptr %item->local_memory
  store ptr %local_memory, ptr %item->team_memory
  %private_offset = load i64, ptr %launch->private_offset
  %private_memory = getelementptr i8, ptr %local_memory, i64 %private_offset
  store ptr %private_memory, ptr %item->private_memory
  %group_count = load <3 x i32>, ptr %launch->group_count, align 4
  %first_id = call <3 x i32> @cpu.unflatten(i64 %first, <3 x i32> %group_count)
  br label %each_group
each_group:
  %group = phi i64 [%first, %entry], [%next_group, %next]
  %group_id = phi <3 x i32> [%first_id, %entry], [%next_id, %next]
  %group_x = extractelement <3 x i32> %group_id, i32 0
  %group_y = extractelement <3 x i32> %group_id, i32 1
  %group_z = extractelement <3 x i32> %group_id, i32 2
  store i32 %group_x, ptr %item->group_id.x
  store i32 %group_y, ptr %item->group_id.y
  store i32 %group_z, ptr %item->group_id.z
  %width = call i64 @cpu.side.x(ptr %item, ptr %arguments)
  %height = call i64 @cpu.side.y(ptr %item, ptr %arguments)
  %depth = call i64 @cpu.side.z(ptr %item, ptr %arguments)
  br label %each_plane
each_plane:
  %z = phi i64 [0, %each_group], [%next_z, %plane_done]
  br label %each_row
each_row:
  %y = phi i64 [0, %each_plane], [%next_y, %each_row]
  %local_y = trunc nuw nsw i64 %y to i32
  %local_z = trunc nuw nsw i64 %z to i32
  store i32 %local_y, ptr %item->local_id.y
  store i32 %local_z, ptr %item->local_id.z
  call void @cpu.row(ptr %item, ptr %arguments, i64 %width)
  %next_y = add nuw nsw i64 %y, 1
  %more_rows = icmp ult i64 %next_y, %height
  br i1 %more_rows, label %each_row, label %plane_done
plane_done:
  %next_z = add nuw nsw i64 %z, 1
  %more_planes = icmp ult i64 %next_z, %depth
  br i1 %more_planes, label %each_plane, label %group_done
group_done:
  %next_group = add i64 %group, 1
  %next_id = call <3 x i32> @cpu.next_point(<3 x i32> %group_id, <3 x i32> %group_count)
  br i1 HAS_GROUPS, label %next, label %done
next:
  %is_interrupted = load volatile i32, ptr %shared_launch->is_interrupted
  %goes_on = icmp eq i32 %is_interrupted, 0
  %has_more = icmp ult i64 %next_group, %end
  %more_groups = and i1 %goes_on, %has_more
  br i1 %more_groups, label %each_group, label %done
done:
  ret void
}

define internal void @cpu.each_item(ptr %item, ptr %arguments, i64 %width, i1 %is_proved) alwaysinline {
entry:
  br label %each
each:
  %x = phi i64 [0, %entry], [%next_x, %each]
  %local_x = trunc nuw nsw i64 %x to i32
  store i32 %local_x, ptr %item->local_id.x
  call void @cpu.invoke(ptr %item, ptr %arguments, i1 %is_proved)
  %next_x = add nuw nsw i64 %x, 1
  %more_items = icmp ult i64 %next_x, %width
  br i1 %more_items, label %each, label %done
done:
  ret void
}
