; Leaves the kernel from any depth, for the start of `cpu.work`. Nothing on the way needs cleaning up.
define internal void @cpu.fault(ptr %item, i32 %site, i32 %fault, i64 %first, i64 %second, i64 %third) alwaysinline noreturn {
  %worker = load ptr, ptr %item->worker
  call void @llvm.memcpy.p0.p0.i64(ptr %worker->culprit, ptr %item, i64 $Item, i1 false)
  store i32 %site, ptr %worker->site
  store i32 %fault, ptr %worker->fault
  store i64 %first, ptr %worker->first
  store i64 %second, ptr %worker->second
  store i64 %third, ptr %worker->third
  call void @_longjmp(ptr %worker->escape, i32 1)
  unreachable
}

declare void @_longjmp(ptr, i32) cold noreturn nounwind
