; Written for one work-item, and then rewritten for all. Its parameters point to memory that stays
; the same while it runs.
define internal void @cpu.group(ptr noalias readonly %group, ptr noalias readonly %launch, ptr noalias readonly %arguments) noinline {
  %item = alloca [$Item x i8], align 8
  ; Field by field: a block that only a fault reads would stay in memory, once for each work-item.
  %worker = load ptr, ptr %group->worker
  store ptr %worker, ptr %item->worker
  %local_memory = load ptr, ptr %group->local_memory
  store ptr %local_memory, ptr %item->local_memory
  %team_memory = load ptr, ptr %group->team_memory
  store ptr %team_memory, ptr %item->team_memory
  %private_memory = load ptr, ptr %group->private_memory
  store ptr %private_memory, ptr %item->private_memory
  %group_id_x = load i32, ptr %group->group_id.x
  store i32 %group_id_x, ptr %item->group_id.x
  %group_id_y = load i32, ptr %group->group_id.y
  store i32 %group_id_y, ptr %item->group_id.y
  %group_id_z = load i32, ptr %group->group_id.z
  store i32 %group_id_z, ptr %item->group_id.z
  %x = call i32 @cpu.id.x()
  %y = call i32 @cpu.id.y()
  %z = call i32 @cpu.id.z()
  store ptr %launch, ptr %item->launch
  store i32 %x, ptr %item->local_id.x
  store i32 %y, ptr %item->local_id.y
  store i32 %z, ptr %item->local_id.z
  call void @cpu.invoke(ptr %item, ptr %arguments, i1 false)
  ret void
}

; For `loops.ll`, a work-group is then one row.
define internal void @cpu.row(ptr %item, ptr %arguments, i64 %width) alwaysinline {
  %launch = load ptr, ptr %item->launch
  call void @cpu.group(ptr %item, ptr %launch, ptr %arguments)
  ret void
}

declare range(i32 0, 1024) i32 @cpu.id.x() memory(none) nounwind willreturn speculatable
declare range(i32 0, 1024) i32 @cpu.id.y() memory(none) nounwind willreturn speculatable
declare range(i32 0, 1024) i32 @cpu.id.z() memory(none) nounwind willreturn speculatable
declare range(i32 0, 1024) i32 @cpu.id.linear() memory(none) nounwind willreturn speculatable

declare void @cpu.meet.group() convergent nomerge nounwind
declare void @cpu.meet.sub_group() convergent nomerge nounwind
; The value that the work-item with this linear id has given.
declare i32 @cpu.meet.shuffle(i32 %value, i32 %source) convergent nomerge nounwind
; The value given by the one that many further on, or anything if there is none. It is under 32.
declare i32 @cpu.meet.shift(i32 %value, i32 %distance) convergent nomerge nounwind
; The bits that all lanes of the sub-group have given.
declare i32 @cpu.meet.ballot(i32 %bit) convergent nomerge nounwind
