// The commonest of clang's builtins for NVPTX, which code for DPC++ calls under `#ifdef __NVPTX__`.

#define REGISTER(NAME, PTX) \
  inline int __nvvm_read_ptx_sreg_##NAME() { \
    int value; \
    asm volatile("mov.u32 %0, %%" PTX ";" : "=r"(value)); \
    return value; \
  }
#define PLAIN(NAME) REGISTER(NAME, #NAME)
#define AXES(NAME) \
  REGISTER(NAME##_x, #NAME ".x") REGISTER(NAME##_y, #NAME ".y") REGISTER(NAME##_z, #NAME ".z")
AXES(tid) AXES(ntid) AXES(ctaid) AXES(nctaid)
PLAIN(laneid) PLAIN(warpid) PLAIN(nwarpid) PLAIN(smid) PLAIN(nsmid) PLAIN(clock)
PLAIN(lanemask_eq) PLAIN(lanemask_le) PLAIN(lanemask_lt) PLAIN(lanemask_ge) PLAIN(lanemask_gt)

inline long long __nvvm_read_ptx_sreg_clock64() {
  long long value;
  asm volatile("mov.u64 %0, %%clock64;" : "=l"(value));
  return value;
}

#define SHUFFLE(MODE, SUFFIX, TYPE, CONSTRAINT) \
  inline TYPE __nvvm_shfl_sync_##MODE##_##SUFFIX(unsigned mask, TYPE value, int from, int end) { \
    asm volatile("shfl.sync." #MODE ".b32 %0, %0, %1, %2, %3;" \
                 : CONSTRAINT(value) : "r"(from), "r"(end), "r"(mask)); \
    return value; \
  }
#define SHUFFLES(MODE) SHUFFLE(MODE, i32, int, "+r") SHUFFLE(MODE, f32, float, "+f")
SHUFFLES(idx) SHUFFLES(up) SHUFFLES(down) SHUFFLES(bfly)

inline unsigned __nvvm_vote_ballot_sync(unsigned mask, bool vote) {
  unsigned votes;
  asm volatile("{.reg .pred p; setp.ne.u32 p, %1, 0; vote.sync.ballot.b32 %0, p, %2;}"
               : "=r"(votes) : "r"(int(vote)), "r"(mask));
  return votes;
}
inline void __nvvm_bar_warp_sync(unsigned mask) {
  asm volatile("bar.warp.sync %0;" :: "r"(mask) : "memory");
}
inline void __nvvm_membar_cta() { asm volatile("membar.cta;" ::: "memory"); }
inline void __nvvm_membar_gl() { asm volatile("membar.gl;" ::: "memory"); }
inline void __nvvm_membar_sys() { asm volatile("membar.sys;" ::: "memory"); }

inline int __nvvm_bitcast_f2i(float value) { return __builtin_bit_cast(int, value); }
inline float __nvvm_bitcast_i2f(int bits) { return __builtin_bit_cast(float, bits); }
