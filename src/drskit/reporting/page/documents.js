// The list of documents. One is drawn only when it is opened; documents.py describes the data.

const DOCUMENTS_AT_ONCE = 40;

const documents = JSON.parse(document.getElementById("data").textContent);
const [search, error, chosen, system, order, found, list, more] = [
  "search", "error", "chosen", "system", "order", "found", "list", "more",
].map((id) => document.getElementById(id));
const names = [...system.options].slice(1).map((option) => option.textContent);
let matching = [];

const selectedSystems = () => (system.value ? [Number(system.value)] : names.map((_, index) => index));
const hasError = (result) => !error.value || result.tags.includes(Number(error.value));
// NFKC turns subscripts into digits, so that x1 finds x₁.
const folded = (text) => text.normalize("NFKC").toLowerCase();
const badge = (index, text) => element("span", `system s${index % 6}`, [text]);

function hasWord(doc, word) {
  if (/^#\d+$/.test(word)) return doc.number === Number(word.slice(1));
  if (!doc.searchable) {
    const parts = [doc.number, doc.id, doc.sentence, textOf(doc.gold)];
    for (const result of doc.results) parts.push(textOf(result.side), result.missing, result.extra);
    doc.searchable = folded(parts.join(" "));
  }
  return doc.searchable.includes(word);
}

function refresh() {
  const words = folded(search.value).split(/\s+/).filter(Boolean);
  const systems = selectedSystems();
  const scores = (doc) => (order.value === "apart" ? doc.results : systems.map((at) => doc.results[at])).map((r) => r.f);
  const rank = {
    number: () => 0,
    worst: (doc) => Math.min(...scores(doc)),
    apart: (doc) => Math.min(...scores(doc)) - Math.max(...scores(doc)),
  }[order.value];
  matching = documents
    .filter((doc) => systems.some((at) => hasError(doc.results[at])))
    .filter((doc) => words.every((word) => hasWord(doc, word)))
    .sort((a, b) => rank(a) - rank(b));
  found.textContent = `${matching.length.toLocaleString("en")} of ${documents.length.toLocaleString("en")} documents`;
  list.replaceChildren();
  extend();
}

function extend() {
  const start = list.childElementCount;
  list.append(...matching.slice(start, start + DOCUMENTS_AT_ONCE).map(row));
  more.hidden = list.childElementCount === matching.length;
  return list.children[start];
}

function row(doc) {
  const scores = selectedSystems().map((at) => {
    const score = badge(at, doc.results[at].score);
    score.title = names[at];
    return score;
  });
  const sentence = element("span", "sentence", [doc.sentence ?? doc.id ?? `Document ${doc.number}`]);
  sentence.dir = "auto";
  const summary = element("summary", "", [
    element("span", "number", [doc.number]),
    sentence,
    element("span", "scores", scores),
  ]);
  const details = element("details", "", [summary]);
  details.ontoggle = () => {
    if (details.childElementCount > 1) return;
    // The systems that have the chosen error come first.
    const systems = selectedSystems().sort((a, b) => hasError(doc.results[b]) - hasError(doc.results[a]));
    details.append(...systems.map((at) => comparison(doc, at)));
  };
  return details;
}

function comparison(doc, at) {
  const result = doc.results[at];
  const gold = panel(["Gold", element("small", "", [doc.id ?? ""])], doc.gold, result, "missing");
  const given = panel([badge(at, names[at]), element("small", "", [result.counts])], result.side, result, "extra");
  const article = element("article", "", [element("div", "sides", [gold, given])]);
  if (result.confusions.length) {
    const chips = result.confusions.map((text) => element("li", "", [text]));
    article.append(element("ul", "confusions", chips));
  }
  return article;
}

/** `mark` is "missing" for the gold side, and "extra" for a system's. */
function panel(title, side, result, mark) {
  const parts = [element("h4", "", title)];
  const differing = result[mark].map((text) => marked(element("li", "", [text]), mark));
  if (side.reason) {
    parts.push(element("p", "reason", [side.reason]));
    if (side.text) parts.push(rejectedText(side));
  } else if (side.boxes) {
    // Beside a rejected document every fact differs, and marks would say nothing.
    const isCompared = !result.side.reason;
    const items = new Set(isCompared ? result.marks[mark] : []);
    const drawing = element("div", "drawing", [drawBoxes(side.boxes, items, mark)]);
    drawing.tabIndex = 0;
    parts.push(drawing);
    if (differing.length && isCompared) {
      parts.push(element("h5", "", [`${differing.length} ${mark}`]), element("ul", "facts", differing));
    }
  } else {
    const matched = result.matched.map((text) => element("li", "", [text]));
    parts.push(element("small", "", [side.note]), element("ul", "facts", [...differing, ...matched]));
  }
  return element("div", "side", parts);
}

function rejectedText({ text, fault }) {
  const lines = text.split(/(?<=\n)/);
  return element("pre", "", lines.map((line, at) => (at === fault ? element("mark", "", [line]) : line)));
}

function showTag(button) {
  const { tag } = button.dataset;
  if (![...error.options].some((option) => option !== chosen && option.value === tag)) {
    const subject = button.closest("tr")?.cells[0] ?? button;
    Object.assign(chosen, { value: tag, textContent: subject.textContent, hidden: false });
  }
  error.value = tag;
  system.value = button.dataset.system ?? "";
  search.value = "";
  refresh();
  if (matching.length) list.firstChild.open = true;
  document.getElementById("documents").scrollIntoView();
  found.focus({ preventScroll: true });
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-tag]");
  if (button) showTag(button);
});
for (const control of [search, error, system, order]) control.oninput = refresh;
more.onclick = () => extend().firstChild.focus();
refresh();
