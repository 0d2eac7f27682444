; A kernel whose work-items never wait for each other: one call runs a whole work-group.
define void @cpu.start(ptr %group) {
entry:
  ; No store of the kernel's can change these copies, so they end up in registers.
  %item = alloca [$Item x i8], align 8
  %launch = alloca [$Launch x i8], align 8
  %arguments = alloca [ARGUMENT_BYTES x i8], align 128
  %shared_launch = load ptr, ptr %group->launch
  %shared_arguments = load ptr, ptr %shared_launch->arguments
  call void @llvm.memcpy.p0.p0.i64(ptr %item, ptr %group, i64 $Item, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %launch, ptr %shared_launch, i64 $Launch, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %arguments, ptr %shared_arguments, i64 ARGUMENT_BYTES, i1 false)
  store ptr %launch, ptr %item->launch
  %width = load i32, ptr %launch->local_size.x
  %height = load i32, ptr %launch->local_size.y
  %depth = load i32, ptr %launch->local_size.z
  br label %each_plane
each_plane:
  %z = phi i32 [0, %entry], [%next_z, %plane_done]
  br label %each_row
each_row:
  %y = phi i32 [0, %each_plane], [%next_y, %row_done]
  br label %each_item
each_item:
  %x = phi i32 [0, %each_row], [%next_x, %each_item]
  store i32 %x, ptr %item->local_id.x
  store i32 %y, ptr %item->local_id.y
  store i32 %z, ptr %item->local_id.z
  call void @cpu.invoke(ptr %item, ptr %arguments)
  %next_x = add nuw nsw i32 %x, 1
  %more_items = icmp ult i32 %next_x, %width
  br i1 %more_items, label %each_item, label %row_done
row_done:
  %next_y = add i32 %y, 1
  %more_rows = icmp ult i32 %next_y, %height
  br i1 %more_rows, label %each_row, label %plane_done
plane_done:
  %next_z = add i32 %z, 1
  %more_planes = icmp ult i32 %next_z, %depth
  br i1 %more_planes, label %each_plane, label %done
done:
  store i32 $FINISHED, ptr %group->wait
  ret void
}
