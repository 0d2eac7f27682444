"""The gate and the comparison on the command line, for every kind of input."""

import json
import re
import shutil

import pytest
from support.command import made_in
from support.compiling import HEADER, ROOT, lambda_kernel
from support.reports import CHURN, hungry_kernel

import sycl2ptx

TIGHT = "--max-linear-work-group-size=1024"
HUNGRY = hungry_kernel()
CALM = "inline void calm(unsigned *out) { *out = 1; }"


def launches(*bodies):
    """A function `step` with one unnamed kernel for each body."""
    calls = (f"q.parallel_for(r, [=](sycl::nd_item<1> i) {{ {each}; }});\n" for each in bodies)
    head = "void step(sycl::queue &q, sycl::nd_range<1> r, unsigned *out)"
    return f"{HEADER}inline {CHURN}\n{CALM}\n{head} {{\n{''.join(calls)}}}"


CHURNS = "out[i.get_global_id(0)] = churn(out + i.get_global_id(0))"


@pytest.fixture
def report(run):
    def report(*arguments):
        result = run(*arguments, "--emit=report", "--report-format=json")
        assert result.returncode == 0, result.stderr
        return json.loads(result.stdout)

    return report


@pytest.fixture
def hungry(folder):
    (folder / "k.cpp").write_text(HUNGRY)
    return "k.cpp"


def write_baseline(run, *arguments):
    assert run(*arguments, "--emit=report", "--no-what-if", "-o", "base.json").returncode == 0


def test_compiled_code_has_the_figures_of_its_source(run, report, hungry):
    (expected,) = report(hungry, TIGHT, "--no-what-if")["kernels"]
    for kind, name in (("ptx", "k.ptx"), ("cubin", "k.bin"), ("llvm", "k.ll")):
        assert run(hungry, TIGHT, f"--emit={kind}", "-o", name).returncode == 0
        (kernel,) = report(name, "--no-what-if")["kernels"]
        for key in ("name", "arch", "code", "occupancy_by_size"):
            assert kernel[key] == expected[key], (name, key)
        assert kernel["largest_work_group"]["work_items"] == 1024
        assert [each["origin"] for each in kernel["bounds"]] == ["input"]
        failed = run(name, "--fail-on=spill")
        assert (failed.returncode, failed.stdout) == (1, "")
        assert "kernel 'K' spills at 64 registers" in failed.stderr
        assert run(name, "--fail-on=unbounded,launch").returncode == 0
    assert run("k.ptx", "--fail-on=unbounded").stdout == ""


def test_each_entry_of_a_module_has_its_own_what_if_table(run, report, folder):
    (folder / "two.cpp").write_text(launches("calm(out)", CHURNS))
    run("two.cpp", "--arch=sm_75", "-o", "two.ptx")
    (kernel,) = report("two.ptx", "--kernel=step_2")["kernels"]
    (own,) = report("two.cpp", "--arch=sm_75", "--kernel=step_2")["kernels"]
    assert kernel["arch"] == "sm_75"
    assert [each["spills_from"] for each in kernel["what_if"]] == [
        each["spills_from"] for each in own["what_if"]
    ]
    assert kernel["what_if"][-1]["spills_from"] == 0


@pytest.mark.parametrize("name", ["clang14.bc", "clang21.ll"])
def test_clangs_ir_is_reported_with_its_bounds_and_ours(report, name):
    arguments = [ROOT / "tests/data/ir" / name, "--no-what-if", "--max-registers=40"]
    kernels = {each["name"]: each for each in report(*arguments)["kernels"]}
    assert kernels["mangled"]["symbol"] == "_Z7mangledPf"
    origins = {each["name"]: each["origin"] for each in kernels["two"]["bounds"]}
    assert (origins["min_work_groups_per_cu"], origins["max_registers"]) == ("input", "option")


def test_ptx_that_is_not_linked_says_what_is_left_out(report, folder):
    (folder / "k.ptx").write_bytes(
        b".version 7.0\n.target sm_52\n.address_size 64\n.extern .func other();\n"
        b".visible .entry k() { call.uni other, (); ret; }\n\0"
    )
    (kernel,) = report("k.ptx", "--no-what-if")["kernels"]
    assert kernel["arch"] == "sm_90" and kernel["code"]["registers"]
    assert "does not define" in kernel["caveats"][0]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["k.ptx", "--arch=sm_80"], "is for sm_90, and does not run on sm_80"),
        (["k.cubin", "--arch=sm_100"], "is for sm_90, and does not run on sm_100"),
        (["k.ptx", "--max-registers=32"], "--max-registers cannot change it"),
        (["k.ptx", "--kernel=L"], "matches none of the kernels, which are: K"),
        (["cut.ptx"], "ptxas failed"),
        (["empty.ptx"], "no kernel in this file"),
        (["cut.cubin"], "damaged"),
        ([shutil.which("sh")], "no kernel that sycl2ptx-cxx built"),
        (["good.cpp", "--baseline=missing.json"], "cannot read the file"),
        (["good.cpp", "--baseline=good.cpp"], "not a report in JSON"),
        (["good.cpp", "--baseline=new.json"], "unknown version 2"),
        (["good.cpp", "--baseline=cut.json"], "'symbol' is missing"),
        (["good.cpp", "--compare=cut.ptx"], "cut.ptx: error: ptxas failed"),
    ],
)
def test_what_cannot_be_judged_is_an_error(run, folder, arguments, message):
    program = sycl2ptx.compile_file("good.cpp")
    for name, content in {
        "k.ptx": program.ptx.encode(),
        "cut.ptx": program.ptx.encode()[:-20],
        "empty.ptx": b".version 8.0\n.target sm_90\n",
        "k.cubin": program.cubin,
        "cut.cubin": program.cubin[:200],
        "new.json": b'{"version": 2}',
        "cut.json": b'{"version": 1, "kernels": [{"name": "K"}]}',
    }.items():
        (folder / name).write_bytes(content)
    result = run(*arguments, "--emit=report", "--no-what-if")
    assert (result.returncode, result.stdout) == (1, "")
    assert message in result.stderr


def test_a_baseline_admits_what_it_holds_and_no_more(run, folder, hungry):
    write_baseline(run, hungry, TIGHT)
    assert run(hungry, TIGHT, "--baseline=base.json").stderr == ""
    worse = run(hungry, TIGHT, "--min-work-groups-per-cu=2", "--baseline=base.json", "-o", "k.ptx")
    assert (worse.returncode, made_in(folder)) == (1, ["base.json"])
    assert re.fullmatch(r".*'K' spills more: .*, up from \d+ and \d+ \[--baseline]\n", worse.stderr)
    unbounded = run(hungry, "--baseline=base.json", "--emit=report", "--no-what-if")
    assert unbounded.returncode == 1 and "Registers" in unbounded.stdout
    assert "down from 50% at 1024 work-items" in unbounded.stderr
    assert run(hungry, "--baseline=base.json", "--emit=report", "-o", "base.json").returncode == 2

    other = run(hungry, TIGHT, "--arch=sm_80", "--baseline=base.json", "-Werror")
    assert other.returncode == 0
    assert "not in the baseline, which holds only sm_90 [-Wbaseline]" in other.stderr
    assert run(hungry, "--arch=sm_80", "--baseline=base.json", "-Werror=baseline").returncode == 1


def test_a_changed_baseline_is_not_hidden_by_the_cache(run, hungry):
    for flags, status in (([TIGHT], 0), ([], 1)):
        write_baseline(run, hungry, *flags)
        assert run(hungry, TIGHT, "--baseline=base.json").returncode == status


def test_a_report_of_the_first_release_is_a_baseline(run, hungry):
    baseline = ROOT / "tests/data/report-1.json"
    assert run(hungry, "--baseline", baseline, "--max-registers=128").stderr == ""
    assert "up from none" in run(hungry, TIGHT, "--baseline", baseline).stderr


def test_a_baseline_follows_renumbered_launches_and_moved_files(run, folder):
    for name, bodies in (("a", ["calm(out)", CHURNS]), ("b", ["calm(out)", "*out = 2"])):
        (folder / "old" / name).mkdir(parents=True)
        (folder / "old" / name / "main.cpp").write_text(launches(*bodies))
    write_baseline(run, "old/a/main.cpp", "old/b/main.cpp", TIGHT)
    (folder / "old").rename("new")
    gate = ["new/b/main.cpp", "new/a/main.cpp", TIGHT, "--baseline=base.json"]
    (folder / "new/a/main.cpp").write_text(launches("*out = 3", "calm(out)", CHURNS))
    result = run(*gate)
    assert result.returncode == 0
    assert re.findall(r"new/(\w).*'(\w+)' is not in the", result.stderr) == [("a", "step")]
    (folder / "new/b/main.cpp").write_text(launches("calm(out)", CHURNS))
    assert re.findall(r"new/(\w).*'(\w+)' spills more", run(*gate).stderr) == [("b", "step_2")]


def test_a_budget_stands_in_for_the_condition_on_its_kernel(run, report, folder):
    (folder / "k.cpp").write_text(launches(CHURNS, "calm(out)"))
    code = report("k.cpp", TIGHT, "--no-what-if")["kernels"][0]["code"]

    def failed(budget, *flags):
        table = f'version = 2\n[[kernels]]\ncalls = "churn"\nbudget = {{ {budget} }}\n'
        (folder / "b.toml").write_text(table)
        result = run("k.cpp", TIGHT, "--bounds-file=b.toml", *flags)
        found = re.findall(r"error: kernel '(\w+)'.*\[(.*)]", result.stderr)
        assert result.returncode == bool(found)
        return found

    spilled = code["spill_store_bytes"]
    assert failed(f"spilled-bytes = {spilled}", "--fail-on=spill") == []
    assert failed(f"spilled-bytes = {spilled - 1}") == [
        ("step", f"budget spilled-bytes = {spilled - 1}")
    ]
    assert failed("registers = 64, occupancy = 50", "--fail-on=registers-over=1") == [
        ("step_2", "--fail-on registers-over=1")
    ]
    assert len(failed("spilled-bytes = 0, registers = 63, occupancy = 50.5")) == 3
    assert failed("registers = 64", "--fail-on=spill") == [("step", "--fail-on spill")]


def test_only_kernels_that_need_a_bound_are_unbounded(run, folder):
    others = "q.single_task([=] { *out = 1; }); q.parallel_for(8, [=](sycl::id<1>) { *out = 2; });"
    (folder / "k.cpp").write_text(launches("calm(out)").removesuffix("}") + others + "}")
    result = run("k.cpp", "--fail-on=unbounded", "--max-registers=32")
    assert re.findall(r"'(\w+)' has no bound", result.stderr) == ["step"]
    assert run("k.cpp", "--fail-on=unbounded", TIGHT).returncode == 0


def test_a_build_with_namesakes_and_two_architectures(run, folder):
    big = "sycl::local_accessor<float, 1> s(24576, h); h.parallel_for<class K>"
    source = lambda_kernel(body="s[*out] = 1; *out = s[3];").replace("h.parallel_for<class K>", big)
    entries = []
    for name, targets in (("a/main.cpp", (90, 75)), ("b/main.cpp", (90,)), ("b/main.cc", (90,))):
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(source)
        commands = (f"icpx -fsycl -fsycl-targets=nvidia_gpu_sm_{each}" for each in targets)
        entries += [{"directory": ".", "file": name, "command": each} for each in commands]
    entries.append({"directory": ".", "file": "good.cpp", "command": "icpx -fsycl"})
    (folder / "compile_commands.json").write_text(json.dumps(entries))
    assert run("-p", ".", "-o", "out").returncode == 0
    assert made_in(folder / "out") == ["a/main.ptx", "b/main.cc.ptx", "b/main.cpp.ptx", "good.ptx"]
    assert ".target sm_90" in (folder / "out/a/main.ptx").read_text()
    result = run("-p", ".", "--fail-on=launch", "-w")
    assert result.returncode == 1
    assert re.findall(r"(\w/main.\w+).*error: (for \w+)", result.stderr) == [
        ("a/main.cpp", "for sm_75")
    ]


def test_a_port_is_set_beside_its_original(run, report, folder):
    (folder / "port.cpp").write_text(launches("*out = 2", CHURNS))
    (folder / "old.cpp").write_text(launches(CHURNS, "calm(out)"))
    ptx = run("old.cpp", TIGHT, "--arch=sm_80").stdout
    ptx = ptx.replace("step_2", "_Z4lostPj").replace("step", "_ZN2ns5churnEPKj")
    (folder / "original.ptx").write_text(ptx)
    pairs = report("port.cpp", "--compare=original.ptx", "--arch=sm_75,sm_90")["comparison"]
    assert [each["other"]["arch"] for each in pairs if each["other"]] == ["sm_90", "sm_90"]
    pairs = report("port.cpp", "--compare=original.ptx")["comparison"]
    others = [(each["kernel"], each["other"] and each["other"]["name"]) for each in pairs]
    assert others == [(0, None), (1, "churn"), (None, "lost")]
    assert pairs[1]["other"]["arch"] == "sm_90"

    text = run("port.cpp", "--compare=original.ptx", "--emit=report", "--color=always").stdout
    assert re.search(r"Occupancy at 1024 +50% +\x1b\[31mcannot launch", text)
    assert "Only in the compared input: lost" in text and "Not in the compared input: step " in text
    run("port.cpp", "--compare=original.ptx", "--emit=report", "-o", "page.html")
    cells = '<th>Occupancy at 1024</th><td>50%</td><td class="bad">cannot launch</td>'
    assert cells in (folder / "page.html").read_text()

    pairs = report("original.ptx", "--no-what-if", "--compare=port.cpp")["comparison"]
    assert (pairs[0]["other"]["name"], pairs[0]["other"]["arch"]) == ("step_2", "sm_80")


def test_one_call_from_python(run, folder, hungry):
    write_baseline(run, hungry)
    found = sycl2ptx.make_report(
        folder / hungry,
        compare="base.json",
        baseline="base.json",
        fail_on=["unbounded", "stack"],
        max_linear_work_group_size=1024,
    )
    assert [each.message.split("[")[1] for each in found.failures] == [
        "--fail-on stack]",
        "--baseline]",
    ]
    ((index, before),) = found.comparison
    assert found.kernels[index].code.registers == 64 < before.code.registers
    assert "cannot launch" in str(found)
    found.save("again.json")
    assert run(hungry, TIGHT, "--baseline=again.json").stderr == ""

    program = sycl2ptx.compile_file(hungry)
    assert sycl2ptx.make_report(program, what_if=False).kernels[0].code == before.code
    with pytest.raises(sycl2ptx.OptionError, match="compiled already"):
        sycl2ptx.make_report(program.kernels["K"], arch="sm_80")
    with pytest.raises(sycl2ptx.CompileError, match="cannot read"):
        sycl2ptx.make_report("missing.ptx")
