; Gives each lane the bits of its whole sub-group. Both ends are linear ids.
define internal void @cpu.count_votes(ptr %bits, i64 %first, i64 %end) noinline {
entry:
  br label %each_sub_group
each_sub_group:
  %leader = phi i64 [%first, %entry], [%next_leader, %counted]
  %next_leader = add nuw nsw i64 %leader, 32
  %place = getelementptr i32, ptr %bits, i64 %leader
  %lanes = sub i64 %end, %leader
  %is_full = icmp uge i64 %lanes, 32
  br i1 %is_full, label %full, label %short
full:
  %all = load <32 x i32>, ptr %place, align 4
  %of_all = call i32 @llvm.vector.reduce.or.v32i32(<32 x i32> %all)
  br label %counted
short:
  %lane = phi i64 [0, %each_sub_group], [%next_lane, %short]
  %so_far = phi i32 [0, %each_sub_group], [%of_some, %short]
  %its_place = getelementptr i32, ptr %place, i64 %lane
  %bit = load volatile i32, ptr %its_place ; volatile, since this loop is not worth vectorising
  %of_some = or i32 %so_far, %bit
  %next_lane = add nuw nsw i64 %lane, 1
  %more_lanes = icmp ult i64 %next_lane, %lanes
  br i1 %more_lanes, label %short, label %counted
counted:
  %mask = phi i32 [%of_all, %full], [%of_some, %short]
  %single = insertelement <32 x i32> poison, i32 %mask, i32 0
  %copies = shufflevector <32 x i32> %single, <32 x i32> poison, <32 x i32> zeroinitializer
  store <32 x i32> %copies, ptr %place, align 4
  %more = icmp ult i64 %next_leader, %end
  br i1 %more, label %each_sub_group, label %done
done:
  ret void
}
