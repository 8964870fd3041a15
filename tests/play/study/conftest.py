import pytest

SMALL = """\
name: small
consent: May we?
scenario: construction/gather,size=10,limit=8
games: 1
conditions:
  - {name: playing, assistant: none}
  - name: watching
    role: spectator
    assistant: none
    pauses: [{ask: goal, after: 2, choices: 4}, {ask: next, after: 2, times: 2}]
ratings:
  - {name: fun, question: It was fun.}
"""


@pytest.fixture
def design(tmp_path):
    path = tmp_path / "small.yaml"
    path.write_text(SMALL, encoding="utf-8")
    return path
