import csv
import shutil
import subprocess
from html.parser import HTMLParser

import pytest

from otherminds.experiments.report.contents import Report
from otherminds.experiments.report.labels import Labels, slugs
from otherminds.experiments.report.latex import escaped
from otherminds.experiments.report.page import page
from otherminds.experiments.report.writing import write_report
from otherminds.experiments.results import Cell
from otherminds.experiments.results.schema import USAGE
from tests.experiments.report.folders import episodes, save, scores

SCRIPT, FORMULA, TEX, MATHS = '"><script>alert(1)</script>', "=1+1", "_a_b&c$", r"$\oops{$ 100% #~^"


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.addresses, self.text = set(), [], ""
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.addresses += [value for key, value in attributes if key in ("src", "href")]

    def handle_data(self, data):
        self.text += data


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """A report in which every name is one that some format would obey."""
    names = {"scenario": f"../{SCRIPT}", "person": MATHS}
    rows = episodes("none", [50] * 6, **names) + episodes("oracle", [20] * 6, **names)
    for tom in (FORMULA, TEX, "\x1b[2J"):
        rows += episodes("helper", [30, 31, 32, 33, 34], tom, **names, **scores(0.5), update_ms=1.0)
        rows += episodes("helper", [None], tom, 5, **names, error=SCRIPT, traceback=SCRIPT, command=SCRIPT)
    results = save(tmp_path_factory.mktemp("results"), rows, name=SCRIPT)
    return write_report(Report(results), results / "report").parent


def test_names_stay_text_in_the_page(folder):
    page = Page(folder / "report.html")
    assert "script" not in page.tags
    assert all(name in page.text for name in (SCRIPT, FORMULA, TEX, MATHS))


def test_the_page_loads_nothing_and_its_links_lead_somewhere(folder):
    page = Page(folder / "report.html")
    links = [address for address in page.addresses if not address.startswith(("data:", "#"))]
    assert {link.rpartition(".")[2] for link in links} == {"csv", "pdf", "tex"}
    assert set(links) <= {path.name for path in folder.iterdir()}


def test_names_stay_text_in_a_spreadsheet(folder):
    with (folder / "summary.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [row["tom"] for row in rows[2:4]] == ["'=1+1", TEX]


def test_names_stay_text_in_the_terminal(folder):
    assert "\x1b" not in Report(folder.parent).text(80)


def test_latex_is_escaped():
    assert escaped("a_b&c$ <x> --") == r"a\_b\&c\$ \textless{}x\textgreater{} -{}-"
    assert escaped("\\input{x}\n%") == r"\textbackslash{}input\{x\}?\%"


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs poppler's pdftotext")
def test_names_stay_text_in_figures(folder):
    (figure,) = folder.glob("course-*.pdf")
    text = subprocess.run(["pdftotext", figure, "-"], capture_output=True, text=True, check=True).stdout
    assert TEX in text  # By default, a legend drops a name that starts with an underscore.


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_the_latex_compiles(folder, tmp_path):
    floats = "".join(rf"\input{{{path.name}}}\clearpage" for path in folder.glob("*.tex"))
    preamble = r"\documentclass{article}\usepackage{booktabs,graphicx}"
    (tmp_path / "paper.tex").write_text(
        rf"{preamble}\begin{{document}}{floats}\end{{document}}", encoding="utf-8"
    )
    command = ["pdflatex", "-halt-on-error", "-output-directory", tmp_path, tmp_path / "paper.tex"]
    result = subprocess.run(command, cwd=folder, capture_output=True, stdin=subprocess.DEVNULL, check=False)
    assert result.returncode == 0, result.stdout.decode(errors="replace")


def test_errors_are_counted_by_cause_with_the_first_seed_to_reproduce(tmp_path):
    rows = episodes("prior", [9, None, None, None]) + episodes("random", [None], error="Hung", traceback=None)
    report = Report(save(tmp_path, rows, order=[3, 4, 2, 1, 0]))
    text = Page(write_report(report, tmp_path / "report")).text
    assert "4 of 5 episodes raised or hung" in text
    assert "3 × KeyError: 1" in text
    assert "1 × Hung" in text
    assert 'File "mine.py", line 7' in text
    assert "otherminds run construction/gather --seed 1" in text


def test_a_module_that_always_failed_gets_no_empty_table(tmp_path):
    rows = episodes("none", [10, 10]) + episodes("helper", [None, None], "mine.py:Broken")
    assert list(Report(save(tmp_path, rows)).tables) == ["help-construction-gather"]


def test_a_language_models_counts_are_summed_over_people_and_failures_too(tmp_path):
    counts = dict(zip(USAGE, (5, 1, 900, 40, 2, 0), strict=True))
    rows = episodes("helper", [9, None], "llm", **counts) + episodes("helper", [9], "bayes")
    rows += episodes("helper", [9], "llm", person="slow", **counts)
    report = Report(save(tmp_path, rows, part_size=1))
    [sums] = report.sheets()["language-models"]
    assert (sums["tom"], sums["calls"], sums["unusable"]) == ("llm", 15, 6)
    assert "2,700" in report.text(80)
    assert "2,700" in page(report, [], {}, [], [])


def test_a_run_with_no_episodes_yet_says_so(tmp_path):
    page = write_report(Report(save(tmp_path, [], planned=40)), tmp_path / "report")
    assert "Only 0 of 40 episodes" in Page(page).text


def test_figures_say_when_they_leave_modules_out(tmp_path):
    rows = [row for beta in range(10) for row in episodes("helper", [9], f"bayes,beta={beta}")]
    text = Page(write_report(Report(save(tmp_path, rows)), tmp_path / "report")).text
    assert "room for 8 of 10 rows" in text
    assert "bayes,beta=9" in text


def test_names_are_shortened_only_while_they_stay_apart():
    names = ["lab/a.py:Mind", "b.py:Mind", "c.py:Other,url=x:y", "llm,model=a:b"]
    labels = Labels([Cell(tom=name) for name in names])
    assert list(map(labels.name, names)) == [*names[:2], "Other,url=x:y", names[3]]
    assert list(slugs(["a/b", "A-b", "…"]).values()) == ["a-b", "a-b-2", "unnamed"]
