; Leaves the kernel from any depth, for the start of `cpu.work`. Nothing on the way needs cleaning up.
define internal void @cpu.fault(ptr %item, i32 %site, i32 %fault, i64 %first, i64 %second, i64 %third) alwaysinline noreturn {
  %worker = load ptr, ptr %item->worker
  %culprit = getelementptr i8, ptr %worker->culprit, i64 0
  call void @llvm.memcpy.p0.p0.i64(ptr %culprit->team_memory, ptr %item->team_memory, i64 $REPORTED_BYTES, i1 false)
  store i32 %site, ptr %worker->site
  store i32 %fault, ptr %worker->fault
  store i64 %first, ptr %worker->first
  store i64 %second, ptr %worker->second
  store i64 %third, ptr %worker->third
  call void @_longjmp(ptr %worker->escape, i32 1)
  unreachable
}

define internal void @cpu.trap(ptr %item, i32 %site) alwaysinline noreturn {
  call void @cpu.fault(ptr %item, i32 %site, i32 $TRAP, i64 0, i64 0, i64 0)
  unreachable
}

; Between two trips of a loop, after %trips of them: a long one looks out for Ctrl-C.
define internal void @cpu.repeat(ptr %item, i32 %site, i64 %trips) alwaysinline {
entry:
  %is_long = icmp ugt i64 %trips, 1024
  br i1 %is_long, label %look, label %done
look:
  %copy = load ptr, ptr %item->launch
  %launch = load ptr, ptr %copy->original
  %is_interrupted = load volatile i32, ptr %launch->is_interrupted
  %goes_on = icmp eq i32 %is_interrupted, 0
  br i1 %goes_on, label %done, label %stop
stop:
  call void @cpu.fault(ptr %item, i32 %site, i32 $INTERRUPTED, i64 0, i64 0, i64 0)
  unreachable
done:
  ret void
}

define internal void @cpu.note_index(ptr %item, i32 %dimension, i64 %index) alwaysinline {
  %place = getelementptr i64, ptr %item->index, i32 %dimension
  store i64 %index, ptr %place
  ret void
}

declare void @_longjmp(ptr, i32) cold noreturn nounwind
