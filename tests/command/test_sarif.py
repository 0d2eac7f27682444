import json
import os

from support.command import GOOD, made_in


def results_in(path):
    log = json.loads(path.read_text(encoding="ascii"))
    (run,) = log["runs"]
    assert (log["version"], run["tool"]["driver"]["name"]) == ("2.1.0", "sycl2ptx")
    assert {r["ruleId"] for r in run["results"]} == {
        r["id"] for r in run["tool"]["driver"]["rules"]
    }
    return run["results"], run["invocations"][0]["executionSuccessful"]


def test_a_log_is_written_beside_the_output(run, folder):
    assert run("warned.cpp", "-o", "out", "--sarif", "log").returncode == 0
    (warning,), has_succeeded = results_in(folder / "log")
    assert (warning["ruleId"], warning["level"], has_succeeded) == (
        "ignored-attributes",
        "warning",
        True,
    )
    assert made_in(folder) == ["log", "out"]


def test_a_log_is_written_after_errors_too(run, folder):
    (folder / "macro.cpp").write_text("#define ONE nothing\n" + GOOD.replace("= 1;", "= ONE;"))
    assert run("bad.cpp", "macro.cpp", "-o", "out", "--sarif", "log").returncode == 1
    (first, second), has_succeeded = results_in(folder / "log")
    assert (first["level"], has_succeeded, made_in(folder)) == ("error", False, ["log"])
    assert first["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "bad.cpp"},
        "region": {"startLine": 5, "startColumn": 41, "endColumn": 48},
    }
    assert second["relatedLocations"][0]["message"]["text"] == "expanded from macro 'ONE'"


def test_a_note_on_a_kernel_is_a_result_of_its_own(run, folder):
    (folder / "sized.cpp").write_text(GOOD.replace(">(range,", ">(sycl::nd_range<1>(64, 32),"))
    assert run("warned.cpp", "sized.cpp", "--infer-bounds", "--sarif", "log").returncode == 0
    assert [each["level"] for each in results_in(folder / "log")[0]] == ["warning", "note"]


def test_standard_output_takes_one_document(run):
    assert run("good.cpp", "--sarif", "-").returncode == 2
    assert json.loads(run("good.cpp", "--sarif", "-", "-o", os.devnull).stdout)["runs"]


def test_a_path_that_looks_like_no_file_has_its_location(run, folder):
    (folder / "<k>.cpp").write_text("#warning here\n" + GOOD)
    assert run("<k>.cpp", "--sarif", "log").returncode == 0
    (warning,), _ = results_in(folder / "log")
    assert warning["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] == "%3Ck%3E.cpp"


def test_text_from_the_source_stays_text(run, folder):
    name = os.fsdecode(b'a "b":#\xff.cpp')
    (folder / name).write_bytes(b'#warning "}] [a](0) {0} \\ \xff"\n' + GOOD.encode())
    document = json.loads(run(name, "--emit=json", "--sarif", "log").stdout)
    assert document["kernels"][0]["file"] == name
    assert '"}] [a](0) {0} \\ ' in document["diagnostics"][0]["message"]
    (warning,), _ = results_in(folder / "log")
    assert '"}}] [a\\](0) {{0}} \\ ?"' in warning["message"]["text"]
    uri = warning["locations"][0]["physicalLocation"]["artifactLocation"]["uri"]
    assert uri == "a%20%22b%22%3A%23%FF.cpp"
