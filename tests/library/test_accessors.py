import numpy as np
import pytest
from support.library import build, holds, run, source_of

import sycl2ptx


def kernel_with(declarations, body, dimensions=1):
    return build(f"""
        void launch(queue& q, float* host, std::vector<float>& values, range<{dimensions}> sizes) {{
          buffer source(host, sizes);
          buffer<float, {dimensions}> result(sizes);
          q.submit([&](auto& h) {{
            {declarations}
            h.parallel_for(sizes, [=](id<{dimensions}> i) {{ {body} }});
          }});
        }}""")


def launched(queue, kernel, shape):
    x = np.arange(np.prod(shape), dtype=np.float32).reshape(shape)
    out = np.zeros_like(x)
    queue.launch(kernel, shape, args={"in": x, "out": out})
    queue.wait()
    return x, out


@pytest.mark.parametrize(
    "declarations",
    [
        "accessor in{source, h, read_only}; accessor out{result, h, write_only, no_init};",
        "accessor in(source, h, sizes, id<1>(0), read_only); accessor out(result, h);",
        "auto in = accessor(source, h, sizes, read_only); auto out = result.get_access(h);",
        "auto in = source.get_access(h, read_only); auto out = result.get_access(h, write_only);",
        """auto in = source.get_access<access::mode::read, access::target::constant_buffer>(h);
           auto out = result.get_access<access::mode::discard_write>(h);""",
        """accessor<const float> in(source, h);
           accessor<float, 1, access_mode::write, target::global_buffer> out(result, h);""",
        """buffer whole(values); buffer part(values.begin(), values.end());
           accessor in(whole, h, read_only); accessor out(part, h, read_write);""",
    ],
)
def test_every_spelling_gives_the_same_accessors(queue, declarations):
    kernel = kernel_with(declarations, "float x = in[i]; out[i] = x + in.size();")
    assert [each.layout.is_read_only for each in kernel.parameters] == [True, False]
    x, out = launched(queue, kernel, (9,))
    np.testing.assert_array_equal(out, x + 9)


@pytest.mark.parametrize(
    ("shape", "element"),
    [
        ((5,), "in[i[0]]"),
        ((5,), "*(in.begin() + i[0])"),
        ((5, 7), "in[i[0]][i[1]]"),
        ((5, 7), "in[{i[0], i[1]}]"),
        ((5, 7), "in.get_pointer()[i[0] * in.get_range()[1] + i[1]]"),
        ((3, 5, 7), "in[i[0]][i[1]][i[2]]"),
        ((3, 5, 7), "in[i + in.get_offset()]"),
    ],
)
def test_subscripts(queue, shape, element):
    declarations = "accessor in(source, h, read_only); accessor out(result, h);"
    kernel = kernel_with(declarations, f"out[i] = {element};", len(shape))
    x, out = launched(queue, kernel, shape)
    np.testing.assert_array_equal(out, x)


def test_subscripts_of_a_ranged_accessor_count_from_its_offset(queue):
    # A launch passes whole arrays, so the kernel narrows its own copy.
    body = """auto part = in;
              part.__offset[0] = 1; part.__offset[1] = 2; part.__range[0] = part.__range[1] = 2;
              out[i] = part[i % 2] + part[i[0] % 2][i[1] % 2];"""
    kernel = kernel_with("accessor in(source, h, read_only); accessor out(result, h);", body, 2)
    x, out = launched(queue, kernel, (4, 6))
    np.testing.assert_array_equal(out, 2 * np.tile(x[1:3, 2:4], (2, 3)))


def test_iterators_visit_only_an_accessors_own_range(queue):
    body = """auto part = in;
              part.__offset[0] = 1; part.__offset[1] = 2; part.__range[0] = part.__range[1] = 2;
              if (i != id<2>(0, 0)) return;
              auto next = out.begin();
              for (float x : part) *next++ = x;
              next = std::copy(part.crbegin(), part.crend(), next);
              next[0] = part.cend() - part.cbegin();
              *out.rbegin() = part.end()[-2];"""
    kernel = kernel_with("accessor in(source, h, read_only); accessor out(result, h);", body, 2)
    _, out = launched(queue, kernel, (3, 4))
    assert out.ravel().tolist() == [6, 7, 10, 11, 11, 10, 7, 6, 4, 0, 0, 10]


def test_accessors_are_containers(queue):
    setup = """accessor<long, 2> none; local_accessor<long> other, copy = tile;
               tile[0] = 5; tile[2] = 7;"""
    conditions = [
        "none.empty() && none.begin() == none.end() && none == none",
        "other.size() == 0 && other != tile && copy == tile",
        "(copy.swap(other), copy.empty() && other == tile && tile.max_size() > 3)",
        "*tile.cbegin() == 5 && *tile.rbegin() == 7 && tile.crend() - tile.crbegin() == 3",
    ]
    out = np.zeros(len(conditions), bool)
    body = setup + "".join(f"out[{n}] = {each};" for n, each in enumerate(conditions))
    run(queue, body, host="local_accessor<long> tile(3, h);", out=out)
    assert out.tolist() == [True] * len(conditions)


def test_multi_ptr_conversions(queue):
    holds(
        queue,
        "raw_global_ptr<long>(generic) == xs && raw_global_ptr<long>(untyped) == global",
        "address_space_cast<addrspace_global, access::decorated::yes>(xs).get_raw() == xs",
        "global + 1 > global && (global + 2) - global == 2 && global != nullptr",
        "!raw_local_ptr<long>(nullptr) && !std::is_convertible_v<Generic, raw_global_ptr<long>>",
        "std::is_same_v<Generic::reference, long&>",
        "std::is_same_v<decltype(multi_ptr(local_accessor<int>())), raw_local_ptr<int>>",
        "std::is_same_v<decltype(multi_ptr(ReadOnly())), raw_global_ptr<const int>>",
        "std::is_same_v<decltype(Constant().get_pointer()), constant_ptr<int>>",
        before="""using Generic = raw_generic_ptr<long>;
                  using ReadOnly = accessor<int, 2, access_mode::read>;
                  using Constant = accessor<int, 1, access_mode::read, target::constant_buffer>;""",
        setup="""raw_global_ptr<long> global(xs);
                 Generic generic = global; raw_global_ptr<void> untyped = global;""",
        x=np.zeros(4, np.int64),
    )


def test_an_accessor_converts_to_a_read_only_one(queue):
    body = "accessor<const float> view = in; out[i] = view[i];"
    kernel = kernel_with("accessor in(source, h); accessor out(result, h);", body)
    x, out = launched(queue, kernel, (5,))
    np.testing.assert_array_equal(out, x)


def test_atomic_mode(queue):
    declarations = """accessor in(source, h, read_only);
                      auto out = result.get_access<access::mode::atomic>(h);"""
    kernel = kernel_with(declarations, "out[i % 2].fetch_add(in[i]);")
    _, out = launched(queue, kernel, (10,))
    assert out[:3].tolist() == [20, 25, 0]


def test_atomic_mode_in_three_dimensions(queue):
    declarations = """accessor in(source, h, read_only);
                      auto out = result.get_access<access::mode::atomic>(h);"""
    body = "float x = in[i]; out[i[0]][i[1]][i[2]].fetch_add(x); out[i].fetch_add(1);"
    x, out = launched(queue, kernel_with(declarations, body, 3), (2, 3, 4))
    np.testing.assert_array_equal(out, x + 1)


def test_a_read_only_accessor_cannot_be_written():
    with pytest.raises(sycl2ptx.CompileError, match="const"):
        kernel_with("accessor in(source, h, read_only);", "in[i] = 1;")


def test_host_calls_give_captures_their_types():
    kernel = build("""
        void launch(queue& q, std::vector<short>& values, char** argv) {
          auto shared = malloc_shared<float>(8, q);
          auto raw = values.data();
          auto count = values.size();
          auto units = q.get_device().get_info<info::device::max_compute_units>();
          auto scale = atof(argv[1]);
          q.single_task([=] { shared[0] = raw[count] * units * scale; });
        }""")
    layouts = [parameter.layout for parameter in kernel.parameters]
    dtypes = [(layout.element or layout).dtype for layout in layouts]
    assert dtypes == ["float32", "int16", "uint64", "uint32", "float64"]


def test_a_constant_device_global_needs_no_argument(queue):
    before = """constexpr experimental::device_global<int[3]> primes{2, 3, 5};
                experimental::device_global<int> last;"""
    body = "*last.get_multi_ptr<access::decorated::no>() = primes[*n];"
    n, last = np.array([2], np.int32), np.zeros(1, np.int32)
    kernel = build(source_of(body, before=before, n=n))
    queue.launch(kernel, (1,), (1,), args={"n": n, "last": last})
    queue.wait()
    assert last[0] == 5
