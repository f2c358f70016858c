// Sorting, filtering and shortening the tables that the template has set.

const ROWS_AT_FIRST = 12;

/** An element whose string children are text nodes, so that no data is ever read as markup. */
function element(tag, className, children = []) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  for (const child of children) made.append(child);
  return made;
}

function enliven(table) {
  const rows = [...table.tBodies[0].rows];
  const filter = table.id && document.querySelector(`[data-filters="${table.id}"]`);
  const toggle = element("button", "more");

  function show() {
    const wanted = rows.filter((row) => !filter?.value || row.dataset.group === filter.value);
    const isWhole = table.classList.contains("whole");
    table.tBodies[0].replaceChildren();
    for (const row of isWhole ? wanted : wanted.slice(0, ROWS_AT_FIRST)) table.tBodies[0].append(row);
    toggle.hidden = wanted.length <= ROWS_AT_FIRST;
    toggle.textContent = isWhole ? "Show fewer" : `Show all ${wanted.length.toLocaleString("en")}`;
  }

  function sortBy(header) {
    const isText = header.classList.contains("text");
    const ascending = header.ariaSort ? header.ariaSort === "descending" : isText;
    const { compare } = new Intl.Collator("en", { numeric: true });
    rows.sort((first, second) => {
      const [a, b] = [first.cells[header.cellIndex], second.cells[header.cellIndex]];
      const order = a.dataset.value ? a.dataset.value - b.dataset.value : compare(a.textContent, b.textContent);
      return ascending ? order : -order;
    });
    for (const other of header.parentElement.cells) other.ariaSort = null;
    header.ariaSort = ascending ? "ascending" : "descending";
    show();
  }

  for (const header of rows.length > 1 ? table.querySelectorAll("th") : []) {
    const button = element("button", "", [...header.childNodes]);
    button.onclick = () => sortBy(header);
    header.append(button);
  }
  toggle.onclick = () => {
    const isWhole = table.classList.toggle("whole");
    show();
    if (!isWhole) toggle.scrollIntoView({ block: "nearest" });
  };
  if (filter) filter.onchange = show;
  table.parentElement.after(toggle);
  show();
}

document.querySelectorAll("table[data-sortable]").forEach(enliven);
