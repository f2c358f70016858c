// Finding whole words in sentences, and labels in facts. Our own messages are not searched.

const IN_WORD = String.raw`[\p{L}\p{M}\p{N}_]`;
const IN_LABEL = String.raw`[\p{L}\p{M}\p{N}_\-]`; // Agent is not Co-Agent.
const WITHOUT_SPACES = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;

const escaped = (text) => text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");

/** A pattern that does not start or end inside a word, where the script has words. */
function whole(text, pattern, inner, flags = "iu") {
  const needsEdge = (character) => new RegExp(IN_WORD, "u").test(character) && !WITHOUT_SPACES.test(character);
  const characters = [...text];
  const before = needsEdge(characters[0]) && !/^n['’]t$/i.test(text) ? `(?<!${inner})` : ""; // "n't" is in "don't"
  const after = needsEdge(characters.at(-1)) ? `(?!${inner})` : "";
  return new RegExp(before + pattern + after, flags);
}

/** A sentence may be tokenised: "don't" is then "do n't", and "cannot" is "can not". */
function wordPattern(word) {
  const pieces = word.normalize().split(/(n['’]t$|(?<=^can)not$|[^\p{L}\p{M}\p{N}])/iu).filter(Boolean);
  const spellings = pieces.map((piece) => escaped(piece).replace(/['’]/g, "['’]"));
  return whole(word, spellings.join("[ ~]?") + "(?!['’]t)", IN_WORD); // "can" is not in "can't"
}

/** NFKC turns subscripts into digits, so that x1 finds x₁. */
const labelPattern = (label, flags) => whole(label, escaped(label.normalize("NFKC")), IN_LABEL, flags);

/** The facts of gold and of one system, and any rejected text, each on a line. */
function factsOf(doc, result) {
  const inSide = (side) => (side.boxes ? linesIn(side.boxes) : [side.text?.join("") ?? ""]);
  const listed = [result.matched, result.missing, result.extra].flat().map(([text]) => text);
  doc.facts ??= [doc.id ?? "", ...inSide(doc.gold)].join("\n").normalize("NFKC");
  result.facts ??= [...inSide(result.side), ...listed, ...result.operators].join("\n").normalize("NFKC");
  return [doc.facts, result.facts];
}

/** One word of a search. */
class Term {
  constructor(text, documents) {
    this.number = /^#\d+$/.test(text) ? Number(text.slice(1)) : null;
    this.word = wordPattern(text);
    // "time" or "now" would find nearly every document by its facts. With a capital, it may be a role.
    const isWord = /^[\p{L}\p{M}'’]+$/u.test(text) && documents.some((doc) => this.isInSentence(doc));
    this.isWordOnly = isWord && text === text.toLowerCase();
    this.label = labelPattern(text, isWord && !this.isWordOnly ? "u" : "iu");
  }

  isInSentence(doc) {
    return this.word.test(doc.sentence ?? "");
  }

  /** The first fact that has the label, in gold or in these results. */
  factIn(doc, results) {
    if (this.isWordOnly && doc.sentence) return undefined;
    const facts = results.flatMap((result) => factsOf(doc, result)).find((text) => this.label.test(text));
    return facts?.split("\n").find((fact) => this.label.test(fact));
  }

  finds(doc, results) {
    if (this.number !== null) return doc.number === this.number;
    return this.isInSentence(doc) || this.factIn(doc, results) !== undefined;
  }
}

/** A text as nodes, with what the patterns match marked. */
function withHits(text, patterns) {
  if (!patterns.length) return [text];
  const parts = text.split(new RegExp(`(${patterns.map((pattern) => pattern.source).join("|")})`, "iu"));
  return parts.map((part, at) => (at % 2 ? element("mark", "hit", [part]) : part));
}
