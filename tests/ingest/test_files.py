import os
from io import BytesIO

import pytest

from spacy_claims import UnreadableError
from spacy_claims.ingest import find_files, limits, read_stream

ARTICLE = """<article><front><article-meta><article-id pub-id-type="doi">10.5555/rye</article-id>
<title-group><article-title>Rye survives frost</article-title></title-group></article-meta></front>
<body><p>Rye survived.</p></body></article>"""


def names(folder, **options):
    return [path.relative_to(folder).as_posix() for path in find_files([folder], **options)]


def test_a_folder_gives_only_what_is_meant_as_a_paper(write, tmp_path):
    kept = ["a.PDF", "deep/er/b.ris", "ms/main.tex", "old.doc", "out/mine.txt", "refs.bib"]
    others = ["README.md", ".hidden.txt", ".git/x.txt", "~$draft.docx", "__MACOSX/a.pdf", "plot.png", "citances.csv"]
    others += ["out/papers.jsonl", "out/spacy-claims.json", "out/claims.csv", "out/report.html"]
    others += ["ms/parts/one.tex", "ms/refs.bib", "ms/main.bbl", "ms/figs/plot.pdf"]
    for name in kept + others:
        write(name)
    write("2301.00001v2", "%PDF-1.4")
    write("ms/main.tex", r"\graphicspath{{figs/}}\begin{document}\input{parts/one}\bibliography{refs}")
    write("ms/parts/one.tex", r"\includegraphics[width=1cm]{plot}")
    assert names(tmp_path, exclude=[tmp_path / "citances.csv"]) == ["2301.00001v2", *kept]


def test_a_named_file_is_always_taken_and_only_once(write, tmp_path):
    readme, paper = write("README.md"), write("a.txt")
    (tmp_path / "link.txt").symlink_to(paper)
    assert find_files([readme, str(paper), tmp_path, tmp_path]) == [readme, paper]


def test_loops_and_missing_files_are_problems(read, write, tmp_path):
    write("in/sub/a.txt", "Rye survived.")
    (tmp_path / "in/sub/back").symlink_to(tmp_path / "in")
    (tmp_path / "in/self.pdf").symlink_to(tmp_path / "in/self.pdf")
    os.mkfifo(tmp_path / "in/pipe.txt")
    problems = []
    docs = list(read.pipe([tmp_path / "in", tmp_path / "gone.pdf"], on_problem=problems.append))
    assert [doc.text for doc in docs] == ["Rye survived."]
    for problem, words in zip(problems, ["a pipe", "leads to itself", "leads back", "no such file"], strict=True):
        assert words in problem.cause


def test_a_folder_with_no_papers_is_a_problem(read, write, tmp_path):
    write("plot.png")
    with pytest.warns(UserWarning, match="holds no papers"):
        assert not list(read.pipe(tmp_path))


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.pdf", "", "empty"),
        ("a.txt", " \n", "empty"),
        ("a.pdf", "<!DOCTYPE html>\n<html><body>403 Forbidden</body></html>", "web page"),
        ("a.pdf", "Access denied", "named as a PDF"),
        ("a.pdf", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a PDF"),
        ("a.xml", ARTICLE[:-20], "cut short"),
        ("a.xml", "<xml><records/></xml>", "not TEI, JATS or PubMed"),
        ("a.xml", "<article/>", "no title, abstract or text"),
        ("a.docx", b"PK\3\4 and no more", "cut short"),
        ("a.docx", b"\xd0\xcf\x11\xe0" + bytes(600), "password"),
        ("a.xlsx", b"\xd0\xcf\x11\xe0" + bytes(600), "password"),
        ("a.doc", "x", ".doc files are not read"),
        ("a.csv", "height,weight\n1,2\n", "no column named 'title'"),
        ("a.csv", "title,abstract\n", "no papers or records"),
        ("a.json", '[{"title": "A"}, {"ti', "cut short"),
        ("a.txt", "1. Roof Notes. 2011.\n\nMoss.\n\nPMID: 1\n", "does not mark its fields"),
        ("a.txt", "A " + "!?" * 300, "not prose"),
        ("a.txt", "A" + "'s_" * 300, "not prose"),
        ("a.txt", "A " + "acgt" * 3000, "not prose"),
        ("a.txt", "Rye grew. " * 500_001, "5,000,000 characters"),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_bad_files_name_their_cause(salvage, name, content, cause):
    found, message = salvage(name, content)
    assert not found and cause in message


def test_a_file_past_the_limit_is_refused(salvage, monkeypatch):
    monkeypatch.setattr(limits, "MAX_DOCUMENT_BYTES", 100)
    assert "the limit" in salvage("a.xml", ARTICLE)[1]


def test_content_wins_over_the_name(paper):
    assert paper("a.txt", ARTICLE).reader == "jats"
    assert paper("a.txt", "Year,Title,Abstract\n2011,Rye,It grew.").reader == "table"
    assert paper("a.txt", "Title\tRye\n\tAbstract\nIt grew.").reader == "text"
    assert paper("a.csv", "TY  - JOUR\nTI  - Rye\nER  - \n").reader == "ris"


def test_ids_survive_a_move_and_new_neighbours(paper, papers):
    assert paper("x/Rye (2011).xml", ARTICLE).id == paper("y/Rye (2011).xml", ARTICLE).id
    assert paper("x/Rye (2011).xml", ARTICLE).id.startswith("rye-2011-")
    assert paper("x/a.txt", "One.").id != paper("y/a.txt", "Two.").id
    assert paper("a.csv", "Title\nRye\n").id == papers("a.csv", "Title\nOats\nRye\n")[1].id


def test_read_raises_and_pipe_warns(read, write):
    bad, good = write("bad.xml", "<article>"), write("good.xml", ARTICLE)
    with pytest.raises(UnreadableError, match="bad.xml"):
        read(bad)
    with pytest.raises(UnreadableError, match="several papers"):
        read(write("two.csv", "Title\nRye\nOats\n"))
    with pytest.warns(UserWarning, match="bad.xml"):
        assert [doc._.paper.source for doc in read.pipe(iter([bad, str(good)]))] == [str(good)]


def test_a_record_and_its_full_text_are_one_doc(read, write, tmp_path):
    write("a.csv", "Title,DOI,Year\nRye survives frost,10.5555/RYE,2011\nOats do not,,2012\n")
    write("z.xml", ARTICLE)
    rye, oats = read.pipe(tmp_path)
    assert (rye.text, rye._.paper.year, oats.text) == ("Rye survives frost Rye survived.", 2011, "Oats do not")
    assert ["a.csv" in note and "z.xml" in note for note in rye._.paper.notes] == [True]


def test_standard_input():
    (found,) = read_stream(BytesIO(ARTICLE.encode()))
    assert (found.reader, found.source) == ("jats", "standard input")
    with pytest.raises(UnreadableError, match="^standard input: The file is empty"):
        list(read_stream(BytesIO()))
