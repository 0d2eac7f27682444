; A kernel whose work-items wait for each other: one call makes one of them a suspended coroutine.
; An item without a frame only learns how large a frame is, and how it must be aligned.
define void @cpu.start(ptr %item) presplitcoroutine {
entry:
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %frame = load ptr, ptr %item->frame
  %has_frame = icmp ne ptr %frame, null
  br i1 %has_frame, label %run, label %measure
measure:
  %size = call i64 @llvm.coro.size.i64()
  %alignment = call i32 @llvm.coro.align.i32()
  store i64 %size, ptr %item->local_memory
  store i32 %alignment, ptr %item->received
  ret void
run:
  %handle = call ptr @llvm.coro.begin(token %id, ptr %frame)
  store ptr %handle, ptr %item->frame ; the same address, but LLVM must see it escape
  call void @cpu.wait(ptr %item, i32 0, i32 $RUNNABLE)
  %launch = load ptr, ptr %item->launch
  %arguments = load ptr, ptr %launch->arguments
  call void @cpu.invoke(ptr %item, ptr %arguments, i1 false)
  call void @cpu.wait(ptr %item, i32 0, i32 $DONE)
  br label %cpu.suspended
cpu.suspended:
  call void @llvm.coro.end(ptr %handle, i1 false, token none)
  ret void
}

; Only the coroutine itself can suspend. Once this is inlined there, `cpu.leave` becomes a branch.
define internal void @cpu.wait(ptr %item, i32 %site, i32 %kind) alwaysinline {
  %placed_kind = shl i32 %kind, $WAIT_SHIFT
  %wait = or i32 %placed_kind, %site
  store i32 %wait, ptr %item->wait
  %outcome = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %outcome, label %suspended [i8 0, label %resumed]
suspended:
  call void @cpu.leave()
  unreachable
resumed:
  ret void
}

; Between two trips of a loop that polls: now and then the other work-items get a turn.
define internal void @cpu.spin(ptr %item, i32 %site, i64 %trips) alwaysinline {
entry:
  %since_last_turn = and i64 %trips, 15
  %is_due = icmp eq i64 %since_last_turn, 0
  br i1 %is_due, label %yield, label %done
yield:
  call void @cpu.wait(ptr %item, i32 0, i32 $RUNNABLE)
  br label %done
done:
  ret void
}

declare void @cpu.leave()
; From 1 on, another for each inlined copy of the call: lanes that came by different calls are apart.
declare i32 @cpu.number_of_copy()
