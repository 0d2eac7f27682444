; The order in which teams, sub-groups and work-items take their turns.

; A key for a new order, from the SplitMix64 generator.
define internal i64 @new_order(ptr %launch) alwaysinline {
entry:
  %is_shuffled = load i32, ptr %launch->is_shuffled
  %is_plain = icmp eq i32 %is_shuffled, 0
  br i1 %is_plain, label %plain, label %draw
plain:
  ret i64 0
draw:
  %state = load i64, ptr %launch->random
  %next = add i64 %state, u0x9E3779B97F4A7C15
  store i64 %next, ptr %launch->random
  %key = call i64 @scrambled(i64 %next)
  ret i64 %key
}

define internal i64 @scrambled(i64 %a) alwaysinline {
  %a_high = lshr i64 %a, 30
  %a_mixed = xor i64 %a, %a_high
  %b = mul i64 %a_mixed, u0xBF58476D1CE4E5B9
  %b_high = lshr i64 %b, 27
  %b_mixed = xor i64 %b, %b_high
  %c = mul i64 %b_mixed, u0x94D049BB133111EB
  %c_high = lshr i64 %c, 31
  %result = xor i64 %c, %c_high
  ret i64 %result
}

; Which of %count has this turn. The key 0 leaves them in rising order.
define internal i64 @in_order(i64 %key, i64 %turn, i64 %count) alwaysinline {
entry:
  %is_plain = icmp eq i64 %key, 0
  br i1 %is_plain, label %plain, label %shuffle
plain:
  ret i64 %turn
shuffle:
  %index = call i64 @shuffled(i64 %key, i64 %turn, i64 %count)
  ret i64 %index
}

; A Feistel network permutes a power of four numbers. It is applied until the result is below %count.
define internal i64 @shuffled(i64 %key, i64 %turn, i64 %count) noinline {
entry:
  %unused_bits = call i64 @llvm.ctlz.i64(i64 %count, i1 false)
  %bits = sub i64 65, %unused_bits
  %half_bits = lshr i64 %bits, 1
  %half_size = shl i64 1, %half_bits
  %mask = sub i64 %half_size, 1
  br label %round
round:
  %number = phi i64 [%turn, %entry], [%mixed, %round], [%mixed, %compare]
  %step = phi i64 [0, %entry], [%next_step, %round], [0, %compare]
  %high = lshr i64 %number, %half_bits
  %low = and i64 %number, %mask
  %placed_step = shl i64 %step, 32
  %round_key = add i64 %key, %placed_step
  %keyed = add i64 %round_key, %low
  %noise = call i64 @scrambled(i64 %keyed)
  %noisy = xor i64 %high, %noise
  %new_low = and i64 %noisy, %mask
  %new_high = shl i64 %low, %half_bits
  %mixed = or i64 %new_high, %new_low
  %next_step = add i64 %step, 1
  %more_rounds = icmp ult i64 %next_step, 6
  br i1 %more_rounds, label %round, label %compare
compare:
  %exists = icmp ult i64 %mixed, %count
  br i1 %exists, label %done, label %round
done:
  ret i64 %mixed
}

define internal i64 @in_lane_order(ptr %launch, i64 %key, i64 %turn, i64 %count) alwaysinline {
  %reverses_lanes = load i32, ptr %launch->reverses_lanes
  %is_forward = icmp eq i32 %reverses_lanes, 0
  %last = sub i64 %count, 1
  %backward = sub i64 %last, %turn
  %forward = call i64 @in_order(i64 %key, i64 %turn, i64 %count)
  %index = select i1 %is_forward, i64 %forward, i64 %backward
  ret i64 %index
}
