; A row of work-items runs without comparisons if `rows.py` can prove that all would pass.
define internal void @cpu.row(ptr %item, ptr %arguments, i64 %width) alwaysinline {
entry:
  %is_inside = call i1 @cpu.row_is_inside(ptr %item, ptr %arguments, i64 %width)
  br i1 %is_inside, label %proved, label %compared
proved:
  call void @cpu.each_item(ptr %item, ptr %arguments, i64 %width, i1 true)
  ret void
compared:
  call void @cpu.each_item(ptr %item, ptr %arguments, i64 %width, i1 false)
  ret void
}
