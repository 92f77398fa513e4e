import os
import re
import subprocess
from pathlib import Path

import pytest
from cli import ROOT, TEINEI

README = (ROOT / "README.md").read_text()
EXAMPLES = re.findall(r"^\$ (.*)\n((?:[^$`].*\n)*)", README, re.MULTILINE)


@pytest.mark.parametrize(("command", "shown"), EXAMPLES, ids=range(len(EXAMPLES)))
def test_commands_print_what_is_shown(command, shown):
    path = {"PATH": f"{Path(TEINEI).parent}:{os.environ['PATH']}"}
    result = subprocess.run(
        command, shell=True, capture_output=True, cwd=ROOT, env=os.environ | path
    )
    assert result.stdout.decode() == shown


def test_the_python_example():
    (code,) = re.findall(r"```python\n(.*?)```", README, re.DOTALL)
    checked = re.sub(r"^(teinei.*?)  # (.*)$", r"assert \1 == \2", code, flags=re.MULTILINE)
    assert "assert" in checked and len(EXAMPLES) >= 3
    exec(checked)
