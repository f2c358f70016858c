// Sorting, filtering and shortening the tables that the templates have set.

const ROWS_AT_FIRST = 12;
const { compare: alphabetically } = new Intl.Collator("en", { numeric: true });

/** A table's keys in the address start with its id. It is sorted as "3" or, descending, as "-3" says. */
function enliven(table) {
  const body = table.tBodies[0];
  const rows = [...body.rows];
  const headers = [...table.querySelectorAll("th")];
  const filter = document.querySelector(`select[name="${table.id}"]`);
  const toggle = element("button", "more");
  const [sortKey, wholeKey] = [`${table.id}-sort`, `${table.id}-all`];
  let shown;

  function show() {
    const [group, sort, isWhole] = [filter?.value, view.get(sortKey), view.get(wholeKey)];
    table.classList.toggle("short", !isWhole);
    if (shown !== `${group} ${sort}`) {
      shown = `${group} ${sort}`;
      const header = headers.find((one) => sort && one.cellIndex === Math.abs(sort));
      const isDescending = sort.startsWith("-");
      for (const one of headers) one.ariaSort = one !== header ? null : isDescending ? "descending" : "ascending";
      const wanted = rows.filter((row) => !group || row.dataset.group === group);
      if (header) wanted.sort((a, b) => (isDescending ? -1 : 1) * compareCells(a, b, header.cellIndex));
      body.replaceChildren();
      for (const row of wanted) body.append(row);
    }
    toggle.hidden = body.rows.length <= ROWS_AT_FIRST;
    toggle.textContent = isWhole ? "Show fewer" : `Show all ${grouped(body.rows.length)}`;
  }

  for (const header of rows.length > 1 ? headers : []) {
    const button = element("button", "", [...header.childNodes]);
    button.onclick = () => {
      const ascends = header.ariaSort ? header.ariaSort === "descending" : header.classList.contains("text");
      view.change(sectionOf(table), { [sortKey]: `${ascends ? "" : "-"}${header.cellIndex}` });
    };
    header.append(button);
  }
  toggle.onclick = () => {
    const opens = !view.get(wholeKey);
    view.change(sectionOf(table), { [wholeKey]: opens ? "yes" : "" });
    // The button has now moved far away. Reading goes on at the first new row.
    const next = opens ? Object.assign(body.rows[ROWS_AT_FIRST], { tabIndex: -1 }) : toggle;
    next.focus({ preventScroll: true });
    next.scrollIntoView({ block: "nearest" });
  };
  table.parentElement.after(toggle);
  if (filter) bind(filter);
  view.follow(show);
}

function compareCells(first, second, column) {
  const [a, b] = [first.cells[column], second.cells[column]];
  return a.dataset.value ? a.dataset.value - b.dataset.value : alphabetically(a.textContent, b.textContent);
}

/** Gives the style sheet what it needs to fit a table to a narrow window, and to paper. */
function fit(table) {
  const headers = [...table.tHead.lastElementChild.cells];
  table.style.setProperty("--columns", headers.length);
  if (table.classList.contains("cards")) {
    for (const cell of table.querySelectorAll("tbody td")) cell.dataset.label = headers[cell.cellIndex].textContent;
  }
  const frame = table.parentElement;
  const hint = element("p", "note hint", ["Scroll sideways for more columns →"]);
  frame.before(hint);
  const observer = new ResizeObserver(() => (hint.hidden = frame.scrollWidth <= frame.clientWidth));
  for (const part of [frame, table]) observer.observe(part);
}

for (const table of document.querySelectorAll("table")) {
  fit(table);
  enliven(table);
}
