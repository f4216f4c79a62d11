// Addresses: "#" is the overview, "#/check" a list, "#paper" a paper and "#paper/12" one of its sentences.
// A paper's words reach the page only as text nodes, or as markup that the templates have already escaped.
"use strict";
const $ = (selector, root = document) => root.querySelector(selector);
const $$ = (selector, root = document) => [...root.querySelectorAll(selector)];
const copyOf = (template) => $(template).content.firstElementChild.cloneNode(true);
const element = (tag, textContent, className = "") => Object.assign(document.createElement(tag), { textContent, className });
const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

// The list of papers, and the search

const PAGE = 50;
const papers = JSON.parse($("#index").textContent);
const filters = $("#filters");
const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const holds = (text, words) => words.every((word) => text.includes(word));
const orders = {
  cited: (a, b) => b.paper.cited - a.paper.cited,
  score: (a, b) => (b.claims[0]?.score ?? 0) - (a.claims[0]?.score ?? 0),
  year: (a, b) => b.paper.year - a.paper.year,
  title: (a, b) => a.paper.title.localeCompare(b.paper.title),
};
let found = [];
let words = [];

function search() {
  const { words: query, score, section, from, to, cited, order } = Object.fromEntries(new FormData(filters));
  words = (fold(query).match(/"[^"]+"|[^\s"]+/g) ?? []).map((word) => word.replaceAll('"', ""));
  const byClaim = score || section || cited;
  const passes = (claim) =>
    claim.score >= +score && (!section || claim.kind === section) && (!cited || claim.cited > 0 === (cited === "yes"));
  found = papers.flatMap((paper) => {
    if ((from || to) && !(paper.year && paper.year >= +from && paper.year <= (+to || Infinity))) return [];
    if (!byClaim && !words.length) return { paper, claims: paper.claims.slice(0, 1) };
    const passing = paper.claims.filter(passes);
    const claims = passing.filter((claim) => holds((claim.folded ??= fold(claim.text)), words));
    if (claims.length) return { paper, claims };
    // Failing that, the title or the authors may supply some of the words, or all.
    const rest = words.filter((word) => !(paper.folded ??= fold(`${paper.title} ${paper.by}`)).includes(word));
    const best = passing.filter((claim) => holds(claim.folded, rest)).slice(0, 1);
    return best.length || (!byClaim && !rest.length) ? { paper, claims: best } : [];
  });
  found.sort(orders[order]);
  const total = found.reduce((sum, { claims }) => sum + claims.length, 0);
  $("#found").textContent = !found.length
    ? "Nothing matches. Try fewer words or filters."
    : byClaim || words.length
      ? `${counted(total, "claim")} in ${counted(found.length, "paper")}`
      : `${counted(found.length, "paper")}, each with its main claim and that claim’s score`;
  $("#papers").replaceChildren();
  showMore(PAGE);
}

function showMore(number) {
  const list = $("#papers");
  const rows = found.slice(list.children.length, list.children.length + number).map(paperRow);
  for (const row of rows) list.append(row);
  $("#more").hidden = list.children.length >= found.length;
  return rows;
}

function paperRow({ paper, claims }) {
  const row = copyOf("#paper-row");
  link($("a", row), paper.title, paper.id);
  const facts = [paper.by, paper.year, counted(paper.claims.length, "claim")].filter(Boolean);
  $(".byline", row).append(...facts.map((fact) => element("span", fact)));
  if (paper.cited) $(".byline", row).append(element("span", `cited by ${paper.cited} ${$("#overview").dataset.among}`, "cited-by"));
  const quote = (sentence, label, className) => {
    const line = copyOf("#quote-row");
    Object.assign($("b", line), { textContent: label, className });
    link($("a", line), sentence.text, `${paper.id}/${sentence.n}`);
    $("small", line).textContent = (sentence.n === paper.citedFor?.n ? "Most cited · " : "") + sentence.place;
    row.append(line);
  };
  for (const claim of claims) quote(claim, claim.score.toFixed(2), "score");
  const { citedFor, nearest, empty } = paper;
  const none = empty ? "No abstract." : `No sentence reads as a claim.${nearest ? " The nearest:" : ""}`;
  if (!claims.length) row.append(element("p", none, "hint"));
  if (nearest) quote(nearest, nearest.score.toFixed(2), "score unsure");
  if (citedFor && !words.length && claims.every(({ n }) => n !== citedFor.n)) quote(citedFor, citedFor.cited, "count");
  return row;
}

function link(anchor, text, address) {
  anchor.href = `#${address}`;
  const sought = words.flatMap((word) => word.split(" ")).filter(Boolean);
  const marked = (piece) => (sought.some((word) => fold(piece).includes(word)) ? element("mark", piece) : piece);
  anchor.append(...(sought.length ? text.split(/(\s+)/).map(marked) : [text]));
}

// Views, and the chosen sentence

const home = document.title;
let shown = "";
let chosen = null;
const inSight = new IntersectionObserver((changes) => {
  const sections = $$("#view .text > section");
  for (const { target, isIntersecting } of changes) $$(".strip > div")[sections.indexOf(target)]?.classList.toggle("here", isIntersecting);
});

function route() {
  const address = location.hash.slice(1);
  const wanted = address.replace(/(.)\/\d+$/, "$1");
  const source = wanted && $(`#views > [data-view="${CSS.escape(wanted)}"]`);
  const name = source ? wanted : "";
  $("#lost").hidden = name === wanted;
  if (name !== shown) {
    shown = name;
    $("#view").innerHTML = source ? source.textContent : "";
    $("#view .reading")?.append(copyOf("#panel"));
    $("#overview").hidden = Boolean(source);
    const article = $("#view article");
    Object.assign($("#current"), { hidden: !article, href: `#${name}`, textContent: article?.dataset.label ?? "" });
    inSight.disconnect();
    if ($("#view .strip")) for (const section of $$("#view .text > section")) inSight.observe(section);
    for (const index of history.state?.open ?? []) $$("#view details")[index]?.setAttribute("open", "");
    document.title = source ? `${$("#view h1").textContent} · ${home}` : home;
  }
  for (const tab of $$(".top nav a")) tab.ariaCurrent = tab.hash.slice(1) === (name[0] === "/" ? name : "") ? "page" : null;
  const target = name && address !== name ? document.getElementById(address) : null;
  choose(target);
  if (history.state) scrollTo(0, history.state.scroll);
  else if (target) target.scrollIntoView({ block: "center" });
  else scrollTo(0, 0);
  if (target) return;
  const view = $(name ? "#view" : "#overview");
  focus($$("a", view).find((anchor) => anchor.getAttribute("href") === history.state?.left) ?? $("h1", view));
}

function focus(node) {
  if (!node.hasAttribute("href")) node.tabIndex = -1;
  node.focus({ preventScroll: true });
}

function choose(sentence) {
  chosen?.classList.remove("chosen");
  chosen = sentence;
  const about = $("#view .about");
  if (about) about.hidden = !sentence;
  if (!sentence) return;
  sentence.classList.add("chosen");
  focus(sentence);
  const { page, score, why } = sentence.dataset;
  const { pdf, label } = sentence.closest("article").dataset;
  const number = sentence.id.split("/").pop();
  const place = [sentence.closest("section").dataset.name, page && `page ${page}`];
  $(".meta", about).textContent = label;
  $("h2", about).textContent = place.filter(Boolean).join(", ") || `Sentence ${number}`;
  const verdict = sentence.classList.contains("claim") ? "A claim" : "Not a claim";
  $(".facts", about).textContent = (score ? `${verdict} (score ${score}). ` : "") + (why ? `In the summary: ${why}.` : "");
  $(".address", about).href = `#${sentence.id}`;
  $(".copy", about).textContent = "Copy";
  Object.assign($(".pdf", about), { hidden: !(pdf && page), href: `${pdf}#page=${page}` });
  const related = $(".related", about);
  related.replaceChildren();
  let heading;
  for (const note of $$(`#view [data-about~="${number}"]`)) {
    if (note.dataset.as !== heading) related.append(element("h3", (heading = note.dataset.as)));
    related.append(note.cloneNode(true));
  }
  about.parentElement.scrollTop = 0;
}

// Choosing a sentence changes the address without adding a step to the history.
function select(sentence) {
  history.replaceState(null, "", `#${sentence?.id ?? shown}`);
  choose(sentence);
}

// The step that is left remembers how it looked, for Back.
function follow(href, event) {
  const open = $$("#view details").flatMap((details, index) => (details.open ? [index] : []));
  history.replaceState({ scroll: scrollY, open, left: href }, "");
  if (href[0] !== "#") return;
  event.preventDefault();
  history.pushState(null, "", href);
  route();
}

addEventListener("click", (event) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  const within = (selector) => event.target.closest(selector);
  const [anchor, sentence] = [within("a[href]"), within(".text .s")];
  if (within(".text .count, .address")) {
    event.preventDefault();
    select(document.getElementById(anchor.hash.slice(1)));
    if (!event.detail) focus($(".panel"));
  } else if (anchor) {
    if (sentence) select(sentence);
    follow(anchor.getAttribute("href"), event);
  } else if (sentence) {
    if (getSelection().isCollapsed) select(sentence);
  } else if (within(".close")) select(null);
  else if (within(".copy")) navigator.clipboard.writeText(location.href).then(() => (event.target.textContent = "Copied"));
  else if (within("#more")) focus($("a", showMore(PAGE * 4)[0]));
});

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.closest("form")) return;
  const step = { j: 1, k: -1 }[event.key];
  const sentences = $$("#view .text .s");
  if (step && sentences.length) {
    const isInSight = (sentence) => sentence.getBoundingClientRect().top > 0;
    select((chosen ? sentences[sentences.indexOf(chosen) + step] : sentences.find(isInSight)) ?? chosen);
    chosen?.scrollIntoView({ block: "nearest" });
  } else if (event.key === "Enter" && event.target === chosen) focus($(".panel"));
  else if (event.key === "Escape" && chosen) event.target.closest(".panel") ? focus(chosen) : select(null);
  else if (event.key === "/" && !shown) filters.words.focus();
  else return;
  event.preventDefault();
});

for (const type of ["pointerover", "focusin"]) {
  addEventListener(type, ({ target }) => {
    const row = target.closest("[data-row]")?.dataset.row;
    for (const arc of $$(".arc")) arc.classList.toggle("lit", arc.dataset.ends.split(" ").includes(row));
  });
}

// Nothing unfolds on paper, so print unfolds the lists first.
addEventListener("beforeprint", () => {
  if (!shown) showMore(found.length);
  const folded = $$("#view :is(.digest details, details:has(.pairs)):not([open])");
  for (const details of folded) details.open = true;
  addEventListener("afterprint", () => folded.forEach((details) => (details.open = false)), { once: true });
});

filters.addEventListener("input", search);
filters.addEventListener("submit", (event) => event.preventDefault());
addEventListener("popstate", route);
history.scrollRestoration = "manual";
$(".columns").hidden = !papers.length;
search();
// The views come after this script, so that the overview can be read while they load.
addEventListener("DOMContentLoaded", () => (location.hash || history.state) && route());
$(".top nav a").ariaCurrent = "page";
