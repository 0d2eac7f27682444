; Meetings of non-uniform groups, of which one sub-group may hold several at a time.
;
; A lane waits for its `members` to come to the same site with the same mask. It then receives the
; offer of its `source_lane`, or, if that is beyond the sub-group, the mask of the lanes that offered
; other than 0. A lane without members waits for nobody: it receives the mask of all such lanes that
; made the same offer, which is how an opportunistic group is formed.

; Makes the lanes of each complete meeting runnable. Returns whether there was one.
define internal i1 @meet_some_lanes(ptr %items, i64 %count) noinline {
entry:
  br label %each
each:
  %lane = phi i64 [0, %entry], [%next, %tried]
  %had_met = phi i1 [false, %entry], [%have_met, %tried]
  %item = getelementptr [$Item x i8], ptr %items, i64 %lane
  %wait = load i32, ptr %item->wait
  %kind = lshr i32 %wait, $WAIT_SHIFT
  %is_waiting = icmp eq i32 %kind, $SOME_LANES
  br i1 %is_waiting, label %try, label %tried
try:
  %is_complete = call i1 @try_meeting(ptr %items, i64 %count, ptr %item)
  %with_this = or i1 %had_met, %is_complete
  br label %tried
tried:
  %have_met = phi i1 [%had_met, %each], [%with_this, %try]
  %next = add i64 %lane, 1
  %more = icmp ult i64 %next, %count
  br i1 %more, label %each, label %done
done:
  ret i1 %have_met
}

; As on a GPU, members that have returned are not waited for.
define internal i1 @try_meeting(ptr %items, i64 %count, ptr %leader) {
entry:
  %awaited = load i32, ptr %leader->wait
  %members = load i32, ptr %leader->members
  %leaders_offer = load i32, ptr %leader->offered
  %has_members = icmp ne i32 %members, 0
  br label %each
each:
  %lane = phi i64 [0, %entry], [%next, %counted]
  %present_so_far = phi i32 [0, %entry], [%present, %counted]
  %votes_so_far = phi i32 [0, %entry], [%votes, %counted]
  %item = getelementptr [$Item x i8], ptr %items, i64 %lane
  %position = trunc i64 %lane to i32
  %bit = shl i32 1, %position
  %wait = load i32, ptr %item->wait
  %its_members = load i32, ptr %item->members
  %offered = load i32, ptr %item->offered
  %is_here = icmp eq i32 %wait, %awaited
  %has_same_mask = icmp eq i32 %its_members, %members
  %has_same_offer = icmp eq i32 %offered, %leaders_offer
  %offer_suits = or i1 %has_members, %has_same_offer
  %is_alike = and i1 %has_same_mask, %offer_suits
  %is_present = select i1 %is_here, i1 %is_alike, i1 false
  %member_bit = and i32 %members, %bit
  %is_stranger = icmp eq i32 %member_bit, 0
  %has_returned = icmp eq i32 %wait, $FINISHED
  %is_excused = or i1 %is_stranger, %has_returned
  %is_fine = or i1 %is_present, %is_excused
  br i1 %is_fine, label %counted, label %incomplete
counted:
  %present_bit = select i1 %is_present, i32 %bit, i32 0
  %present = or i32 %present_so_far, %present_bit
  %says_yes = icmp ne i32 %offered, 0
  %vote = select i1 %says_yes, i32 %present_bit, i32 0
  %votes = or i32 %votes_so_far, %vote
  %next = add i64 %lane, 1
  %more = icmp ult i64 %next, %count
  br i1 %more, label %each, label %complete
complete:
  call void @release_lanes(ptr %items, i32 %present, i32 %votes)
  ret i1 true
incomplete:
  ret i1 false
}

; A lane that asks for one that is not present gets its own value.
define internal void @release_lanes(ptr %items, i32 %present, i32 %votes) {
entry:
  br label %each
each:
  %left = phi i32 [%present, %entry], [%rest, %each]
  %lane = call i32 @llvm.cttz.i32(i32 %left, i1 true)
  %item = getelementptr [$Item x i8], ptr %items, i32 %lane
  %asked = load i32, ptr %item->source_lane
  %is_shuffle = icmp ult i32 %asked, $SUB_GROUP_SIZE
  %asked_lane = select i1 %is_shuffle, i32 %asked, i32 %lane
  %from_asked = lshr i32 %present, %asked_lane
  %is_present = trunc i32 %from_asked to i1
  %source_lane = select i1 %is_present, i32 %asked_lane, i32 %lane
  %source = getelementptr [$Item x i8], ptr %items, i32 %source_lane
  %value = load i32, ptr %source->offered
  %received = select i1 %is_shuffle, i32 %value, i32 %votes
  store i32 %received, ptr %item->received
  store i32 $RUNNABLE, ptr %item->wait
  %below = sub i32 %left, 1
  %rest = and i32 %left, %below
  %more = icmp ne i32 %rest, 0
  br i1 %more, label %each, label %done
done:
  ret void
}
