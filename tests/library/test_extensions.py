"""`work_group_memory`, `group_load` and `group_store`, and lists of properties."""

import numpy as np
import pytest
from support.library import PRELUDE, build, check, run, source_of

import sycl2ptx

N = np.arange(8)


def test_work_group_memory_of_each_shape(queue):
    host = """experimental::work_group_memory<int> total(h);
        experimental::work_group_memory<short[2][8]> rows(h);
        experimental::work_group_memory<float[]> fixed(8, h), given(sizes.get_local_range()[0], h);
        experimental::work_group_memory<Pair> pair(h);"""
    body = """experimental::work_group_memory<float[]> copy(experimental::indeterminate);
        copy = given;
        if (i == 0) total = 1000, total += 1000, (&pair)->b = 7, *pair.get_multi_ptr() = {1, 3};
        float *start = fixed;
        rows[1][i] = i, start[i] = 10 * i, copy[i] = 100 * i;
        group_barrier(it.get_group());
        const Pair &both = pair;
        out[i] = total + rows.get_multi_ptr()[15 - i] + fixed[7 - i] + (*&given)[7 - i] - both.b;"""
    out = np.zeros(8, np.int32)
    kernel = build(source_of(body, host=host, before="struct Pair { char a; long b; };", out=out))
    queue.launch(kernel, (8,), (8,), args={"out": out, "given": sycl2ptx.Local(8)})
    queue.wait()
    assert out.tolist() == [*(1997 + 111 * (7 - N))]


def test_each_form_of_load_and_store(queue):
    before = "using namespace experimental; struct Pair { int a, b; };"
    setup = """auto g = it.get_group();
        Pair pair; int2 whole; vec<long, 3> striped; float wide[4]; int half;
        group_load(g, (const Pair *)all, pair);
        group_load(g, (int2 *)all, whole, properties{contiguous_memory, full_group});
        group_load(g, global_ptr<int>(all), striped,
                   properties{data_placement<data_placement_enum::striped>});
        group_load(g, all, span(wide), properties{alignment<16>, data_placement_blocked});
        group_load(get_ballot_group(it.get_sub_group(), i % 2), all, half);
        group_store(g, span(wide), copies, properties{alignment<16>});
        group_store(g, Pair{pair.b, whole.x()}, (Pair *)(copies + 32));
        group_store(g, striped + half, copies + 48, properties{data_placement_striped});"""
    given, copies = np.arange(32, dtype=np.int32), np.zeros(72, np.int32)
    kernel = run(queue, setup, (8,), before=before, all=given, copies=copies)
    assert copies.tolist() == [*given, *given[:16] ^ 1, *given[:24] + given[:24] % 8 // 2]
    assert "ld.global.v4" in kernel.ptx.replace(".nc", "")


def test_a_list_of_properties_answers_by_its_type():
    before = """using namespace experimental;
        using List = decltype(properties{sub_group_size<32>, use_root_sync, work_group_size<2, 4>});
        static_assert(std::is_same_v<List, properties_t<use_root_sync_key::value_t,
            work_group_size_key::value_t<2, 4>, sub_group_size_key::value_t<32>>>);
        static_assert(is_property_list_v<List> && !is_property_list_v<int>);
        static_assert(is_property_key_v<alignment_key> && !is_property_value_v<alignment_key>);
        static_assert(List::get_property<work_group_size_key>() != work_group_size<2, 5>);
        constexpr List reordered{use_root_sync, work_group_size<2, 4>}, made_anew;
        device_global<int, decltype(properties{host_access_none, device_image_scope})> flag;
        static_assert(flag.get_property<host_access_key>().value == host_access_enum::none);"""
    cases = {
        "List::has_property<use_root_sync_key>()": True,
        "made_anew.has_property<max_work_group_size_key>()": False,
        "reordered.get_property<sub_group_size_key>().value": 32,
        "List().get_property<work_group_size_key>()[i]": [2, 4],
    }
    check(sycl2ptx.Queue("cpu"), cases, (2,), before=before)


def test_the_property_that_asks_for_aspects():
    source = f"""{PRELUDE}
        void run(queue &q) {{
          q.single_task(experimental::properties{{experimental::device_has<aspect::fp16, ASKED>}},
                        [] {{}});
        }}"""
    assert sycl2ptx.compile(source, defines={"ASKED": "aspect::ext_oneapi_tangle_group"}).kernels
    with pytest.raises(sycl2ptx.CompileError, match="no NVIDIA GPU has aspect 2 of 'device_has'"):
        sycl2ptx.compile(source, defines={"ASKED": "aspect::image"})


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("experimental::group_load(it.get_group(), x, span<double>(x, 2));", "a fixed extent"),
        ("experimental::work_group_memory<int[2], int> m(experimental::indeterminate);", "no prop"),
    ],
)
def test_what_is_refused(body, message):
    with pytest.raises(sycl2ptx.CompileError, match=message):
        sycl2ptx.compile(f"{PRELUDE}\n{source_of(body, x=np.zeros(2))}")
