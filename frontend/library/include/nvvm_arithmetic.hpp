// Those of clang's builtins for NVPTX that compute with one instruction, or load.

#define UNARY(NAME, RESULT, OUT, TYPE, IN, PTX) \
  inline RESULT __nvvm_##NAME(TYPE a) { \
    RESULT result; \
    asm(PTX " %0, %1;" : "=" OUT(result) : IN(a)); \
    return result; \
  }
#define BINARY(NAME, TYPE, IN, PTX) \
  inline TYPE __nvvm_##NAME(TYPE a, TYPE b) { \
    asm(PTX " %0, %0, %1;" : "+" IN(a) : IN(b)); \
    return a; \
  }
#define TERNARY(NAME, TYPE, IN, PTX) \
  inline TYPE __nvvm_##NAME(TYPE a, TYPE b, TYPE c) { \
    asm(PTX " %0, %0, %1, %2;" : "+" IN(a) : IN(b), IN(c)); \
    return a; \
  }

#define OF_FLOAT(NAME, PTX) UNARY(NAME, float, "f", float, "f", PTX)
#define APPROXIMATE(NAME) \
  OF_FLOAT(NAME##_approx_f, #NAME ".approx.f32") \
  OF_FLOAT(NAME##_approx_ftz_f, #NAME ".approx.ftz.f32")
APPROXIMATE(ex2) APPROXIMATE(lg2) APPROXIMATE(sin) APPROXIMATE(cos)
APPROXIMATE(sqrt) APPROXIMATE(rsqrt)
OF_FLOAT(rcp_approx_ftz_f, "rcp.approx.ftz.f32")
OF_FLOAT(saturate_f, "cvt.sat.f32.f32")
BINARY(div_approx_f, float, "f", "div.approx.f32")
BINARY(div_approx_ftz_f, float, "f", "div.approx.ftz.f32")
BINARY(fmin_f, float, "f", "min.f32") BINARY(fmin_d, double, "d", "min.f64")
BINARY(fmax_f, float, "f", "max.f32") BINARY(fmax_d, double, "d", "max.f64")

#define ROUNDED(MODE, LETTER, TYPE, IN, SUFFIX) \
  BINARY(add_##MODE##_##LETTER, TYPE, IN, "add." #MODE SUFFIX) \
  BINARY(mul_##MODE##_##LETTER, TYPE, IN, "mul." #MODE SUFFIX) \
  BINARY(div_##MODE##_##LETTER, TYPE, IN, "div." #MODE SUFFIX) \
  TERNARY(fma_##MODE##_##LETTER, TYPE, IN, "fma." #MODE SUFFIX) \
  UNARY(rcp_##MODE##_##LETTER, TYPE, IN, TYPE, IN, "rcp." #MODE SUFFIX) \
  UNARY(sqrt_##MODE##_##LETTER, TYPE, IN, TYPE, IN, "sqrt." #MODE SUFFIX) \
  UNARY(LETTER##2i_##MODE, int, "r", TYPE, IN, "cvt." #MODE "i.s32" SUFFIX) \
  UNARY(LETTER##2ui_##MODE, unsigned, "r", TYPE, IN, "cvt." #MODE "i.u32" SUFFIX) \
  UNARY(i2##LETTER##_##MODE, TYPE, IN, int, "r", "cvt." #MODE SUFFIX ".s32") \
  UNARY(ui2##LETTER##_##MODE, TYPE, IN, unsigned, "r", "cvt." #MODE SUFFIX ".u32")
#define ROUNDING(MODE) \
  ROUNDED(MODE, f, float, "f", ".f32") ROUNDED(MODE, d, double, "d", ".f64") \
  UNARY(d2f_##MODE, float, "f", double, "d", "cvt." #MODE ".f32.f64")
ROUNDING(rn) ROUNDING(rz) ROUNDING(rm) ROUNDING(rp)
UNARY(f2tf32_rna, int, "r", float, "f", "cvt.rna.tf32.f32")

BINARY(mulhi_i, int, "r", "mul.hi.s32") BINARY(mulhi_ui, unsigned, "r", "mul.hi.u32")
BINARY(mulhi_ll, long long, "l", "mul.hi.s64")
BINARY(mulhi_ull, unsigned long long, "l", "mul.hi.u64")
BINARY(mul24_i, int, "r", "mul24.lo.s32") BINARY(mul24_ui, unsigned, "r", "mul24.lo.u32")
TERNARY(sad_i, int, "r", "sad.s32") TERNARY(sad_ui, unsigned, "r", "sad.u32")
TERNARY(prmt, unsigned, "r", "prmt.b32") TERNARY(fns, unsigned, "r", "fns.b32")

#define BIT_CAST(NAME, TO, FROM) \
  inline TO __nvvm_bitcast_##NAME(FROM value) { return __builtin_bit_cast(TO, value); }
BIT_CAST(f2i, int, float) BIT_CAST(i2f, float, int)
BIT_CAST(d2ll, long long, double) BIT_CAST(ll2d, double, long long)

#define LOAD(SUFFIX, TYPE) \
  inline TYPE __nvvm_ldg_##SUFFIX(const TYPE* address) { \
    return __intrinsic<TYPE>("load_read_only.$", address); \
  }
LOAD(c, char) LOAD(s, short) LOAD(i, int) LOAD(l, long) LOAD(ll, long long)
LOAD(uc, unsigned char) LOAD(us, unsigned short) LOAD(ui, unsigned) LOAD(ul, unsigned long)
LOAD(ull, unsigned long long) LOAD(f, float) LOAD(d, double)
