"""The pages in a real browser, with real clicks and keys."""

from dataclasses import replace

import pytest

from spacy_claims import add_citances, render
from spacy_claims.output import Problem, catalogue, write_check, write_results

expect = pytest.importorskip("playwright.sync_api").expect
expect.set_options(timeout=30_000)


@pytest.fixture
def visit(page, written):
    return lambda address="", folder=written: page.goto((folder / "report.html").as_uri() + address)


def sentence(page, words):
    return page.locator(".text .s", has_text=words)


def test_search_and_filters(page, visit):
    visit()
    claims = page.locator("#papers .finding:has(.score) a")
    expect(claims).to_contain_text(["Mulch halves", "Slugs thrive", "Beds need"])
    search = page.get_by_role("searchbox")
    for query, found in [("cooler SOIL", ["Soil stayed"]), ("patis", ["Slugs thrive"]), ("oak", ["Mulch halves"])]:
        search.fill(query)
        expect(claims).to_have_count(1)
        expect(claims).to_contain_text(found)
    search.fill('"cooler soil"')
    expect(page.locator("#found")).to_contain_text("Nothing matches")
    search.fill("")
    for name, value, found in [
        ("score", "0.9", ["Soil stayed"]),
        ("section", "results", ["Soil stayed", "Yields"]),
        ("from", "2018", ["Slugs thrive", "Beds need"]),
        ("to", "2015", ["Mulch halves"]),
        ("cited", "no", ["Yields", "Slugs thrive", "Beds need"]),
    ]:
        page.select_option(f"[name={name}]", value)
        expect(claims).to_have_count(len(found))
        expect(claims).to_contain_text(found)
        page.select_option(f"[name={name}]", "")
    search.fill("yields")
    claims.click()
    expect(page.locator(".chosen")).to_have_text("Yields rose by a tenth.")
    page.go_back()
    expect(search).to_have_value("yields")
    expect(claims).to_be_focused()


def test_a_cited_sentence_shows_who_cites_it(page, visit):
    visit()
    page.locator(".graph").get_by_text("Oak 2015").click()
    expect(page.locator("article")).to_contain_text("cited by 2 among these 4 papers")
    expect(page.locator(".digest li:has(.score) a")).to_contain_text(["Soil stayed", "Mulch halves", "Yields"])
    sentence(page, "Soil stayed").click()
    about = page.locator(".about")
    expect(about.locator(".citance .quote")).to_have_text(
        ["Straw is known to cool soil [1].", "Cover cools the soil [1]."]
    )
    expect(about).to_contain_text("Results, page 4")
    assert about.locator(".pdf").get_attribute("href").endswith("in/mulch.pdf#page=4")
    page.locator(".strip .bar").first.click()
    expect(page.locator(".chosen")).to_have_text("Mulch halves weed growth.")
    about.get_by_role("link", name="Pine et al. 2021").click()
    expect(page.locator(".chosen")).to_have_text("Cover cools the soil [1].")


@pytest.mark.parametrize("papers_in_a_file", [10, 1])
def test_a_citation_jumps_to_its_passage_and_back_returns(page, visit, garden, tmp_path, monkeypatch, papers_in_a_file):
    monkeypatch.setattr(catalogue, "PART_PAPERS", papers_in_a_file)
    garden.write(tmp_path, garden.docs)
    visit(folder=tmp_path)
    page.locator(".graph").get_by_text("Pine et al.").click()
    expect(sentence(page, "Mulch cures").locator("a")).to_have_text(["[1-2]", "Elm and Fir 2018"])
    sentence(page, "Cover cools").locator("a").click()
    chosen = page.locator(".chosen")
    expect(chosen).to_contain_text("Soil stayed")
    expect(chosen).to_be_in_viewport()
    shared = page.url
    page.go_back()
    expect(chosen).to_contain_text("Cover cools")
    expect(chosen).to_be_in_viewport()
    page.goto("about:blank")
    page.goto(shared)
    expect(chosen).to_contain_text("Soil stayed")
    expect(chosen).to_be_in_viewport()


def test_the_lists(page, visit):
    visit("#no-such-paper/3")
    expect(page.get_by_text("No paper in this file has the address")).to_be_visible()
    page.get_by_role("link", name="1 worth a second look").click()
    expect(page.locator(".pair .quote:visible")).to_have_text(
        ["Cover cools the soil [1]. Mulch cures blight [1-2].", "Yields rose by a tenth."]
    )
    expect(page.locator("#view")).to_contain_text("a hint, not a verdict")
    page.get_by_text("The lowest of the other matches").click()
    expect(page.locator(".match .meta")).to_contain_text(["match 0.10", "match 0.70", "match 0.90"])
    page.get_by_role("link", name="Cited and uncited").click()
    expect(page.locator("#beyond-abstract a.quote")).to_have_text(["Soil stayed 3 °C cooler under straw."])
    expect(page.locator("#uncited a.quote")).to_have_text(
        ["Yields rose by a tenth.", "Slugs thrive in damp Pâtis beds."]
    )
    page.get_by_role("link", name="Not at hand").click()
    expect(page.locator(".works .quote")).to_have_text(["Ash D. Compost. 1999.", "Rare."])
    page.get_by_role("link", name="Problems").click()
    expect(page.locator("tbody tr")).to_contain_text(["It is a scan.", "export.csv"])


def test_with_a_keyboard_alone(page, visit):
    visit()
    press = page.keyboard.press
    press("/")
    page.keyboard.type("mulch halves")
    for _ in range(7):
        press("Tab")
    press("Enter")
    expect(page.locator("#view h1")).to_be_focused()
    for key in "jjjjk":
        press(key)
    expect(sentence(page, "Mulch halves")).to_be_focused()
    press("Enter")
    expect(page.locator(".panel")).to_be_focused()
    expect(page.locator(".about")).to_contain_text("Cover cools the soil")
    press("Escape")
    expect(sentence(page, "Mulch halves")).to_be_focused()
    press("Escape")
    expect(page.locator(".about")).to_be_hidden()


def test_narrow_dark_and_printed(page, visit):
    page.set_viewport_size({"width": 340, "height": 700})
    page.emulate_media(color_scheme="dark")
    for address in ("", "#/check", "#/cited", "#/files", "#mulch/2"):
        visit(address)
        assert page.evaluate("document.documentElement.scrollWidth") == 340
    expect(page.locator(".about")).to_be_in_viewport()
    expect(page.locator("body")).to_have_css("background-color", "rgb(21, 23, 27)")
    page.emulate_media(media="print")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
    expect(page.locator(".about")).to_be_hidden()
    expect(page.locator(".digest").get_by_text("Straw is known")).to_be_visible()


def test_without_scripts_every_paper_can_be_read(browser, written):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto((written / "report.html").as_uri())
        expect(page.locator("article")).to_have_count(4)
        expect(sentence(page, "Soil stayed")).to_be_visible()


def test_a_long_list_with_no_citing_papers(page, visit, garden, read, tmp_path):
    docs = [read.from_sections(f"Paper {n}", [("Abstract", "It works.")]) for n in range(60)]
    for n, doc in enumerate(docs):
        doc._.paper = replace(garden.annotate(doc, claims={"It": 0.3})._.paper, id=f"10.1000/{n}")
    write_results(tmp_path, docs)
    visit(folder=tmp_path)
    expect(page.locator("#overview")).to_contain_text("--citances FILE")
    expect(page.locator("#papers > li", has_text="The nearest:")).to_have_count(50)
    page.get_by_role("button", name="Show more").click()
    page.get_by_role("link", name="Paper 59").click()
    expect(page.locator("#view h1")).to_have_text("Paper 59")


def test_a_papers_text_is_only_ever_text(page, visit, garden, read, tmp_path):
    markup = "</script></noscript><!--<script>alert(1)</script>\"'><img src=x onerror=alert(2)>{{ 7*7 }}"
    script = "javascript:alert(3)//.pdf"
    doc = read.from_sections(markup, [(markup, [markup, script])])
    doc._.paper = replace(doc._.paper, id=script + markup, doi=script, source=script, authors=[markup], notes=[markup])
    add_citances(doc, markup)
    garden.annotate(doc, claims={"<": 0.9, "java": 0.8}, links={"<": [("java", 0.1, "weak")]}, summary=["<"])
    write_results(tmp_path, [doc], problems=[Problem(markup, markup, markup)])

    def assert_harmless(scripts):
        assert (page.locator("img").count(), page.locator("script").count()) == (0, scripts)
        assert set(page.eval_on_selector_all("a[href]", "all => all.map(a => a.protocol)")) <= {"file:", "https:"}

    visit(folder=tmp_path)
    page.get_by_role("searchbox").fill("<script>")
    assert_harmless(2)
    page.locator("#papers h2 a").click()
    expect(page.locator("#view h1")).to_have_text(markup)
    expect(page.locator("article")).to_contain_text("cited by 1 in this one paper and the citing sentences given")
    sentence(page, script).click()
    expect(page.locator(".about .citance .quote")).to_have_text(markup)
    assert_harmless(2)
    for name in ("Citations to check", "Cited and uncited", "Problems"):
        page.get_by_role("link", name=name).click()
        expect(page.locator("#view")).to_contain_text(markup)
        assert_harmless(2)
    (tmp_path / "cell.html").write_text(f"<meta charset=utf-8><h1>Outside</h1>{render(doc)}", "utf-8")
    page.goto((tmp_path / "cell.html").as_uri())
    assert_harmless(0)
    expect(page.get_by_text("Outside")).to_have_css("font-size", "32px")  # the stylesheet stays in its cell


def test_the_manuscript_check(page, out):
    write_check(out, "review")
    page.goto((out / "check.html").as_uri())
    expect(page.get_by_text("A match is not proof of support")).to_be_visible()
    for status in ("matched", "abstract", "source", "unresolved"):
        page.uncheck(f"[value={status}]")
    expect(page.locator(".pair .quote:visible")).to_have_text(["Mulch cures blight [1-2].", "Yields rose by a tenth."])
    page.locator(".pair:visible").get_by_role("link", name="Results").click()
    expect(page.locator(".chosen")).to_have_text("Yields rose by a tenth.")
