import re

import pytest
from support.compiling import ROOT


@pytest.mark.parametrize("page", ["specialization.md", "tuning.md"])
def test_the_example_prints_what_its_comment_says(page, capsys, monkeypatch):
    example = re.search(r"```python\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)[1]
    monkeypatch.chdir(ROOT)
    exec(example, {})
    assert [capsys.readouterr().out.strip()] == re.findall(r"(?m)^print\(.*  # (.*)", example)
