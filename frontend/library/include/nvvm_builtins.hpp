// The commonest of clang's builtins for NVPTX, which code for DPC++ calls under `#ifdef __NVPTX__`:
// those that read special registers, and those by which work-items meet.

#define REGISTER(TYPE, NAME, MOVE, CONSTRAINT) \
  inline TYPE __nvvm_read_ptx_sreg_##NAME() { \
    TYPE value; \
    asm volatile(MOVE ";" : CONSTRAINT(value)); \
    return value; \
  }
#define NAMED(NAME, PTX) REGISTER(int, NAME, "mov.u32 %0, %%" PTX, "=r")
#define PLAIN(NAME) NAMED(NAME, #NAME)
#define WIDE(TYPE, NAME) REGISTER(TYPE, NAME, "mov.u64 %0, %%" #NAME, "=l")
#define AXES(NAME) \
  NAMED(NAME##_x, #NAME ".x") NAMED(NAME##_y, #NAME ".y") NAMED(NAME##_z, #NAME ".z")
AXES(tid) AXES(ntid) AXES(ctaid) AXES(nctaid)
AXES(clusterid) AXES(nclusterid) AXES(cluster_ctaid) AXES(cluster_nctaid)
PLAIN(cluster_ctarank) PLAIN(cluster_nctarank)
PLAIN(laneid) PLAIN(warpid) PLAIN(nwarpid) PLAIN(smid) PLAIN(nsmid) PLAIN(gridid) PLAIN(clock)
PLAIN(lanemask_eq) PLAIN(lanemask_le) PLAIN(lanemask_lt) PLAIN(lanemask_ge) PLAIN(lanemask_gt)
WIDE(long long, clock64) WIDE(unsigned long long, globaltimer)
REGISTER(int, warpsize, "mov.u32 %0, WARP_SZ", "=r")

#define SHUFFLE(MODE, SUFFIX, TYPE, CONSTRAINT) \
  inline TYPE __nvvm_shfl_sync_##MODE##_##SUFFIX(unsigned mask, TYPE value, int from, int end) { \
    asm volatile("shfl.sync." #MODE ".b32 %0, %0, %1, %2, %3;" \
                 : CONSTRAINT(value) : "r"(from), "r"(end), "r"(mask)); \
    return value; \
  }
#define SHUFFLES(MODE) SHUFFLE(MODE, i32, int, "+r") SHUFFLE(MODE, f32, float, "+f")
SHUFFLES(idx) SHUFFLES(up) SHUFFLES(down) SHUFFLES(bfly)

// `asm` has no constraint for a predicate, so `p` stands for operand 1, and may be the result.
#define WITH_PREDICATE(PTX) "{.reg .pred p; setp.ne.u32 p, %1, 0; " PTX ";}"
#define FROM_PREDICATE "; selp.u32 %0, 1, 0, p"
#define VOTE(TYPE, NAME, PTX) \
  inline TYPE __nvvm_vote_##NAME##_sync(unsigned mask, bool vote) { \
    unsigned result; \
    asm volatile(WITH_PREDICATE(PTX) : "=r"(result) : "r"(int(vote)), "r"(mask)); \
    return result; \
  }
#define AGREEMENT(NAME) VOTE(bool, NAME, "vote.sync." #NAME ".pred p, p, %2" FROM_PREDICATE)
VOTE(unsigned, ballot, "vote.sync.ballot.b32 %0, p, %2")
AGREEMENT(all) AGREEMENT(any) AGREEMENT(uni)

#define MATCH(BITS, TYPE, CONSTRAINT) \
  inline unsigned __nvvm_match_any_sync_i##BITS(unsigned mask, TYPE value) { \
    unsigned alike; \
    asm volatile("match.any.sync.b" #BITS " %0, %1, %2;" \
                 : "=r"(alike) : CONSTRAINT(value), "r"(mask)); \
    return alike; \
  } \
  inline unsigned __nvvm_match_all_sync_i##BITS##p(unsigned mask, TYPE value, int* are_alike) { \
    unsigned alike; \
    asm volatile("match.all.sync.b" #BITS " %0, %1, %2;" \
                 : "=r"(alike) : CONSTRAINT(value), "r"(mask)); \
    *are_alike = alike != 0; \
    return alike; \
  }
MATCH(32, unsigned, "r") MATCH(64, long long, "l")

#define REDUX(TYPE, NAME, PTX) \
  inline TYPE __nvvm_redux_sync_##NAME(TYPE value, int mask) { \
    asm volatile("redux.sync." PTX " %0, %0, %1;" : "+r"(value) : "r"(mask)); \
    return value; \
  }
REDUX(int, add, "add.s32") REDUX(int, min, "min.s32") REDUX(int, max, "max.s32")
REDUX(unsigned, umin, "min.u32") REDUX(unsigned, umax, "max.u32")
REDUX(int, and, "and.b32") REDUX(int, or, "or.b32") REDUX(int, xor, "xor.b32")

inline unsigned __nvvm_activemask() {
  unsigned mask;
  asm volatile("activemask.b32 %0;" : "=r"(mask));
  return mask;
}

#define COUNTING(NAME, PTX) \
  inline int __nvvm_bar0_##NAME(int vote) { \
    int result; \
    asm volatile(WITH_PREDICATE(PTX) : "=r"(result) : "r"(vote) : "memory"); \
    return result; \
  }
COUNTING(popc, "bar.red.popc.u32 %0, 0, p")
COUNTING(and, "bar.red.and.pred p, 0, p" FROM_PREDICATE)
COUNTING(or, "bar.red.or.pred p, 0, p" FROM_PREDICATE)

#define ORDERING(NAME, PTX) inline void NAME() { asm volatile(PTX ";" ::: "memory"); }
#define ORDERING_BY(NAME, CONSTRAINT, PTX) \
  inline void NAME(unsigned operand) { asm volatile(PTX " %0;" :: CONSTRAINT(operand) : "memory"); }
inline void __syncthreads() { __intrinsic<void>("barrier.group"); }
ORDERING_BY(__nvvm_bar_sync, "r", "bar.sync")
ORDERING_BY(__nvvm_bar_warp_sync, "r", "bar.warp.sync")
ORDERING_BY(__nvvm_barrier_sync, "r", "barrier.sync")
inline void __nvvm_barrier_sync_cnt(unsigned barrier, unsigned count) {
  asm volatile("barrier.sync %0, %1;" :: "r"(barrier), "r"(count) : "memory");
}
ORDERING(__nvvm_barrier_cluster_arrive, "barrier.cluster.arrive")
ORDERING(__nvvm_barrier_cluster_arrive_relaxed, "barrier.cluster.arrive.relaxed")
ORDERING(__nvvm_barrier_cluster_wait, "barrier.cluster.wait")
ORDERING(__nvvm_membar_cta, "membar.cta")
ORDERING(__nvvm_membar_gl, "membar.gl")
ORDERING(__nvvm_membar_sys, "membar.sys")
ORDERING(__nvvm_fence_sc_cluster, "fence.sc.cluster")

ORDERING(__nvvm_cp_async_commit_group, "cp.async.commit_group")
ORDERING(__nvvm_cp_async_wait_all, "cp.async.wait_all")
ORDERING_BY(__nvvm_cp_async_wait_group, "n", "cp.async.wait_group")
#define COPY(CACHE, BYTES) \
  inline void __nvvm_cp_async_##CACHE##_shared_global_##BYTES(void* to, const void* from, \
                                                              int read = BYTES) { \
    asm volatile("cp.async." #CACHE ".shared.global [%0], [%1], " #BYTES ", %2;" \
                 :: "l"(to), "l"(from), "r"(read) : "memory"); \
  }
COPY(ca, 4) COPY(ca, 8) COPY(ca, 16) COPY(cg, 16)
