"""The math, common, relational and integer functions, one row each.

A row is a C++ signature over the type `T`, and what the function returns (or its whole body, if
that has a `return`). `LIBDEVICE` stands for libdevice's function of the same name and parameters.
math_table.py turns a row into its overloads.
"""

LIBDEVICE = ""


def _llvm(name: str, arguments: str = "x") -> str:
    return f'__intrinsic<T>("llvm.{name}.$", {arguments})'


def _native(name: str, arguments: str = "x") -> str:
    return f'__intrinsic<T>("native.{name}.$", {arguments})'


_INVERSE_PI = "T(0.31830988618379067)"

# In sycl::, in std:: and under their C names.
STANDARD = {
    "T acos(T x)": LIBDEVICE,
    "T acosh(T x)": LIBDEVICE,
    "T asin(T x)": LIBDEVICE,
    "T asinh(T x)": LIBDEVICE,
    "T atan(T x)": LIBDEVICE,
    "T atan2(T x, T y)": LIBDEVICE,
    "T atanh(T x)": LIBDEVICE,
    "T cbrt(T x)": LIBDEVICE,
    "T ceil(T x)": _llvm("ceil"),
    "T copysign(T x, T y)": _llvm("copysign", "x, y"),
    "T cos(T x)": LIBDEVICE,
    "T cosh(T x)": LIBDEVICE,
    "T erf(T x)": LIBDEVICE,
    "T erfc(T x)": LIBDEVICE,
    "T exp(T x)": LIBDEVICE,
    "T exp10(T x)": LIBDEVICE,
    "T exp2(T x)": LIBDEVICE,
    "T expm1(T x)": LIBDEVICE,
    "T fabs(T x)": _llvm("fabs"),
    "T fdim(T x, T y)": "x <= y ? T(0) : x - y",
    "T floor(T x)": _llvm("floor"),
    "T fma(T x, T y, T z)": _llvm("fma", "x, y, z"),
    "T fmax(T x, T y)": _llvm("maxnum", "x, y"),
    "T fmin(T x, T y)": _llvm("minnum", "x, y"),
    "T fmod(T x, T y)": LIBDEVICE,
    "T frexp(T x, int* exponent)": LIBDEVICE,
    "T hypot(T x, T y)": LIBDEVICE,
    "int ilogb(T x)": LIBDEVICE,
    "T ldexp(T x, int n)": LIBDEVICE,
    "T lgamma(T x)": LIBDEVICE,
    "T log(T x)": LIBDEVICE,
    "T log10(T x)": LIBDEVICE,
    "T log1p(T x)": LIBDEVICE,
    "T log2(T x)": LIBDEVICE,
    "T logb(T x)": LIBDEVICE,
    "T modf(T x, T* whole)": """T part = sycl::trunc(x); *whole = part;
        return sycl::copysign(sycl::isinf(x) ? T(0) : x - part, x);""",
    "T nextafter(T x, T y)": """using Bits = __signed_of<sizeof(T)>;
        if (x != x || y != y) return x + y;
        if (x == y) return y;
        if (x == 0) return sycl::copysign(__builtin_bit_cast(T, Bits(1)), y);
        Bits step = (x < y) == (x > 0) ? 1 : -1;
        return __builtin_bit_cast(T, Bits(__builtin_bit_cast(Bits, x) + step));""",
    "T pow(T x, T y)": LIBDEVICE,
    "T remainder(T x, T y)": LIBDEVICE,
    "T remquo(T x, T y, int* quotient)": LIBDEVICE,
    "T rint(T x)": _llvm("rint"),
    "T round(T x)": LIBDEVICE,
    "T sin(T x)": LIBDEVICE,
    "T sinh(T x)": LIBDEVICE,
    "T sqrt(T x)": _llvm("sqrt"),
    "T tan(T x)": LIBDEVICE,
    "T tanh(T x)": LIBDEVICE,
    "T tgamma(T x)": LIBDEVICE,
    "T trunc(T x)": _llvm("trunc"),
    "bool isfinite(T x)": "sycl::fabs(x) < T(__builtin_inff())",
    "bool isinf(T x)": "sycl::fabs(x) == T(__builtin_inff())",
    "bool isnan(T x)": "x != x",
    "bool isnormal(T x)": "sycl::isfinite(x) && sycl::fabs(x) >= std::numeric_limits<T>::min()",
    "bool signbit(T x)": "__builtin_bit_cast(__signed_of<sizeof(T)>, x) < 0",
    "bool isgreater(T x, T y)": "x > y",
    "bool isgreaterequal(T x, T y)": "x >= y",
    "bool isless(T x, T y)": "x < y",
    "bool islessequal(T x, T y)": "x <= y",
    "bool islessgreater(T x, T y)": "x < y || x > y",
    "bool isunordered(T x, T y)": "x != x || y != y",
}

# complex_functions.hpp has each of these for `std::complex`.
ALSO_COMPLEX = """acos acosh asin asinh atan atanh cos cosh exp log log10 pow sin sinh sqrt tan
    tanh""".split()

# In std:: and under their C names.
C_ONLY = {
    "T nearbyint(T x)": _llvm("rint"),
    "T scalbn(T x, int n)": "sycl::ldexp(x, n)",
    "long lrint(T x)": "long(sycl::rint(x))",
    "long lround(T x)": "long(sycl::round(x))",
    "long long llrint(T x)": "(long long)sycl::rint(x)",
    "long long llround(T x)": "(long long)sycl::round(x)",
    "int fpclassify(T x)": "x != x ? 0 : sycl::isinf(x) ? 1 : x == 0 ? 2 : 3 + sycl::isnormal(x)",
    "void sincos(T x, T* sine, T* cosine)": "*sine = sycl::sincos(x, cosine); return;",
}

SYCL_ONLY = {
    "T acospi(T x)": f"sycl::acos(x) * {_INVERSE_PI}",
    "T asinpi(T x)": f"sycl::asin(x) * {_INVERSE_PI}",
    "T atanpi(T x)": f"sycl::atan(x) * {_INVERSE_PI}",
    "T atan2pi(T x, T y)": f"sycl::atan2(x, y) * {_INVERSE_PI}",
    # The C library's is off by up to 3 ulp for a double, where SYCL allows 2.
    "T cbrt(T x)": """T root = std::cbrt(x);
        if (sizeof(T) < 8 || __intrinsic<bool>("gpu_only.is_present")) return root;
        return x == 0 || sycl::isinf(x) ? root : root - (root - x / (root * root)) / 3;""",
    "T cospi(T x)": LIBDEVICE,
    "T sinpi(T x)": LIBDEVICE,
    "T tanpi(T x)": "sycl::sinpi(x) / sycl::cospi(x)",
    "T rsqrt(T x)": LIBDEVICE,
    "T fract(T x, T* whole)": """T part = sycl::floor(x); *whole = part;
        if (x != x || x == 0) return x;
        if (sycl::isinf(x)) return sycl::copysign(T(0), x);
        return sycl::fmin(x - part, sycl::nextafter(T(1), T(0)));""",
    "T lgamma_r(T x, int* sign)": """T below = sycl::floor(x);
        bool is_pole = x <= 0 && x == below && sycl::isfinite(x);
        *sign = is_pole ? 0 : x < 0 && sycl::floor(below / 2) * 2 != below ? -1 : 1;
        return sycl::lgamma(x);""",
    "T mad(T x, T y, T z)": "x * y + z",
    "T maxmag(T x, T y)": """T a = sycl::fabs(x), b = sycl::fabs(y);
        return a > b ? x : b > a ? y : sycl::fmax(x, y);""",
    "T minmag(T x, T y)": """T a = sycl::fabs(x), b = sycl::fabs(y);
        return a < b ? x : b < a ? y : sycl::fmin(x, y);""",
    # Small powers are far cheaper as products, and within the 16 ulp that SYCL allows.
    "T pown(T x, int n)": """if (n < 0 || n > 8) {
          T size = sycl::pow(sycl::fabs(x), T(n));
          int lost = n - (long)T(n);  // a float rounds an exponent over 2^24
          if (lost != 0 && size != 0 && sycl::isfinite(size))
            size = sycl::fma(size, lost * (sycl::fabs(x) - 1), size);
          return n & 1 ? sycl::copysign(size, x) : size;
        }
        T product = 1;
        for (int i = 0; i < n; ++i) product *= x;
        return product;""",
    # It is exp(y * log(x)), so undefined wherever that product is.
    "T powr(T x, T y)": """bool is_undefined = !(x >= 0) || y != y
            || (y == 0 && (x == 0 || sycl::isinf(x))) || (x == 1 && sycl::isinf(y));
        return is_undefined ? T(__builtin_nanf("")) : sycl::pow(sycl::fabs(x), y);""",
    "T rootn(T x, int n)": """if (n == 0 || (x < 0 && !(n & 1))) return T(__builtin_nanf(""));
        double size = sycl::pow(double(sycl::fabs(x)), 1.0 / n);
        if (sizeof(T) == 8 && size != 0 && sycl::isfinite(size))  // as 1 / n was rounded
          size += size * (sycl::fma(-1.0 / n, double(n), 1.0) / n * sycl::log(sycl::fabs(x)));
        return n & 1 ? sycl::copysign(T(size), x) : T(size);""",
    # SYCL asks for seven bits of the quotient, where C gives three.
    "T remquo(T x, T y, int* quotient)": """T size = sycl::fabs(y);
        T reduced = sycl::fmod(sycl::fabs(x), 128 * size), rest = sycl::remainder(reduced, size);
        int low = rest == rest ? int(sycl::rint(reduced / size - rest / size)) & 127 : 0;
        *quotient = sycl::signbit(x) != sycl::signbit(y) ? -low : low;
        return sycl::signbit(x) ? -rest : rest;""",
    "T sincos(T x, T* cosine)": """using Wide = decltype(x + 0.0f);
        Wide sine, other;
        __intrinsic<void>("math.sincos.$", Wide(x), &sine, &other);
        *cosine = other;
        return sine;""",
    "T degrees(T x)": "x * T(57.295779513082321)",
    "T radians(T x)": "x * T(0.017453292519943295)",
    "T mix(T x, T y, T a)": "x + (y - x) * a",
    "T sign(T x)": "x > 0 ? T(1) : x < 0 ? T(-1) : x == 0 ? x : T(0)",
    "T step(T edge, T x)": "x < edge ? T(0) : T(1)",
    "T smoothstep(T low, T high, T x)": """T t = sycl::clamp((x - low) / (high - low), T(0), T(1));
        return t * t * (3 - 2 * t);""",
    "bool isequal(T x, T y)": "x == y",
    "bool isnotequal(T x, T y)": "x != y",
    "bool isordered(T x, T y)": "x == x && y == y",
}

# For `half` a function computes in `float`, except these and those that write through a `T*`.
COMPUTED_IN_HALF = ("fma", "mad", "nextafter", "isnormal")
PACKED_FOR_HALF = ("fabs", "fma", "fmax", "fmin")  # see include/packed.hpp

# SYCL declares these as templates for scalars too, so a call may name the type.
TEMPLATES_FOR_SCALARS = ("degrees", "radians", "mix", "sign", "step", "smoothstep")

# In sycl::native, for `float`.
APPROXIMATE = {
    "T cos(T x)": _native("cos"),
    "T divide(T x, T y)": _native("divide", "x, y"),
    "T exp(T x)": _native("exp"),
    "T exp10(T x)": _native("exp10"),
    "T exp2(T x)": _native("exp2"),
    "T log(T x)": _native("log"),
    "T log10(T x)": _native("log10"),
    "T log2(T x)": _native("log2"),
    "T powr(T x, T y)": _native("pow", "x, y"),
    "T recip(T x)": _native("divide", "1.0f, x"),
    "T rsqrt(T x)": _native("rsqrt"),
    "T sin(T x)": _native("sin"),
    "T sqrt(T x)": _native("sqrt"),
    "T tan(T x)": _native("tan"),
}

# sycl::half_precision promises a relative error that the instructions miss for some arguments.
HALF_PRECISION = APPROXIMATE | {
    **{
        f"T {name}(T x)": f"sycl::{name}(x)"
        for name in ("cos", "log", "log10", "log2", "sin", "tan")
    },
    "T divide(T x, T y)": "x / y",
    "T powr(T x, T y)": "sycl::powr(x, y)",
}

# In sycl::, for integer and floating types alike.
ANY_NUMBER = {
    "T abs(T x)": "if constexpr (__floating<T>) return sycl::fabs(x); else return x < 0 ? -x : x;",
    "T clamp(T x, T low, T high)": """if constexpr (__floating<T>) {
          return sycl::fmin(sycl::fmax(x, low), high);
        } else {
          T raised = x < low ? low : x;
          return high < raised ? high : raised;
        }""",
    "T max(T x, T y)": """if constexpr (__floating<T>) return sycl::fmax(x, y);
        else return x < y ? y : x;""",
    "T min(T x, T y)": """if constexpr (__floating<T>) return sycl::fmin(x, y);
        else return y < x ? y : x;""",
    "T bitselect(T x, T y, T mask)": """using U = __unsigned_of<sizeof(T)>;
        U bits = __builtin_bit_cast(U, mask);
        U merged = (__builtin_bit_cast(U, x) & ~bits) | (__builtin_bit_cast(U, y) & bits);
        return __builtin_bit_cast(T, merged);""",
}


def _saturating(operation: str) -> str:
    signed, unsigned = (_llvm(f"{sign}{operation}.sat", "x, y") for sign in "su")
    return f"if constexpr (T(-1) < 0) return {signed}; else return {unsigned};"


# In sycl::, for integer types.
INTEGER = {
    "T abs_diff(T x, T y)": """using U = __unsigned_of<sizeof(T)>;
        return x < y ? U(y) - x : U(x) - y;""",
    "T add_sat(T x, T y)": _saturating("add"),
    "T sub_sat(T x, T y)": _saturating("sub"),
    "T clz(T x)": _llvm("ctlz", "x, false"),
    "T ctz(T x)": _llvm("cttz", "x, false"),
    "T popcount(T x)": _llvm("ctpop"),
    "T rotate(T x, T y)": _llvm("fshl", "x, x, y"),
    "T hadd(T x, T y)": "(x >> 1) + (y >> 1) + (x & y & 1)",
    "T rhadd(T x, T y)": "(x >> 1) + (y >> 1) + ((x | y) & 1)",
    "T mul_hi(T x, T y)": "__wide<T>(x) * y >> 8 * sizeof(T)",
    "T mad_hi(T x, T y, T z)": "__unsigned_of<sizeof(T)>(sycl::mul_hi(x, y)) + z",
    "T mad_sat(T x, T y, T z)": """__wide<T> sum = __wide<T>(x) * y + z;
        T low = std::numeric_limits<T>::min(), high = std::numeric_limits<T>::max();
        return sum < low ? low : sum > high ? high : T(sum);""",
    "T mul24(T x, T y)": "unsigned(x) * unsigned(y)",
    "T mad24(T x, T y, T z)": "unsigned(x) * unsigned(y) + unsigned(z)",
}
