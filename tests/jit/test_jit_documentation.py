import re

import pytest
from support.compiling import ROOT


@pytest.mark.parametrize("page", ["specialization.md", "tuning.md"])
def test_the_example_prints_what_its_comment_says(page, capsys, monkeypatch):
    text = (ROOT / "docs" / page).read_text()
    example = "".join(re.findall(r"```python\n(.*?)```", text, re.DOTALL))
    monkeypatch.chdir(ROOT)
    exec(example, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"(?m)^print\(.*  # (.*)", example)
