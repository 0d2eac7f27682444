"""Text, JSON and HTML show the same figures, and names stay text in each."""

import json
import re
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest
from support.compiling import ROOT, lambda_kernel
from support.reports import heavy_report, report_of

from sycl2ptx.report import render

ODD_NAME = 'pick<b, "x">[bold red]:smile:[/]&amp;\x1b[2J\udcff'
AS_SHOWN = r'pick<b, "x">[bold red]:smile:[/]&amp;\x1b[2J\udcff'


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.elements, self.texts = [], []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.elements.append((tag, dict(attributes)))

    def handle_data(self, text):
        self.texts.append(text)


def oddly_named():
    report = heavy_report()
    (kernel,) = report.kernels
    memory = kernel.local_memory._replace(unknown=(ODD_NAME,))
    odd = kernel._replace(name=ODD_NAME, file=ODD_NAME, local_memory=memory)
    return report._replace(kernels=(odd, kernel))


def test_text_has_every_trial_and_marks_the_first_spills():
    text = render(heavy_report(), "text")
    cells = set(re.findall(r"(\d+) +\d+%(?: {1,4}(\d+)(?![\d%]| +\d+%))?", text))
    columns = heavy_report().kernels[0].what_if
    codes = [trial.code for column in columns for trial in column.trials]
    assert {(str(c.registers), str(c.spill_store_bytes or "")) for c in codes} <= cells
    firsts = [column.trials[column.spills_from].code.registers for column in columns]
    assert sorted(map(int, re.findall(r" > ?(\d+)", text))) == sorted(firsts)


@pytest.mark.parametrize("width", [40, 60, 80])
def test_a_narrow_terminal_loses_no_cell(width):
    text = render(heavy_report(), "text", width=width)
    assert max(map(len, text.splitlines()[1:])) <= width
    assert set(re.findall(r"\d+ +\d+%", text)) == set(
        re.findall(r"\d+ +\d+%", render(heavy_report(), "text", width=200))
    )


def test_only_the_caller_decides_on_colour(monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b" not in render(heavy_report(), "text")
    assert "\x1b[31m" in render(heavy_report(), "text", colour=True)


def test_names_are_not_markup_on_a_terminal():
    text = render(oddly_named(), "text")
    assert text.count(AS_SHOWN) == 3
    assert "\x1b" not in text


def test_json_has_a_version_and_every_key_is_documented():
    def keys(value):
        if isinstance(value, dict):
            return set(value).union(*map(keys, value.values()))
        return set().union(*map(keys, value)) if isinstance(value, list) else set()

    document = json.loads(render(oddly_named(), "json"))
    assert document["version"] == 1
    assert document["kernels"][0]["name"] == ODD_NAME
    assert document["kernels"][1]["code"] == heavy_report().kernels[0].code._asdict()
    bounded = report_of(lambda_kernel("[[sycl::reqd_work_group_size(8)]]"))
    used = keys([document, json.loads(render(bounded, "json"))])
    manual = (ROOT / "docs" / "report.md").read_text()
    assert [key for key in used if f"`{key}`" not in manual] == []


def test_the_page_keeps_names_as_text_and_loads_nothing():
    html = render(oddly_named(), "html")
    page = Page(html)
    assert page.texts.count(AS_SHOWN) == 2  # in the overview, and as a heading
    assert not {tag for tag, _ in page.elements} & {"b", "script", "link", "img"}
    links = [attributes["href"] for _, attributes in page.elements if "href" in attributes]
    assert links == [
        f"#{attributes['id']}" for _, attributes in page.elements if "id" in attributes
    ]
    assert not re.search(r"url\(|@import|src=", html)


def test_the_plot_draws_the_occupancy_of_each_size():
    by_size, _ = re.findall(r"<svg.*?</svg>", render(heavy_report(), "html"))
    plot = ElementTree.fromstring(by_size)
    bottom, *_, top = (float(re.search(r" (.*)H", each.get("d"))[1]) for each in plot.iter("path"))
    heights = [float(xy.split(",")[1]) for xy in plot.find("polyline").get("points").split()]
    expected = [each.percent for each in heavy_report().kernels[0].occupancy_by_size]
    assert [100 * (bottom - y) / (bottom - top) for y in heights] == pytest.approx(
        expected, abs=0.1
    )


@pytest.mark.parametrize("format", ["text", "html"])
@pytest.mark.parametrize(
    ("attributes", "dimensions", "phrase"),
    [("", 0, "1 work-item, limited"), ("[[sycl::reqd_work_group_size(2048)]]", 1, "Cannot launch")],
)
def test_kernels_without_a_what_if_table(format, attributes, dimensions, phrase):
    shown = render(report_of(lambda_kernel(attributes, dimensions), what_if=True), format)
    assert phrase in shown
    assert "What if" not in shown
