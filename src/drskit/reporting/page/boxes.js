// Boxes as logicians draw them, from the data of diagrams.py.

function marked(made, mark) {
  made.classList.add(mark);
  return made;
}

/** A sign stands beside its box, but a word above it, which saves width. */
function kindOfComplex([first]) {
  return Array.isArray(first) && first[0].length > 4 ? "complex headed" : "complex";
}

/** Lines that show one of the `items` get the class `mark`. */
function drawBoxes(diagram, items, mark) {
  function line([text, ...shown]) {
    const made = element("span", "line", [text]);
    return shown.some((item) => items.has(item)) ? marked(made, mark) : made;
  }

  function box({ name, referents, conditions, complexes = [] }) {
    const inner = complexes.map((parts) => element("div", kindOfComplex(parts), parts.map(lineOrBox)));
    return element("div", "box", [
      element("div", "referents", [...referents.map(line), element("span", "name", [name])]),
      element("div", "conditions", [...conditions.map(line), ...inner]),
    ]);
  }

  const lineOrBox = (part) => (Array.isArray(part) ? line(part) : box(part));
  const captioned = (className, caption, made) => element("div", className, [element("div", "caption", caption), made]);
  const boxes = diagram.segments.flatMap((segment) => [
    captioned("segment", segment.relation ? [`${segment.source} `, line(segment.relation)] : [], box(segment.box)),
    ...segment.background.map(([presupposed, caption]) => captioned("background", [line(caption)], box(presupposed))),
  ]);
  const relations = diagram.relations.length ? [element("div", "relations", diagram.relations.map(line))] : [];
  return element("div", "diagram", [...boxes, ...relations]);
}

/** All the text in a side's data, for searching. */
function textOf(data) {
  if (typeof data === "string") return data;
  return data && typeof data === "object" ? Object.values(data).map(textOf).join(" ") : "";
}
