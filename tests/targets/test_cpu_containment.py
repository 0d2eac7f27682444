"""No kernel can damage or end the process, and none that is right is refused."""

import numpy as np
import pytest
from support.targets import at, failure, kernel, run

import sycl2ptx
from sycl2ptx.runtime.cpu.executor import CpuKernel

PRELUDE = (
    "struct Eight { int first[7], last; };"
    "constexpr int TABLE[4] = {1, 2, 3, 4};"
    "[[gnu::noinline]] void put(int *p, long n) { p[n] = 1; }"
    "[[gnu::noinline]] int *same(int *p) { return p; }"
    "void fill(int *p, int n) { for (int j = 0; j < n; j++) p[j] = j; }"
)
OWN = "the private variable 'a', which has 16 bytes"
X = "'x', which has 32 bytes"
BARRIER = "group_barrier(it.get_group());"
ATOMIC = "atomic_ref<{}, memory_order::relaxed, memory_scope::device>"


def message_of(body, **options):
    """`x` and `y` lie side by side, `n` is 4, and nothing around them may change."""
    whole = np.zeros(32, np.int32)
    faulty = kernel("int *x, int *y, int n", f"(void)x, (void)y, (void)n; {body}", **options)
    message = failure(faulty, 1, 1, x=whole[8:16], y=whole[16:24], n=4)
    assert not whole[:8].any() and not whole[16:].any()
    return message


@pytest.mark.parametrize(
    ("body", "deed"),
    [
        ("int a[4] = {}; a[n] = 1; *x = a[1];", f"writes 4 bytes at offset 16 of {OWN}"),
        ("int a[4] = {}; a[4] = 1;", f"writes 4 bytes at offset 16 of {OWN}"),
        (f"int a[4] = {{}}; {BARRIER} *x = a[-n];", f"reads 4 bytes at offset -16 of {OWN}"),
        ("int a[4]; fill(a, n + 1); *x = *a;", f"writes 4 bytes at offset 16 of {OWN}"),
        ("int a[4], b[4]; put(b, 0); put(a, n);", f"writes 4 bytes at offset 16 of {OWN}"),
        ("int a[4], b[9]; (n ? a : b)[n] = 1;", f"writes 4 bytes at offset 16 of {OWN}"),
        ("int a[4]; memcpy(a, x, 20);", f"writes 20 bytes at offset 0 of {OWN}"),
        ("int a[4]; memset(a, 0, -n);", f"writes {2**64 - 4} bytes at offset 0 of {OWN}"),
        (f"int a[4]; {ATOMIC.format('int')}(a[n])++;", f"writes 4 bytes at offset 16 of {OWN}"),
        ("int a[999]; *x = a[250 * n];", "offset 4000 of the private variable 'a', which has 3996"),
        ("std::array<int, 4> a; a[4] = 1;", f"writes 4 bytes at offset 16 of {OWN}"),
        ("int a[4] = {}; *x = ((Eight *)a)->last;", f"reads 4 bytes at offset 28 of {OWN}"),
        ("int a[4]; *(Eight *)a = *(Eight *)x; *x = *a;", f"writes 32 bytes at offset 0 of {OWN}"),
        ("int a = n; *(long *)&a = 1;", "writes 8 bytes at offset 0 of the private variable 'a'"),
        ("id<2> a(n, n); *x = a[2];", f"reads 8 bytes at offset 16 of {OWN}"),
        ("range<2> a(n, n); a[-1] = 1;", f"writes 8 bytes at offset -8 of {OWN}"),
        ("int4 a; a[1L << 40] = 1;", f"writes 4 bytes at offset {2**42} of {OWN}"),
        ("int a[4]; raw_private_ptr<int> p(a); p[4] = 1;", f"writes 4 bytes at offset 16 of {OWN}"),
        ("x[8] = bit_cast<long>(x);", f"writes 4 bytes at offset 32 of {X}"),
        ("*x = TABLE[n];", "reads 4 bytes at offset 16 of the constant 'TABLE', which has 16"),
        ("((int *)TABLE)[1] = 1;", "at offset 4 of the constant 'TABLE', which is read-only"),
        ('put((int *)"abcdefgh", 0);', "at offset 0 of a string, which is read-only"),
        ("for (int *p = x; n; p++) *p = 1;", f"writes 4 bytes at offset 32 of {X}"),
        ("int *p[2] = {x, y}; p[n % 2][8] = 1;", f"writes 4 bytes at offset 32 of {X}"),
        ("same(x)[8] = 1;", f"writes 4 bytes at offset 32 of {X}"),
        ("*(int **)x = x; (*(int *volatile *)x)[-1] = 1;", f"writes 4 bytes at offset -4 of {X}"),
        ("*(int *)((long)x - n) = 1;", "writes 4 bytes through an invalid pointer"),
        ("**(int **)x = 1;", "writes 4 bytes through a null pointer"),
        ("int *p; if (!n) p = x; put(p + 9999999, 0);", "writes 4 bytes"),
        ("*(int *)4096000 = 1;", "writes 4 bytes through an invalid pointer (address 0x3e8000)"),
        ("((float4 *)(x + 1))[0] = 1;", "which is not aligned to 16 bytes"),
        (f"{ATOMIC.format('short')}(((short *)x)[16]) |= 1;", f"2 bytes at offset 32 of {X}"),
        ("*(int *)syclex::get_work_group_scratch_memory() = 1;", "the scratch memory, which has 0"),
        ('syclex::printf("%s", (char *)(n * 1000000L));', "0x3d0900 lies in no array"),
        ('char a[2] = {65, 65}; syclex::printf("%s", a);', "runs past the end of its array"),
        (
            "*it.ext_codeplay_cuda_get_cluster_group().map_cluster_local_pointer(x, 0) = 1;",
            "mapped a pointer that is not into local memory",
        ),
    ],
)
def test_a_stray_access_is_stopped(body, deed):
    message = message_of(body, prelude=PRELUDE)
    assert "work-item 0 " in message and deed in message


def test_a_captured_struct_is_not_overrun():
    prelude = f"{PRELUDE} struct One {{ int only; }};"
    faulty = kernel("int *x, One one", "\n*x = ((const Eight *)&one)->last;", prelude=prelude)
    assert failure(faulty, 1, 1, x=np.zeros(1, np.int32), one={"only": 1}) == (
        f"{at(1)}: work-item 0 reads 4 bytes at offset 28 of a private object, which has 4 bytes"
    )


@pytest.mark.parametrize("fast_math", [False, True])
@pytest.mark.parametrize(
    "index",
    [
        "n + 2147483647",
        "(long)(1e30f * n)",
        "(int)(1.0 / (n - 4))",
        "-1 >> 10 * n",
        "(-2147483647 - 1) / (3 - n)",
        "[] { int never; return never | 64; }()",
        "[=] { int never[2]; return never[n & 1] ? 64 : 65; }()",
    ],
)
def test_undefined_arithmetic_removes_no_check(index, fast_math):
    assert f"of {X}" in message_of(f"x[{index}] = 1;", fast_math=fast_math)


@pytest.mark.parametrize("barrier", ["", BARRIER])
@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("int a[4]; put(a, 3); *x = a[3];", 1),
        ("int a[4] = {1, 2, 3, 4}; *x = same(a + 4)[-1];", 4),
        ("id<2> a(5, 6); *x = *x > 99 ? a[2] : a[1];", 6),
        ("*x = same(y)[0] + same(x + 8)[-1];", 8 + 7),
        ("*x = same(x - 2)[5];", 3),
        ("*x = *(int *)((long)y + 4);", 9),
        ("*x = same((int *)TABLE)[2];", 3),
        ("((int *)nullptr)[(long)x / 4] = 6;", 6),
        ("((int *)nullptr)[(long)same(x) / 4] = 6; *x += *same(y);", 14),
        ("*x = (long)same((int *)-1L) >> 40;", -1),
        ("*x = bit_cast<long>(y) - bit_cast<long>(x);", 32),
        ("struct Node { Node *next; int v; } a{nullptr, 2}, b{&a, 3};"
         "for (Node *p = &b; p; p = p->next) *x += p->v;", 5),
    ],
)  # fmt: skip
def test_a_pointer_that_is_hard_to_follow_still_works(body, expected, barrier):
    both = np.arange(16, dtype=np.int32)
    sound = kernel("int *x, int *y", f"(void)y; {barrier} {body}", prelude=PRELUDE)
    run(sycl2ptx.Queue("cpu"), sound, 1, 1, x=both[:8], y=both[8:])
    assert both[0] == expected


def test_a_pointer_in_an_array_reaches_only_the_launchs_arrays():
    following = kernel("int **table, int *known", "(void)known; **table = 7;")
    known, other = np.zeros(1, np.int32), np.zeros(1, np.int32)
    table = np.uint64([known.ctypes.data, other.ctypes.data])
    run(sycl2ptx.Queue("cpu"), following, 1, 1, table=table, known=known)
    assert "none of the launch's arrays" in failure(following, 1, 1, table=table[1:], known=known)
    assert (known[0], other[0]) == (7, 0)
    run(sycl2ptx.Queue("cpu", check=False), following, 1, 1, table=table[1:], known=known)
    assert other[0] == 7


def test_a_read_only_array_is_not_written_through_a_cast():
    casting, data = kernel("const int *x", "*const_cast<int *>(x) = 1;"), bytes(4)
    assert failure(casting, 1, 1, x=np.frombuffer(data, np.int32)).endswith("which is read-only")
    assert data == b"\0\0\0\0"


@pytest.mark.parametrize(
    ("index", "first"),
    [
        ("i", 100),
        ("99 - i", 100),
        ("(unsigned long)i << 61", 1),  # in bytes, every second one wraps around to 0
        ("i * 0x40000000", 1),
        ("(char)(4 * i) / 4", 32),
    ],
)
def test_a_row_that_leaves_its_array_names_the_first_to_do_so(index, first):
    x = np.zeros(100, np.int32)
    message = failure(kernel("int *x", f"x[{index}] = 1;"), 195, 65, x=x)
    assert message.startswith(f"{at()}: work-item {first} writes")


def test_a_large_reduction_names_the_index():
    source = """#include <sycl/sycl.hpp>
        void k(sycl::queue &q, sycl::range<2> r, const char *x, int *sum) {
          q.parallel_for(r, sycl::reduction(sum, sycl::plus<>()),
                         [=](sycl::item<2> i, auto &total) { total += x[i.get_linear_id()]; });
        }"""
    arguments = {"x": np.zeros(300 * 1000 - 1, np.int8), "total": np.zeros(1, np.int32)}
    with pytest.raises(sycl2ptx.LaunchError, match=r"work-item \(299, 999\) reads"):
        sycl2ptx.Queue("cpu").launch(
            sycl2ptx.compile(source).kernels["k"], (300, 1000), args=arguments
        )


def with_instruction(instruction):
    lowered = kernel("int *x", "*x = 1;").lowered
    heading, entry, rest = lowered.entry.text.split("\n", 2)
    pointer = heading[heading.index("%") : heading.index(")")]
    text = "\n".join([heading, entry, instruction.format(pointer), rest])
    return lowered._replace(entry=lowered.entry._replace(text=text))


@pytest.mark.parametrize(
    "instruction",
    [
        "%old = atomicrmw add ptr {}, i32 1 monotonic",
        "store atomic i32 1, ptr {} monotonic, align 4",
        "call void {}()",
        "call void @llvm.stackrestore.p0(ptr {})",
    ],
)
def test_an_instruction_that_the_checks_do_not_know_is_refused(instruction):
    with pytest.raises(sycl2ptx.LaunchError, match="cannot check"):
        CpuKernel(with_instruction(instruction), check=True, optimization=1)


def test_a_long_kernel_is_checked_to_its_end():
    """Only its first guards are branches."""
    stores = "".join(f"x[i + {n}] = {n};" for n in range(600))
    long = kernel("int *x", f"{stores}\nsame(x + 600)[i - 1] = 7;", prelude=PRELUDE)
    x = np.zeros(600, np.int32)
    run(sycl2ptx.Queue("cpu"), long, 1, 1, x=x)
    assert list(x) == [*range(599), 7]
    assert failure(long, 1, 1, x=x[:599]).startswith(
        f"{at()}: work-item 0 writes 4 bytes at offset"
    )


def test_a_kernel_of_many_loops_keeps_its_variables_apart():
    """`old` lives from one trip of the outer loop to the next, across all the others' lives."""
    loops = "{ int s = 1; for (int j = 0; j < n; ++j) s += j; total += s; }" * 255
    body = f"""int total = 0, old = 5;
        for (int k = 0; k < n; ++k) {{ total += old; if (n) old = k; {loops} }}
        x[i] = total;"""
    many, x = kernel("int *x, int n", body), np.zeros(3, np.int32)
    assert failure(many, 4, 4, x=x, n=3).startswith(f"{at(2)}: work-item 3 writes")
    assert (x == 3 * 255 * 4 + 5 + 0 + 1).all()


def test_printf_never_writes_through_a_pointer(capsys):
    x = np.zeros(1, np.int32)
    run(sycl2ptx.Queue("cpu"), kernel("int *x", 'syclex::printf("abc%n", x);'), 1, 1, x=x)
    assert capsys.readouterr().out.startswith("abc") and not x[0]
