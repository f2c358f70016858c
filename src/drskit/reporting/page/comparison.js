// An open document: gold beside one system. documents.py describes the data.

/** `error` is the tag that documents are filtered by. If it names confusions, they are singled out. */
function comparison(doc, at, name, error) {
  const result = doc.results[at];
  const isChosen = ([text, kind]) => error === `confusion:${kind}:${text}` || error === `kind:${kind}`;
  const chosen = result.confusions.filter(isChosen);
  // Beside a rejected document every fact differs, and marks would say nothing.
  const isCompared = !doc.gold.reason && !result.side.reason;

  /** `mark` is "missing" for the gold side, and "extra" for a system's. */
  function panel(title, side, mark, chosenIndices) {
    const facts = isCompared || !side.boxes ? result[mark] : [];
    const chosenFacts = new Set(chosenIndices.map((index) => facts[index]).filter(Boolean));
    const differing = facts.map((fact) => element("li", chosenFacts.has(fact) ? `${mark} chosen` : mark, [fact[0]]));
    const parts = [element("h4", "", title)];
    if (side.reason) {
      parts.push(element("p", "reason", [side.reason]));
      if (side.text?.some(Boolean)) parts.push(rejectedText(side.text));
    } else if (side.boxes) {
      parts.push(drawBoxes(side.boxes, { [mark]: itemsOf(facts), chosen: itemsOf([...chosenFacts]) }));
      if (facts.length) parts.push(element("h5", "", [`${facts.length} ${mark}`]), element("ul", "facts", differing));
    } else {
      const matched = result.matched.map(([text]) => element("li", "", [text]));
      parts.push(element("small", "", [side.note]), element("ul", "facts listed", [...differing, ...matched]));
    }
    return element("div", "side", parts);
  }

  const goldTitle = ["Gold", element("small", "", [doc.id ?? ""])];
  const systemTitle = [badge(at, name), element("small", "", [result.counts])];
  if (result.repairs.length) systemTitle.push(element("span", "flag", [`repaired: ${result.repairs.join(", ")}`]));
  const sides = [
    panel(goldTitle, doc.gold, "missing", chosen.map(([, , missing]) => missing)),
    panel(systemTitle, result.side, "extra", chosen.map(([, , , extra]) => extra)),
  ];
  return element("article", "", [element("div", "sides", sides), confusionList(result.confusions, isChosen)]);
}

const itemsOf = (facts) => new Set(facts.flatMap(([, ...items]) => items));

function rejectedText([before, fault, after]) {
  return element("pre", "", [before, fault && element("mark", "", [fault]), after]);
}

/** Each distinct confusion once, with how often it occurs. */
function confusionList(confusions, isChosen) {
  const counted = new Map();
  for (const confusion of confusions) {
    const key = `${confusion[1]}:${confusion[0]}`;
    counted.set(key, { confusion, times: 1 + (counted.get(key)?.times ?? 0) });
  }
  const chip = ({ confusion, times }) =>
    element("li", isChosen(confusion) ? "chosen" : "", [confusion[0], times > 1 ? ` × ${times}` : ""]);
  return element("ul", "confusions", [...counted.values()].map(chip));
}
