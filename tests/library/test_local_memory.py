import numpy as np
import pytest
from support.library import build, holds, random, run

import sycl2ptx


@pytest.mark.parametrize(
    "barrier",
    [
        "group_barrier(it.get_group())",
        "group_barrier(it.get_group(), memory_scope::device)",
        "it.barrier(access::fence_space::local_space)",
    ],
)
def test_a_group_reverses_its_elements(queue, barrier):
    x = random(np.float32, (3, 64))
    original = x.copy()
    body = f"size_t l = it.get_local_id(0); tile[l] = x[i]; {barrier}; x[i] = tile[63 - l];"
    run(queue, body, (192,), (64,), host="local_accessor<float> tile(64, h);", x=x)
    np.testing.assert_array_equal(x, original[:, ::-1])


@pytest.mark.parametrize(
    "declaration",
    [
        "local_accessor<int, 3> cube({2, 3, 4}, h);",
        "accessor<int, 3, access::mode::read_write, access::target::local> cube({2, 3, 4}, h);",
    ],
)
def test_subscripts_agree_with_the_pointer(queue, declaration):
    out = np.zeros((24, 3), np.int32)
    body = """
        cube[it.get_local_id()] = i;
        it.barrier();
        out[3 * i] = cube[it.get_local_id(0)][it.get_local_id(1)][it.get_local_id(2)];
        out[3 * i + 1] = cube.get_pointer()[i];
        out[3 * i + 2] = cube.get_multi_ptr<access::decorated::no>().get()[cube.size() - 1 - i];"""
    run(queue, body, (2, 3, 4), host=declaration, out=out)
    n = np.arange(24)
    np.testing.assert_array_equal(out.T, [n, n, 23 - n])


def test_a_wide_accessor_after_a_narrow_one_is_aligned(queue):
    out = np.zeros(3, np.int64)
    body = """
        for (char& c : narrow) c = 7;
        for (int k = 0; k < 8; ++k) wide[k] = double4(k);
        volatile uintptr_t address = (uintptr_t)&wide[0];
        out[0] = address % 32;
        out[1] = narrow[0] + narrow[1] + narrow[2];
        out[2] = wide[7].w() + empty.size();"""
    host = """local_accessor<char, 1> narrow(3, h); local_accessor<int, 1> empty(0, h);
              local_accessor<double4, 1> wide(8, h);"""
    run(queue, body, host=host, out=out)
    assert out.tolist() == [0, 21, 7]


def test_a_local_accessor_without_dimensions(queue):
    out = np.zeros(8, np.int32)
    body = """if (it.get_local_id(0) == 1) cell = i, cell *= 2, cell++;
              it.barrier();
              out[i] = cell;"""
    run(queue, body, (8,), (4,), host="local_accessor<int, 0> cell(h);", out=out)
    assert out.tolist() == [3] * 4 + [11] * 4


def test_each_call_of_group_local_memory_has_its_own_block(queue):
    out = np.zeros(64, np.int32)
    body = """
        auto g = it.get_group();
        auto& a = *ext::oneapi::group_local_memory_for_overwrite<int[32]>(g);
        auto& b = *ext::oneapi::group_local_memory_for_overwrite<int[32]>(g);
        auto& zeros = *ext::oneapi::group_local_memory<int[2][3]>(g);
        Pair* pair = ext::oneapi::group_local_memory<Pair>(g, 20000, 30000);
        size_t l = it.get_local_id(0);
        a[l] = l;
        b[l] = 100 * l;
        group_barrier(g);
        out[i] = a[31 - l] + b[l] + zeros[1][2] + pair->sum;"""
    before = "struct Pair { int sum; Pair(int a, int b) : sum(a + b) {} };"
    run(queue, body, (64,), (32,), before=before, out=out)
    lane = np.arange(64) % 32
    np.testing.assert_array_equal(out, 31 - lane + 100 * lane + 50000)


def test_a_work_group_static_is_one_for_each_group_wherever_it_is_declared(queue):
    out = np.zeros(64, np.int32)
    before = """
        using ext::oneapi::experimental::work_group_static;
        work_group_static<int> total;
        struct Holder { static inline work_group_static<short[2][32]> rows; };
        template <int N> int* cells() { work_group_static<int[32]> own; return own; }"""
    body = """
        static work_group_static<char[128]> bytes;
        size_t l = it.get_local_id(0);
        if (l == 0) { total = it.get_group(0); total += 2; }
        cells<0>()[l] = l;
        cells<1>()[l] = 100 * l;
        Holder::rows[1][l] = 3 * l;
        [&](auto at) { ((float*)&bytes)[at] = 5 * at; }(l);
        group_barrier(it.get_group());
        out[i] = 10000 * total + cells<0>()[31 - l] + cells<1>()[l ^ 1] + Holder::rows[1][l ^ 2]
            + ((float*)&bytes)[l ^ 4];"""
    run(queue, body, (64,), (32,), before=before, out=out)
    group, lane = divmod(np.arange(64), 32)
    others = 31 - lane + 100 * (lane ^ 1) + 3 * (lane ^ 2) + 5 * (lane ^ 4)
    np.testing.assert_array_equal(out, 10000 * (group + 2) + others)


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        ("struct { work_group_static<int> member; } whole;", "is deleted"),
        ("work_group_static<int> started{};", "cannot be given a first value"),
        ("struct One { int n = 1; }; work_group_static<One> one;", "which has a constructor"),
    ],
)
def test_a_work_group_static_that_would_need_constructing_is_refused(statement, message):
    with pytest.raises(sycl2ptx.CompileError, match=message):
        build(f"""using experimental::work_group_static;
            void launch(queue& q) {{ q.single_task([] {{ {statement} }}); }}""")


def test_scratch_memory_lies_apart_from_accessors(queue):
    kernel = build("""
        void launch(queue& q, int* out) {
          q.submit([&](handler& h) {
            local_accessor<int> tile(32, h);
            experimental::properties properties{experimental::work_group_scratch_size(128)};
            h.parallel_for(nd_range<1>(32, 32), properties, [=](nd_item<1> it) {
              int* scratch = (int*)experimental::get_work_group_scratch_memory();
              int i = it.get_local_id(0);
              scratch[i] = i;
              tile[i] = 100;
              it.barrier();
              out[i] = scratch[31 - i] + tile[i];
            });
          });
        }""")
    out = np.zeros(32, np.int32)
    queue.launch(kernel, (32,), (32,), args={"out": out})
    queue.wait()
    np.testing.assert_array_equal(out, 131 - np.arange(32))


def test_async_work_group_copy(queue):
    x, out = np.arange(40, dtype=np.int32), np.zeros(20, np.int32)
    body = """
        it.wait_for(it.async_work_group_copy(tile.get_pointer(), global_ptr<int>(x), 20, 2));
        it.async_work_group_copy(global_ptr<int>(out), tile.get_pointer(), 20).wait();"""
    run(queue, body, (8,), host="local_accessor<int> tile(20, h);", x=x, out=out)
    np.testing.assert_array_equal(out, x[::2])


def test_multi_ptr(queue):
    holds(
        queue,
        "*p == 1 && p[2] == 3 && *(p + 1) == 2 && p.get() == values",
        "*++p == 2 && *p-- == 2 && (p += 2) - 2 == values && p != nullptr",
        "!global_ptr<int>() && *raw_private_ptr<const int>(p) == 3",
        "*address_space_cast<access::address_space::private_space, access::decorated::yes>(values)",
        "experimental::cuda::ldg(xs) == 2.5",
        setup="int values[] = {1, 2, 3}; private_ptr<int> p(values);",
        x=np.array([2.5]),
    )


def test_returning_before_a_barrier_is_an_error():
    body = "if (i >= 50) return;\ngroup_barrier(it.get_group());\nout[i] = 1;"
    with pytest.raises(sycl2ptx.LaunchError, match="barrier") as raised:
        run(sycl2ptx.Queue("cpu"), body, (64,), out=np.zeros(64))
    assert "14" in str(raised.value)
    assert ":11" in str(raised.value)


@pytest.mark.parametrize("pause", ["", "group_barrier(it.get_group());"])
def test_a_cast_to_another_address_space_gives_null(queue, pause):
    before = """template <class T> int spaces(T *p) {
      using access::address_space, access::decorated;
      return (address_space_cast<address_space::global_space, decorated::no>(p) != nullptr) +
             (address_space_cast<address_space::local_space, decorated::no>(p) != nullptr) * 2 +
             (address_space_cast<address_space::private_space, decorated::no>(p) != nullptr) * 4;
    }"""
    body = f"""int own[2] = {{}};
        int *tile = *ext::oneapi::group_local_memory_for_overwrite<int[4]>(it.get_group());
        int *all[] = {{out, tile, own + 1, &dynamic[1]}}, *chosen = all[out[i]];
        {pause}
        out[i] = spaces(chosen);"""
    out = np.arange(8, dtype=np.int32) % 4
    run(queue, body, (8,), (4,), before=before, host="local_accessor<int> dynamic(2, h);", out=out)
    assert out.tolist() == [1, 2, 4, 2] * 2


def test_group_local_memory_is_constructed_in_place(queue):
    before = """struct Counted {
      int n;
      Counted(int &count) : n(++count) {}
      Counted() : n(7) {}
      void operator=(const Counted &) { n = -1; }
    };"""
    holds(
        queue,
        "ext::oneapi::group_local_memory<Counted>(it.get_group(), count)->n == 5 && count == 5",
        "(*ext::oneapi::group_local_memory<Counted[2][2]>(it.get_group()))[1][1].n == 7",
        before=before,
        setup="int count = 4;",
    )


def test_a_group_copy_may_have_its_element_type_written(queue):
    x = np.arange(8, dtype=np.int32)
    body = """it.async_work_group_copy<int>(local_ptr<int>(tile), global_ptr<int>(x), 4, 2).wait();
              x[i] = tile[i];"""
    run(queue, body, (4,), host="local_accessor<int> tile(4, h);", x=x)
    assert x[:4].tolist() == [0, 2, 4, 6]
