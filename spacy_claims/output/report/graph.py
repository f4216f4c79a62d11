"""Who cites whom, as an arc diagram: one paper a row, so that no label ever covers another."""

from collections import Counter
from collections.abc import Mapping
from math import inf, log2, sqrt
from typing import NamedTuple

from ..catalogue import Entry

MAX_PAPERS = 30
ROW_HEIGHT = 28
AXIS = 118  # the arcs are to the left of this, and the labels to the right


class Node(NamedTuple):
    paper: Entry
    y: int
    cited_by: int
    cites: int


class Arc(NamedTuple):
    citing: int  # rows
    cited: int
    path: str
    width: float


class Graph(NamedTuple):
    nodes: list[Node]
    arcs: list[Arc]
    height: int
    left_out: int
    axis: int = AXIS


def draw_graph(citances: Mapping[tuple[Entry, Entry], int]) -> Graph:
    """`citances` counts the sentences in which one paper cites another. The best connected papers are drawn."""
    cites = Counter(citing for citing, _ in citances)
    cited_by = Counter(cited for _, cited in citances)
    degree = cites + cited_by
    chosen: dict[Entry, None] = {}
    # Choosing by pairs leaves no paper in the picture without an arc.
    for pair in sorted(citances, key=lambda pair: -degree[pair[0]] * degree[pair[1]]):
        if len(chosen.keys() | pair) <= MAX_PAPERS:
            chosen |= dict.fromkeys(pair)
    papers = sorted(chosen, key=lambda paper: (paper.year or inf, -cited_by[paper], paper.label, paper.id))
    rows = {paper: row for row, paper in enumerate(papers)}
    nodes = [Node(paper, _y(row), cited_by[paper], cites[paper]) for paper, row in rows.items()]
    arcs = [
        _arc(rows[citing], rows[cited], count, len(rows))
        for (citing, cited), count in citances.items()
        if citing in rows and cited in rows
    ]
    return Graph(nodes, arcs, len(rows) * ROW_HEIGHT, len(degree) - len(rows))


def _y(row: int) -> int:
    return row * ROW_HEIGHT + ROW_HEIGHT // 2


def _arc(citing: int, cited: int, citances: int, rows: int) -> Arc:
    distance = abs(citing - cited)
    reach = min((AXIS - 18) * sqrt(distance / max(rows - 1, 1)) * distance / (distance + 0.6), distance * ROW_HEIGHT)
    curve = f"A{reach:.0f} {distance * ROW_HEIGHT // 2} 0 0 {int(citing > cited)}"
    path = f"M{AXIS - 5} {_y(citing)}h-9{curve} {AXIS - 14} {_y(cited)}"
    return Arc(citing, cited, path, round(min(1 + 0.7 * log2(citances), 4), 1))
