"""The benchmark of submissions. No test here depends on how long anything takes."""

from support.compiling import ROOT


def test_each_way_to_submit_makes_one_call_of_the_driver(tmp_path, shared_cache, monkeypatch):
    monkeypatch.syspath_prepend(ROOT)
    monkeypatch.setenv("SYCL2PTX_CACHE_DIR", str(shared_cache))
    from benchmarks.findings import Settings
    from benchmarks.sections import submit

    findings = submit.measure(Settings([], tmp_path, rounds=1, is_small=True))
    assert [row[2] for row in findings.rows] == ["1.0"] * 4
    assert findings.results.keys() == set(submit.SECTION.targets)
