import pytest

JATS = """<?xml version="1.0"?><!DOCTYPE article PUBLIC "-//NLM//DTD JATS" "JATS-archivearticle1.dtd">
<article xmlns:mml="http://www.w3.org/1998/Math/MathML"><front><article-meta>
<article-id pub-id-type="doi">10.5555/Moss.1</article-id><article-id pub-id-type="pmc">77</article-id>
<title-group><article-title>Moss in <italic>shade</italic><xref ref-type="fn">1</xref></article-title></title-group>
<contrib-group><contrib contrib-type="author"><name><surname>Aaro</surname><given-names>Ida</given-names></name>
</contrib><contrib contrib-type="editor"><name><surname>Cole</surname></name></contrib></contrib-group>
<pub-date><year>2012</year></pub-date><pub-date><year>2011</year></pub-date>
<abstract abstract-type="teaser"><p>Read on.</p></abstract>
<abstract><sec><title>Aim</title><p>We grew &alpha;-moss.</p></sec></abstract></article-meta></front>
<body><sec><title>Results</title><sec><title>Growth</title>
<p>It grew at <inline-formula><alternatives><tex-math>$k$</tex-math><mml:math><mml:mi>k</mml:mi></mml:math>
</alternatives></inline-formula> mm<!-- note --> a day (<xref ref-type="bibr" rid="b a"> Two;
  One </xref>).<fig><caption><p>A tray.</p></caption></fig> Ferns did not.</p></sec></sec></body>
<back><ack><p>Thanks.</p></ack><ref-list>
<ref id="a"><label>1.</label><element-citation>
<name><surname>Bexley</surname><given-names>T</given-names></name><article-title>Snails</article-title><year
>2009</year><pub-id pub-id-type="doi">10.5555/s</pub-id></element-citation></ref>
<ref id="b"><mixed-citation>Dunmore R. Tides. 2015.</mixed-citation></ref></ref-list></back>
<sub-article><body><p>A reviewer writes.</p></body></sub-article></article>"""

TEI = """<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><fileDesc><titleStmt><title>Salt</title></titleStmt>
<publicationStmt><date type="published" when="2020-03-01"/></publicationStmt><sourceDesc><biblStruct><analytic><author>
<persName><forename>Ida</forename><surname>Aaro</surname></persName></author></analytic>
<idno type="arXiv">arXiv:2003.00001v2[cs.CL]</idno></biblStruct></sourceDesc></fileDesc>
<profileDesc><abstract><div><p>Salt slows rust.</p></div></abstract></profileDesc></teiHeader><text><body>
<div><head n="1">Set-up</head><p><s coords="1,1,1,9,9;2,1,1,9,9">Nails rust
<ref type="bibr" target="#b0">(Cole, 2001;</ref><ref type="bibr">Elvin, 2018)</ref> .<ref
type="foot">1</ref></s><s
coords="2,1,1,9,9">We salted them.</s></p></div>
<div><head n="1.1">Results so far</head>
<p coords="2,1,1,9,9;3,1,1,9,9">Most of them stayed bright. A few did not.</p></div>
<figure coords="4,1,1,9,9"><figDesc>The rig.</figDesc></figure><note place="foot">Sea salt.</note></body>
<back><div type="acknowledgement"><div><p>Thanks.</p></div></div>
<div type="references"><listBibl><biblStruct xml:id="b0">
<analytic><title>Nails</title><author><persName><surname>Cole</surname></persName></author></analytic>
<monogr><imprint><date when="2001"/></imprint></monogr></biblStruct></listBibl></div></back></text></TEI>"""


def test_jats_text(paper, outline, markers):
    found = paper("a.nxml", JATS)
    assert outline(found) == [
        ("title", None, "Moss in shade"),
        ("heading", "Abstract", "Aim"),
        ("abstract", "Abstract", "We grew α-moss."),
        ("heading", "Results", "Results"),
        ("heading", "Results", "Growth"),
        ("body", "Results", "It grew at k mm a day ( Two; One ). Ferns did not."),
        ("caption", "Results", "A tray."),
        ("back", None, "Thanks."),
        ("back", None, "Read on."),
    ]
    assert markers(found) == [("Two; One", 1), ("Two; One", 0)]


def test_jats_metadata(paper):
    found = paper("a.xml", JATS)
    assert (found.authors, found.year, found.doi) == (["Aaro, Ida"], 2011, "10.5555/moss.1")
    assert found.identifiers == {"pmcid": "PMC77"}
    first, second = found.references
    assert (first.title, first.authors, first.year, first.label) == ("Snails", ("Bexley",), 2009, "1")
    assert (first.text, second.text) == ("Bexley T Snails 2009 10.5555/s", "Dunmore R. Tides. 2015.")


def test_a_mixed_citation_without_punctuation_keeps_its_words_apart(paper):
    citation = "<mixed-citation><name><surname>Cole</surname></name><source>Nails</source><year>2001</year>"
    xml = f"<article><body><p>Hi.</p></body><back><ref-list><ref>{citation}</mixed-citation></ref></ref-list></back>"
    assert paper("a.xml", xml + "</article>").references[0].text == "Cole Nails 2001"


def test_a_set_of_articles_gives_each_its_own_id(papers):
    articles = "".join(f"<article><body><p>Pond {name} froze.</p></body></article>" for name in "AB")
    first, second = papers("set.xml", f"<pmc-articleset>{articles}</pmc-articleset>")
    assert first.id != second.id
    assert second.blocks[0].text == "Pond B froze."


def test_tei(paper, markers):
    found = paper("salt.grobid.tei.xml", TEI)
    assert (found.title, found.authors, found.year) == ("Salt", ["Aaro, Ida"], 2020)
    assert found.id.startswith("salt-") and found.identifiers == {"arxiv": "2003.00001"}
    assert markers(found) == [("(Cole, 2001;", 0), ("Elvin, 2018)", None)]
    assert found.references[0].text == "Cole. 2001. Nails"


def test_tei_sentences_know_their_pages(read, write):
    sentences = [(s.text, s._.role, s._.section, s._.page) for s in read(write("a.xml", TEI)).sents]
    assert [row for row in sentences if row[1] in ("body", "caption")] == [
        ("Nails rust (Cole, 2001; Elvin, 2018).", "body", "Set-up", 1),
        ("We salted them.", "body", "Set-up", 2),
        ("Most of them stayed bright.", "body", "Set-up", 2),
        ("A few did not.", "body", "Set-up", 3),
        ("The rig.", "caption", "Set-up", 4),
    ]
    assert [text for text, role, *_ in sentences if role == "back"] == ["Sea salt.", "Thanks."]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "iso-8859-1"])
def test_declared_encodings(paper, encoding):
    xml = f'<?xml version="1.0" encoding="{encoding.removesuffix("-sig")}"?><article><body><p>Café</p></body></article>'
    assert paper("a.xml", xml, encoding).blocks[0].text == "Café"


def test_an_external_entity_is_refused(salvage, write):
    other = write("private.txt", "Not for the report.")
    xml = f'<!DOCTYPE article [<!ENTITY x SYSTEM "{other.as_uri()}">]><article><body><p>&x;</p></body></article>'
    found, cause = salvage("a.xml", xml)
    assert not found and "entities" in cause


def test_an_entity_bomb_is_refused(salvage):
    entities = '<!ENTITY e0 "ha">' + "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
    assert "entities" in salvage("a.xml", f"<!DOCTYPE article [{entities}]><article><p>&e10;</p></article>")[1]


def test_deep_nesting_is_refused(salvage):
    assert "256 deep" in salvage("a.xml", "<article>" + "<sec>" * 300 + "</sec>" * 300 + "</article>")[1]
