import textwrap

import pytest

ABSTRACT = "We grew moss on twelve roofs for two full years and weighed it. Shade doubled its growth on every roof."
INTRODUCTION = (
    "Moss holds rain on roofs, as was shown by Bexley et al. [1] in a well-known survey of northern towns. "
    "Nobody has asked how much the light that reaches it matters."
)
RESULTS = "Shaded trays gained 40 g and sunny ones gained 19 g, which agrees with earlier work on ferns [2]."
REFERENCES = [
    "Bexley T, Cole R. Moss and rain on the flat roofs of twenty northern towns. Roof Notes. 2009;4:1-9.",
    "Dunmore R. Ferns in the dark. Fern Letters. 2015;2:10-12.",
]
PARTS = ["Moss grows faster in shade", "Ida Aaro, Tom Bexley", "Abstract", ABSTRACT, "1 Introduction", INTRODUCTION]
PARTS += ["2 Results", "2.1 Weight", RESULTS, "References", *(f"[{n}] {text}" for n, text in enumerate(REFERENCES, 1))]


@pytest.mark.parametrize("gap", ["\n", "\n\n", "\r\n\r\n"])
@pytest.mark.parametrize("width", [60, 72, 80, 1000])
def test_a_paper_however_it_is_wrapped(paper, outline, gap, width):
    found = paper("a.txt", gap.join(textwrap.fill(part, width) for part in PARTS))
    assert outline(found) == [
        ("title", None, "Moss grows faster in shade"),
        ("back", None, "Ida Aaro, Tom Bexley"),
        ("heading", "Abstract", "Abstract"),
        ("abstract", "Abstract", ABSTRACT),
        ("heading", "1 Introduction", "1 Introduction"),
        ("body", "1 Introduction", INTRODUCTION),
        ("heading", "2 Results", "2 Results"),
        ("heading", "2 Results", "2.1 Weight"),
        ("body", "2 Results", RESULTS),
    ]
    assert [(r.label, r.text) for r in found.references] == list(zip("12", REFERENCES, strict=True))


def test_markdown(paper, outline):
    text = (
        "# Moss\n\n## Trays\n\n### Size\n\nWe used *small* [trays](a.html) of 2 * 3 cm <b>.\n\n```\n# code\n```\n\n"
        "| a | b |\n\n- One dried out.\n\nReferences\n----------\n\n- Bexley T (2009). Rain.\n- Cole R (2001). Nails.\n"
        "\n## Extra trays\n\nMore."
    )
    found = paper("a.md", text)
    assert outline(found) == [
        ("title", None, "Moss"),
        ("heading", "Trays", "Trays"),
        ("heading", "Trays", "Size"),
        ("body", "Trays", "We used small trays of 2 * 3 cm <b>."),
        ("body", "Trays", "One dried out."),
        ("heading", "Extra trays", "Extra trays"),
        ("back", "Extra trays", "More."),
    ]
    assert [r.text for r in found.references] == ["Bexley T (2009). Rain.", "Cole R (2001). Nails."]


def test_front_matter(paper, outline):
    found = paper("a.md", "---\ntitle: 'Moss: a study'\nabstract: |\n  It *grew*\n  fast.\n---\n<div>\n\nRoofs leak.")
    assert [(role, text) for role, _, text in outline(found)] == [
        ("title", "Moss: a study"),
        ("abstract", "It grew fast."),
        ("body", "Roofs leak."),
    ]


def test_a_table_of_contents_does_not_end_the_body(paper):
    parts = ["Moss", "# Appendix", "# References", "# Introduction", "It rains.", "# Appendix", "# Trays", "Flat."]
    roles = {block.text: block.role for block in paper("a.md", "\n\n".join(parts)).blocks}
    assert (roles["It rains."], roles["Flat."]) == ("body", "back")


@pytest.mark.parametrize(("at", "role"), [(0, "abstract"), (2, "body")])
def test_a_summary_is_the_abstract_only_where_it_comes_first(paper, at, role):
    sections = ["Methods\n\nWe sowed.", "Results\n\nIt grew."]
    sections.insert(at, "Summary\n\nAll is well.")
    roles = {block.text: block.role for block in paper("a.txt", "\n\n".join(["Moss", *sections])).blocks}
    assert (roles["All is well."], roles["We sowed."]) == (role, "body")


def test_a_numbered_list_opens_no_section(paper):
    found = paper("a.txt", "3 Trays\n\nDo this.\n\n1. Fill them\n\n2. Wait\n\nThen weigh.\n\n4 Roofs\n\nClimb.")
    assert [block.section for block in found.blocks if block.role == "body"] == ["3 Trays", "3 Trays", "4 Roofs"]


def test_references_without_labels_or_blank_lines(paper):
    entries = ["Bexley, T., & Cole, R. (2009). Moss and rain on the flat roofs of towns. Roof Notes, 4, 1-9."]
    entries += ["Dunmore, R. (2015). Ferns in the dark, and what they do there. Fern Letters, 2, 10-12."]
    text = f"{RESULTS}\n\nREFERENCES\n" + "\n".join(textwrap.fill(entry, 50) for entry in entries)
    assert [r.text for r in paper("a.txt", text).references] == entries


def test_a_short_text_is_an_abstract_and_a_long_one_is_not(paper):
    assert {block.role for block in paper("a.txt", ABSTRACT).blocks} == {"abstract"}
    assert {block.role for block in paper("b.txt", f"{ABSTRACT}\n\n" * 60).blocks} == {"body"}


def test_an_abstract_that_no_heading_follows_is_one_paragraph(paper):
    found = paper("a.txt", f"Moss\n\nAbstract: {ABSTRACT}\n\n" + f"{INTRODUCTION}\n\n" * 40)
    assert [block.text for block in found.blocks if block.role == "abstract"] == [ABSTRACT]


def test_an_abstract_whose_parts_have_headings(paper):
    parts = ["Moss", "Abstract", "Background", "Roofs leak.", "Conclusions", "Moss helps.", "Background", "It rains."]
    roles = {block.text: block.role for block in paper("a.txt", "\n\n".join(parts)).blocks}
    assert [roles[text] for text in parts[3::2]] == ["abstract", "abstract", "body"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["Café.", "BMI rose by 5 µg ± 2.", "Søren’s “wet” plots grew – a bit.", "Hi."])
def test_short_files_in_common_encodings(paper, text, encoding):
    assert paper("a.txt", text, encoding).blocks[0].text == text


def test_short_utf8_is_not_taken_for_a_code_page(paper):
    assert paper("a.txt", "Score ≤2.").blocks[0].text == "Score ≤2."


@pytest.mark.parametrize(
    ("text", "foreign"),
    [
        (ABSTRACT + " " + RESULTS, False),
        ("Das Moos wuchs in der Sonne langsamer als im Schatten, was wir an zwölf Dächern gemessen haben. " * 2, True),
        ("El musgo crece más rápido a la sombra que al sol, según las medidas tomadas en doce tejados. " * 2, True),
        ("我们在十二个屋顶上种植了苔藓，发现它在阴凉处生长得更快。" * 5, True),
    ],
)
def test_other_languages_are_noted(paper, text, foreign):
    for found in (paper("a.txt", text), paper("a.ris", f"TY  - JOUR\nAB  - {text}\nER  - \n")):
        assert any("English" in note for note in found.notes) == foreign
