import pytest

from spacy_claims import Paper, UnreadableError
from spacy_claims.ingest import read_citances

RYE = Paper(id="rye-1", title="Rye survives frost", doi="10.5555/rye", source="in/a/paper.pdf")
OATS = Paper(id="oats-2", title="Oats", identifiers={"pmid": "77"}, source="in/b/paper.pdf")


@pytest.fixture
def citances(write):
    def citances(name, content, papers=(RYE, OATS), **options):
        problems = []
        found = read_citances(write(name, content), iter(papers), on_problem=problems.append, **options)
        return {key: [c.text for c in value] for key, value in found.items()}, [p.cause for p in problems]

    return citances


@pytest.mark.parametrize("name", ["rye-1", "https://doi.org/10.5555/RYE", "RYE survives frost.", r"C:\x\a\paper.pdf"])
def test_any_name_of_the_cited_paper(citances, name):
    table = f"Citing sentence;Cited paper\nIt lives, they say.;{name}\nIt dies.;77\n"
    assert citances("c.csv", table) == ({"rye-1": ["It lives, they say."], "oats-2": ["It dies."]}, [])


def test_rows_that_cannot_be_used_are_problems(citances):
    found, problems = citances("c.txt", "citance\tcited\nA.\tpaper.pdf\nB.\tBarley\nC.\t\n\tOats\nD.\tOats\n")
    assert found == {"oats-2": ["D."]}
    expected = ["Line 2 cites 'paper.pdf', which fits several", "Line 3 cites 'Barley'", "Line 4 does", "Line 5 has no"]
    assert all(problem.startswith(start) for problem, start in zip(problems, expected, strict=True))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("c.txt", "In context, it lives\n\nIt dies.\n"),
        ("c.csv", "Citance\nIn context, it lives\nIt dies.\n"),
        ("c.jsonl", '{"id": 1, "text": "In context, it lives"}\n{"id": 2, "text": "It dies."}\n'),
    ],
)
def test_one_paper_needs_no_name(citances, name, content):
    found = citances(name, content, duplicates={"oats-2": "rye-1"})
    assert found == ({"rye-1": ["In context, it lives", "It dies."]}, [])


def test_a_file_that_cannot_be_used_raises(citances):
    with pytest.raises(UnreadableError, match="no column named 'citance'"):
        citances("c.csv", "a,b\n1,2\n")
    with pytest.raises(UnreadableError, match="which of the 2 papers"):
        citances("c.txt", "It lives.\nIt dies.\n")
