; With checks, a loop looks out for Ctrl-C on each trip.
define internal void @cpu.look_out(ptr %group) alwaysinline {
entry:
  %copy = load ptr, ptr %group->launch
  %launch = load ptr, ptr %copy->original
  %is_interrupted = load volatile i32, ptr %launch->is_interrupted
  %goes_on = icmp eq i32 %is_interrupted, 0
  br i1 %goes_on, label %done, label %stop
stop:
  %worker = load ptr, ptr %group->worker
  store i32 $INTERRUPTED, ptr %worker->fault
  call void @cpu.escape(ptr %group)
  unreachable
done:
  ret void
}

; Ends the launch with the fault that was recorded last.
define internal void @cpu.escape(ptr %group) alwaysinline noreturn {
  %worker = load ptr, ptr %group->worker
  call void @_longjmp(ptr %worker->escape, i32 1)
  unreachable
}
