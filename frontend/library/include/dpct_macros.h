// Defined by the headers of dpct.
#define __dpct_inline__ inline
#define __dpct_noinline__ __attribute__((noinline))
#define __dpct_align__(n) __attribute__((aligned(n)))
