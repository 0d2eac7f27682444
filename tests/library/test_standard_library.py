import numpy as np
import pytest
from support.library import build, check, cpp, holds, run, source_of

import sycl2ptx


@pytest.mark.parametrize("dtype", ["int8", "uint8", "int16", "int32", "uint32", "int64", "uint64"])
def test_integer_limits(queue, dtype):
    limits, type_ = np.iinfo(dtype), np.dtype(dtype).type
    cases = {
        "limits::min()": type_(limits.min),
        "limits::max()": type_(limits.max),
        "limits::digits": limits.max.bit_length(),
        "limits::is_signed": limits.min < 0,
    }
    check(queue, cases, before=f"using limits = std::numeric_limits<{dtype}_t>;")


@pytest.mark.parametrize("dtype", [np.float16, np.float32, np.float64])
def test_floating_limits(queue, dtype):
    limits = np.finfo(dtype)
    cases = {
        "limits::min()": limits.tiny,
        "limits::max()": limits.max,
        "limits::lowest()": limits.min,
        "limits::epsilon()": limits.eps,
        "limits::denorm_min()": limits.smallest_subnormal,
        "limits::infinity()": dtype(np.inf),
        "limits::quiet_NaN()": dtype(np.nan),
        "limits::digits10": limits.precision,
        "limits::min_exponent": limits.minexp + 1,
    }
    check(queue, cases, before=f"using limits = std::numeric_limits<{cpp(dtype)}>;")


def test_macros(queue):
    single, double = np.finfo(np.float32), np.finfo(np.float64)
    cases = {"FLT_MAX": single.max, "FLT_MIN": single.tiny, "FLT_EPSILON": single.eps}
    cases |= {"DBL_MAX": double.max, "DBL_MIN": double.tiny, "DBL_EPSILON": double.eps}
    cases |= {"M_PI": np.pi, "std::numbers::e": np.e, "INFINITY": np.inf, "NAN": np.nan}
    cases |= {"INT_MIN": -(2**31), "LLONG_MIN": -(2**63), "UINT32_MAX": 2**32 - 1}
    check(queue, cases)


def test_type_traits(queue):
    types = {
        "remove_cvref_t<const int&>": "int",
        "remove_pointer_t<const int* const>": "const int",
        "decay_t<const int (&)[3]>": "const int*",
        "make_unsigned_t<long long>": "unsigned long long",
        "make_signed_t<const unsigned char>": "const signed char",
        "conditional<false, int, char>::type": "char",
        "enable_if_t<true>": "void",
        "is_invocable<std::plus<int>, int, char>::type": "std::true_type",
        "is_invocable<std::plus<int>, int*, int>::type": "std::false_type",
        "common_type_t<char, long, float>": "float",
        "underlying_type_t<Small>": "short",
        "make_index_sequence<2>": "std::index_sequence<0, 1>",
        "tuple_element_t<1, std::tuple<int, char>>": "char",
    }
    holds(
        queue,
        *(f"std::is_same_v<std::{trait}, {type_}>" for trait, type_ in types.items()),
        "std::is_integral<const char>::value && !std::is_integral_v<float>",
        "std::is_floating_point_v<double> && !std::is_floating_point_v<half>",
        "std::is_signed_v<float> && std::is_unsigned_v<bool> && !std::is_signed_v<Small>",
        "std::is_pointer_v<int* const> && !std::is_pointer_v<int> && std::is_enum<Small>()",
        "std::is_lvalue_reference_v<int&> && std::is_rvalue_reference_v<int&&>",
        "std::extent_v<int[2][3], 1> == 3 && is_group_v<group<2>> && sizeof(cl_float4) == 16",
        "std::conjunction_v<std::true_type, std::negation<std::false_type>>",
        "known_identity_v<minimum<>, int> == INT_MAX && !has_known_identity_v<std::minus<>, int>",
        before="enum Small : short {};",
    )


def test_algorithms_and_utilities(queue):
    holds(
        queue,
        "std::min(3, 2) == 2 && std::max({1, 9, 4}) == 9 && std::clamp(7, 1, 5) == 5",
        "(std::iota(std::begin(a), std::end(a), 1), std::accumulate(a, a + 5, 0) == 15)",
        "std::lower_bound(a, a + 5, 3) == a + 2 && std::upper_bound(a, a + 5, 3) == a + 3",
        "(std::reverse(a, a + 5), std::min_element(a, a + 5) == a + 4)",
        "(std::swap(a[0], a[1]), *std::max_element(a, a + 5) == a[1])",
        "std::exchange(a[0], 8) == 4 && std::find(a, a + 5, 8) == a",
        "span(a).size() == 5 && span<int>(a, 5).subspan(1, 2).back() == 3",
        "(std::transform(a, a + 5, b, [](int x) { return -x; }), b[0] == -8)",
        "std::gcd(-12, 18) == 6 && std::minmax(a[0], a[1]).first == 5",
        "isdigit('7') && !isalpha('7') && std::toupper('q') == 'Q' && isspace('\\n')",
        "(memcpy(b, a, sizeof a), memcmp(a, b, sizeof a) == 0)",
        '(std::memset(b, 0, sizeof b), b[4] == 0 && strlen("four") == 4)',
        setup="int a[5], b[5];",
    )


def test_array_pair_and_tuple(queue):
    setup = """
        std::array<int, 3> a = {1, 2, 3};
        std::array copy{1, 2, 3};
        int sum = 0;
        for (int element : a) sum += element;
        auto [first, second] = std::make_pair(1, 2.5f);
        std::tuple<int, double, char> t(4, 5.5, 'c');
        auto [number, fraction, letter] = t;
        int left = 0, right = 0;"""
    holds(
        queue,
        "sum == 6 && a == copy && a.size() == 3 && a.back() == 3 && std::get<1>(a) == 2",
        "*a.rbegin() == 3 && a.rend() - a.rbegin() == 3 && std::span(a).rbegin()[2] == 1",
        "(a.fill(7), a.at(2) == 7 && a != copy)",
        "first == 1 && second == 2.5f && std::pair(1, 2) < std::pair(1, 3)",
        "number == 4 && fraction == 5.5 && letter == 'c'",
        "(std::get<0>(t) = 3, t < std::make_tuple(4, 0.0, 'a'))",
        "(std::tie(left, std::ignore, right) = t, left == 3 && right == 'c')",
        "(std::tie(left, right) = std::make_pair(8, 9), left == 8 && right == 9)",
        "std::apply([](int x, int y) { return x - y; }, std::tuple(5, 3)) == 2",
        setup=setup,
    )


def test_a_tuple_from_the_host_is_given_in_the_order_of_its_elements(queue):
    kernel = build(
        """struct Tag {};
    using std::tuple;
    void f(queue &q, tuple<char, Tag, double, int> t, tuple<Tag, int> *rows, double *out) {
      q.single_task([=] { *out = get<0>(t) + 10 * get<double>(t) + get<3>(t) * get<1>(rows[2]); });
    }""".replace("get<", "std::get<")
    )
    out, rows = np.zeros(1), np.arange(3, dtype=np.int32) * 100
    queue.launch(kernel, args={"t": (1, 2.5, 3), "rows": rows, "out": out})
    queue.wait()
    assert out[0] == 626


def test_traits_of_rare_types(queue):
    before = """
        template <class T> struct Fails { static constexpr bool value = T::missing; };
        template <class... T> concept common = requires { typename std::common_type<T...>::type; };
        struct Odd { int n; int operator&() const { return 0; } };"""
    holds(
        queue,
        "std::is_integral_v<char16_t> && std::numeric_limits<volatile wchar_t>::max() == INT_MAX",
        "std::is_floating_point_v<long double> && std::is_pointer_v<int *volatile>",
        "sizeof(std::make_unsigned_t<__int128>) == 16 && sizeof(std::array<int, 0>) == 1",
        "!std::conjunction_v<std::false_type, Fails<int>>",
        "!common<int, Odd> && common<int, char>",
        "is_device_copyable_v<std::tuple<std::pair<int, float>>> && !std::is_destructible_v<void>",
        "std::is_copy_assignable_v<int> && !std::is_assignable_v<const int &, int>",
        "!std::is_copy_assignable_v<std::pair<const int, int>>",
        "!std::is_assignable_v<std::tuple<int, int *> &, std::pair<int, float>>",
        "!std::is_convertible_v<std::array<float, 2> &, span<int>>",
        "std::addressof(odd)->n == 4 && sizeof(std::iterator_traits<short *>::value_type) == 2",
        before=before,
        setup="Odd odd{4};",
    )


def test_helpers_of_migrated_code(queue):
    holds(
        queue,
        "dpct::min(1, 2u) == 1 && dpct::max(1.5f, 1.0) == 1.5 && dpct::pow(3.0f, 2) == 9",
        "dpct::ffs(12) == 3 && dpct::reverse_bits(1u) == 0x80000000",
        "dpct::byte_level_permute(0x33221100, 0x77665544, 0x7240) == 0x77224400",
        "dpct::cast_ints_to_double(dpct::cast_double_to_int(2.5), 0) == 2.5",
        "dpct::dp4a(0x01020304u, 0x01010101u, 5u) == 15",
    )


def test_printf(queue, capfd):
    body = """experimental::printf("%d %s %.2f\\n", x[0], "and", 1.5f);
              printf("%lu%c\\n", i + 7, '!');"""
    run(queue, body, x=np.array([42], np.int32))
    assert capfd.readouterr().out == "42 and 1.50\n7!\n"


def test_a_failed_assertion_is_an_error():
    # On a GPU it would leave the process's context unusable, so this runs on the CPU alone.
    x = np.array([1, 0])
    with pytest.raises(sycl2ptx.LaunchError, match=r"x\[i\] > 0"):
        run(sycl2ptx.Queue("cpu"), "assert(x[i] > 0);", (2,), x=x)


def test_ndebug_removes_assertions():
    source = source_of("assert(x[i] > 0); x[i] = 1;", x=np.zeros(1))
    assert "__assertfail" in build(source).ptx_for("sm_90")
    assert "__assertfail" not in build(source, defines=["NDEBUG"]).ptx_for("sm_90")


def test_a_host_function_is_refused_in_a_kernel():
    with pytest.raises(sycl2ptx.CompileError, match="rand"):
        build(source_of("x[i] = rand();", x=np.zeros(1)))


def test_bytes_limits_and_fixed_parts_of_spans(queue):
    holds(
        queue,
        "std::to_integer<int>(~(b << 1 | std::byte(1))) == 0xf2 && (b ^= b) == std::byte()",
        "Half::max_exponent10 == 4 && Half::min_exponent10 == -4 && isnan(Half::signaling_NaN())",
        "Double::max_exponent10 == 308 && Double::min_exponent10 == -307",
        "std::numeric_limits<unsigned>::is_modulo && !std::numeric_limits<int>::is_modulo",
        "all.first<2>().back() == 2 && all.last<3>()[0] == 2 && all.subspan<1, 2>().back() == 3",
        "decltype(all.subspan<1>())::extent == 3 && span<int>(all).subspan<3>().size() == 1",
        "any_device_has_v<aspect::fp16> && !any_device_has<aspect::image>::value",
        setup="""std::byte b{6}; int values[] = {1, 2, 3, 4}; span all(values);
            using Half = std::numeric_limits<half>; using Double = std::numeric_limits<double>;""",
    )


def test_which_copies_and_assignments_are_trivial(queue):
    holds(
        queue,
        "trivial<int> == 1111 && trivial<id<2>> == 1111 && trivial<const int> == 1100",
        "trivial<Moves> == 1010 && trivial<Holds> == 1010 && trivial<Unique> == 101",
        "trivial<Ends> == 11 && !std::is_trivially_constructible_v<Moves, int>",
        "std::is_trivially_constructible_v<float, int> && std::is_trivially_constructible_v<int>",
        before="""template <class T> constexpr int trivial =
            1000 * std::is_trivially_copy_constructible_v<T> +
            100 * std::is_trivially_move_constructible_v<T> +
            10 * std::is_trivially_copy_assignable_v<T> + std::is_trivially_move_assignable_v<T>;
        struct Moves {
          Moves(int) {}
          Moves(const Moves &) = default;
          Moves(Moves &&) {}
          Moves &operator=(const Moves &) = default;
          Moves &operator=(Moves &&) { return *this; }
        };
        struct Holds { Moves each[2]; };
        struct Unique { Unique(Unique &&) = default; Unique &operator=(Unique &&) = default; };
        struct Ends { ~Ends() {} };""",
    )


def test_checked_arithmetic_division_and_feature_macros(queue):
    holds(
        queue,
        "__builtin_add_overflow(INT_MAX, 1, &n) && n == INT_MIN",
        "!__builtin_sub_overflow(1u, 3u, &n) && n == -2 && __builtin_sub_overflow(1, 3, &u)",
        "__builtin_mul_overflow(~0UL, ~0UL, &u) && u == 1 && !__builtin_mul_overflow(-2, -3, &u)",
        "std::div(-7, 2).quot == -3 && div(-7L, 2L).rem == -1 && sizeof(__uint128_t) == 16",
        "__cpp_if_constexpr >= 201606 && !__builtin_constant_p(n)",
        setup="int n; unsigned long u;",
    )


def test_optional(queue):
    holds(
        queue,
        "!none && none == std::nullopt && none.value_or(4) == 4 && none < 0 && none != some",
        "some && *some == 2 && some.value() == 2 && some > none && 2 == some && some >= 1.5",
        "(none = 7) == 7 && !(none = {}) && none.emplace(3) == 3 && !(none = std::nullopt)",
        "std::optional<double>(some) == 2.0 && half_of(6)->x == 3 && !half_of(7).has_value()",
        "sizeof(std::optional<double>) == 16 && std::is_trivially_copyable_v<decltype(some)>",
        before="""struct Point { int x; };
        std::optional<Point> half_of(int n) {
          if (n % 2) return std::nullopt;
          return Point{n / 2};
        }""",
        setup="std::optional<int> none; std::optional some(int(i) + 2);",
    )
