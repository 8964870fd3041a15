"""Tables and figures as LaTeX floats. Their names are slugs, which need no escaping."""

import re

from otherminds.experiments.report.table import Entry, Table, printable

_SPELLINGS = str.maketrans(
    {mark: f"\\{mark}" for mark in "#$%&_{}"}
    | {
        "\\": r"\textbackslash{}",
        "^": r"\textasciicircum{}",
        "~": r"\textasciitilde{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        '"': r"\texttt{\char34}",
        "−": "$-$",
        "–": r"\textendash{}",
        "×": r"$\times$",
        "’": "'",
        "†": r"$\dagger$",
        "‡": r"$\ddagger$",
        "\ufffd": "?",
    }
)
_LIGATURES = re.compile(r"(?<=[-`',!?])(?=[-`',])")


def escaped(text: str) -> str:
    return _LIGATURES.sub("{}", printable(text).translate(_SPELLINGS))


def latex_figure(name: str, title: str, caption: str) -> str:
    return _float("figure", name, f"{title}. {caption}", [rf"\includegraphics{{{name}.pdf}}"])


def latex_table(name: str, table: Table) -> str:
    numbers = len(table.columns) - 1
    names = [
        escaped(table.columns[0]),
        *(rf"\multicolumn{{2}}{{c}}{{{escaped(c)}}}" for c in table.columns[1:]),
    ]
    body = []
    for heading, rows in table.groups:
        body.append(r"\midrule")
        if heading:
            body.append(rf"\multicolumn{{{1 + 2 * numbers}}}{{@{{}}l}}{{\emph{{{escaped(heading)}}}}} \\")
        body += [
            " & ".join([rf"\enspace{{}}{_value(first)}{_mark(first)}", *map(_number, rest)]) + r" \\"
            for first, *rest in rows
        ]
    lines = [
        r"\setlength{\tabcolsep}{4pt}%",
        r"\begin{tabular}{@{}l" + r"r@{}l" * numbers + "@{}}",
        r"\toprule",
        " & ".join(names) + r" \\",
        *body,
        r"\bottomrule",
        r"\end{tabular}",
    ]
    return _float("table", name, " ".join([f"{table.title}.", table.caption, *table.notes]), lines)


def _float(kind: str, name: str, caption: str, body: list[str]) -> str:
    """What is too wide for the page is shrunk to fit. A table's caption goes above it."""
    fitted = [r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%", "\n".join(body) + "}"]
    words = [rf"\caption{{{escaped(caption)}}}", rf"\label{{{kind[:3]}:{name}}}"]
    lines = [
        r"% Needs \usepackage{booktabs,graphicx}.",
        rf"\begin{{{kind}*}}",
        r"\centering\small",
        *([*words, r"\smallskip", *fitted] if kind == "table" else fitted + words),
        rf"\end{{{kind}*}}",
    ]
    return "\n".join(lines) + "\n"


def _value(entry: Entry) -> str:
    return rf"\textbf{{{escaped(entry.text)}}}" if entry.strong else escaped(entry.text)


def _mark(entry: Entry) -> str:
    return rf"\textsuperscript{{{escaped(entry.mark)}}}" if entry.mark else ""


def _number(entry: Entry) -> str:
    interval = entry.interval.replace("−", "$-$")
    return f"{_value(entry)} & {_mark(entry)}" + (rf"\,{{\scriptsize {interval}}}" if interval else "")
