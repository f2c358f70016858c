// Making and finding elements.

/** An element whose string children are text nodes, so that no data is ever read as markup. */
function element(tag, className, children = []) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  for (const child of children) made.append(child);
  return made;
}

const byId = (id) => document.getElementById(id);
const badge = (index, text) => element("span", `system s${index % 6}`, [text]);
const grouped = (number) => number.toLocaleString("en");
