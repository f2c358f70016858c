// The list of documents. One is drawn only when it is opened; documents.py describes the data.

const DOCUMENTS_AT_ONCE = 40;

const documents = [...document.querySelectorAll("script.documents")].flatMap((part) => JSON.parse(part.textContent));
const tagNumbers = new Map(JSON.parse(byId("tags").textContent).map((tag, number) => [tag, number]));
const controls = byId("documents").querySelector("form");
const { search, error, system, order, ahead, behind, accepted } = controls.elements;
const [list, found, more] = ["list", "found", "more"].map(byId);
const names = [...ahead.options].map((option) => option.textContent);

let matching = [];
let terms = [];
let listedFor; // the values of the controls that `matching` was found for

for (const doc of documents) doc.sentence &&= doc.sentence.normalize();

const hasTag = (result, tag) => result.tags.includes(tagNumbers.get(tag));
const hasError = (result) => !error.value || hasTag(result, error.value);
const filteredSystems = () => (system.value ? [Number(system.value)] : names.map((_, index) => index));
const chosenPair = () => (order.value === "ahead" ? [Number(ahead.value), Number(behind.value)] : null);
const shownSystems = () => [...new Set([...(chosenPair() ?? []), ...filteredSystems()])];
const resultsOf = (doc, systems) => systems.map((at) => doc.results[at]);
const openNumbers = () => new Set(view.get("open").split("-").filter(Boolean).map(Number));

/** The systems whose scores decide the order. */
function rankedSystems() {
  return chosenPair() ?? (order.value === "apart" ? names.map((_, index) => index) : filteredSystems());
}

/** Each order as a function of the scores of `rankedSystems`. The lowest comes first. */
const RANKS = {
  "": () => 0,
  worst: (scores) => Math.min(...scores),
  apart: (scores) => Math.min(...scores) - Math.max(...scores),
  ahead: ([first, second]) => second - first,
};

function findDocuments() {
  const [filtered, ranked] = [filteredSystems(), rankedSystems()];
  const isWanted = (doc) =>
    resultsOf(doc, filtered).some(hasError) &&
    !(accepted.checked && resultsOf(doc, ranked).some((result) => hasTag(result, "unmatched"))) &&
    terms.every((term) => term.finds(doc, resultsOf(doc, filtered)));
  const wanted = documents.filter(isWanted);
  for (const doc of wanted) doc.rank = RANKS[order.value](resultsOf(doc, ranked).map((result) => result.f));
  return wanted.sort((a, b) => a.rank - b.rank);
}

/** Brings the list in line with the address. */
function showDocuments() {
  const values = JSON.stringify([...new FormData(controls)]);
  if (values !== listedFor) {
    listedFor = values;
    terms = search.value.split(/[\s"“”]+/).filter(Boolean).map((text) => new Term(text, documents));
    matching = findDocuments();
    found.textContent = `${grouped(matching.length)} of ${grouped(documents.length)} documents`;
    const isByLabelAlone = error.value.startsWith("label:") && !terms.length && !accepted.checked;
    if (isByLabelAlone && !matching.length) found.append(" have an error in this label");
    byId("pair").hidden = !chosenPair();
    list.replaceChildren();
  }
  const open = openNumbers();
  const lastOpen = matching.findLastIndex((doc) => open.has(doc.number));
  listUpTo(Math.max(Number(view.get("shown")) || DOCUMENTS_AT_ONCE, lastOpen + 1));
  [...list.children].forEach((details, at) => setOpen(details, matching[at], open.has(matching[at].number)));
}

function listUpTo(count) {
  for (const doc of matching.slice(list.childElementCount, count)) list.append(row(doc));
  more.hidden = list.childElementCount === matching.length;
}

function row(doc) {
  const scores = shownSystems().map((at) => {
    const result = doc.results[at];
    const score = badge(at, result.score);
    if (result.repairs.length) score.append(element("span", "flag", ["repaired"]));
    if (hasTag(result, "unmatched")) score.classList.add("failed");
    return Object.assign(score, { title: names[at] });
  });
  const title = doc.sentence ?? doc.id ?? `Document ${doc.number}`;
  const sentence = element("span", "sentence", [...withHits(title, terms.map((term) => term.word)), ...factHits(doc)]);
  sentence.dir = "auto";
  const summary = element("summary", "", [element("span", "number", [doc.number]), sentence, element("span", "scores", scores)]);
  summary.onclick = (event) => {
    event.preventDefault(); // It opens by following the address.
    const open = openNumbers();
    if (!open.delete(doc.number)) open.add(doc.number);
    view.change("documents", { open: [...open].join("-") });
  };
  return element("details", "", [summary]);
}

/** For each term that the sentence lacks, the fact in which it was found. */
function factHits(doc) {
  return terms.flatMap((term) => {
    const fact = !term.isInSentence(doc) && term.factIn(doc, resultsOf(doc, filteredSystems()));
    return fact ? [element("small", "", withHits(fact, [term.label]))] : [];
  });
}

function setOpen(details, doc, isOpen) {
  details.open = isOpen;
  if (!isOpen || details.childElementCount > 1) return;
  // The systems that have the chosen error come first.
  const systems = shownSystems().sort((a, b) => hasError(doc.results[b]) - hasError(doc.results[a]));
  details.append(...systems.map((at) => comparison(doc, at, names[at], error.value)));
}

/** The menu of errors has a place for one that was chosen in a table, such as "label:roles:Agent". */
function offerChosenError() {
  const [tag, chosen] = [view.get("error"), byId("chosen")];
  if (!tag || [...error.options].some((option) => option.value === tag)) return;
  const text = tag.replace(/^(label|confusion):[^:]*:|^\w+:/, "");
  Object.assign(chosen, { value: tag, textContent: text, hidden: false });
}

/** No system is ahead of itself. */
function keepPairApart() {
  if (behind.value === ahead.value) behind.selectedIndex = (ahead.selectedIndex + 1) % names.length;
}

/** Lists the documents that a button in a table stands for, and opens the first. */
function showTag({ dataset }) {
  view.change("documents", { error: dataset.tag, system: dataset.system ?? "", search: "", accepted: "" });
  view.change("documents", { open: matching[0]?.number ?? "" }, true);
  byId("documents").scrollIntoView();
  found.focus({ preventScroll: true });
}

view.follow(offerChosenError);
for (const control of [search, error, system, order, accepted]) bind(control);
bind(ahead, "0");
bind(behind, names.length > 1 ? "1" : "0");
view.follow(keepPairApart);
view.follow(showDocuments);

controls.onsubmit = (event) => event.preventDefault();
more.onclick = () => {
  const start = list.childElementCount;
  view.change("documents", { shown: start + DOCUMENTS_AT_ONCE }, true);
  list.children[start].firstChild.focus();
};
document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-tag]");
  if (button) showTag(button);
});
addEventListener("beforeprint", () => listUpTo(matching.length));

function scrollToView() {
  const openDocument = view.section === "documents" && list.querySelector("[open]");
  (openDocument || byId(view.section))?.scrollIntoView();
}

// After a reload or Back, the browser itself returns to where the reader was. A new address has no state yet.
function enterAddress() {
  if (!history.state) scrollToView();
  history.replaceState(VISITED, "");
}
addEventListener("popstate", enterAddress);
enterAddress();
