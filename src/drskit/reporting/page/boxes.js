// Boxes as logicians draw them, from the data of diagrams.py.

/** A sign stands beside its box, but a word above it, which saves width. */
function kindOfComplex([first]) {
  return Array.isArray(first) && first[0].length > 4 ? "complex headed" : "complex";
}

/** `marks` maps the name of a class to some items. A line that shows one of them gets that class. */
function drawBoxes(diagram, marks) {
  function line([text, ...shown]) {
    const classes = Object.keys(marks).filter((name) => shown.some((item) => marks[name].has(item)));
    return element("span", ["line", ...classes].join(" "), [text]);
  }

  function box({ name, referents, conditions, complexes = [] }) {
    const inner = complexes.map((parts) => element("div", kindOfComplex(parts), parts.map(lineOrBox)));
    return element("div", "box", [
      element("div", "referents", [...referents.map(line), element("span", "box-name", [name])]),
      element("div", "conditions", [...conditions.map(line), ...inner]),
    ]);
  }

  const lineOrBox = (part) => (Array.isArray(part) ? line(part) : box(part));
  const captioned = (className, caption, made) => element("div", className, [element("div", "caption", caption), made]);
  const boxes = diagram.segments.flatMap((segment) => [
    captioned("segment", segment.relation ? [`${segment.source} `, line(segment.relation)] : [], box(segment.box)),
    ...segment.background.map(([presupposed, caption]) => captioned("background", caption.map(line), box(presupposed))),
  ]);
  const relations = diagram.relations.length ? [element("div", "relations", diagram.relations.map(line))] : [];
  return element("div", "diagram", [...boxes, ...relations]);
}

/** The text of each line in the boxes of a diagram. */
function linesIn(diagram) {
  const inBox = ({ conditions, complexes = [] }) => [
    ...conditions.map(([text]) => text),
    ...complexes.flat().flatMap((part) => (Array.isArray(part) ? [part[0]] : inBox(part))),
  ];
  const inSegments = diagram.segments.flatMap(({ box, relation, background }) => [
    ...(relation ? [relation[0]] : []),
    ...inBox(box),
    ...background.flatMap(([presupposed]) => inBox(presupposed)),
  ]);
  return [...inSegments, ...diagram.relations.map(([text]) => text)];
}
