// Colours the source, and points at its lines. Lexing here keeps it out of the grading time.

const anyOf = (words) => new RegExp(`\\b(?:${words.trim().split(/\s+/).join("|")})\\b`);
const QUOTED = /"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?/;
const NAME = /[\p{L}_$][\p{L}\p{N}_$]*/u;

/** The first rule that matches wins. Each consumes what it reads, so lexing takes linear time. */
const lexer = ({ comment, longString, keywords, constants }) => {
  const rules = {
    comment: new RegExp(comment),
    string: new RegExp(`${longString}|${QUOTED.source}`),
    keyword: anyOf(keywords),
    literal: new RegExp(`${anyOf(constants).source}|\\d[\\w.]*`),
    name: NAME,
  };
  return new RegExp(Object.entries(rules).map(([kind, rule]) => `(?<${kind}>${rule.source})`).join("|"), "gu");
};

function element(name, className, ...children) {
  const made = Object.assign(document.createElement(name), { className });
  made.append(...children);
  return made;
}

function colourLines(lines, pattern) {
  const text = lines.map((line) => line.textContent.trimStart()).join("\n");
  for (const line of lines) line.replaceChildren(element("span", "indent", line.textContent.match(/^\s*/)[0]));
  let row = 0;
  const write = (piece, className) => piece.split("\n").forEach((part, i) => {
    if (i) row++;
    if (part) lines[row].append(className ? element("span", className, part) : part);
  });
  let written = 0;
  for (const match of text.matchAll(pattern)) {
    const end = match.index + match[0].length;
    const kind = Object.keys(match.groups).find((name) => match.groups[name]);
    if (kind === "name" && text[end] !== "(") continue;
    write(text.slice(written, match.index));
    write(match[0], kind === "name" ? "call" : kind);
    written = end;
  }
  write(text.slice(written));
}

function colourSource() {
  for (const file of document.querySelectorAll("[data-syntax]")) {
    const syntax = JSON.parse(file.dataset.syntax);
    if (!syntax.keywords) continue;
    // A comment that opens before left-out lines may close within them, so each stretch starts anew.
    const stretches = [[]];
    for (const part of file.querySelectorAll("li, .left-out")) {
      if (part.matches("li")) stretches.at(-1).push(part);
      else stretches.push([]);
    }
    for (const lines of stretches) colourLines(lines, lexer(syntax));
  }
}

function scrollToLine(line) {
  const scroller = line?.closest(".scroller");
  if (scroller) scroller.scrollTop = line.offsetTop - scroller.clientHeight / 2;
}

function visitLine(line) {
  document.querySelector(".file .visited")?.classList.remove("visited");
  line.classList.add("visited");
  scrollToLine(line);
  line.closest(".source").scrollIntoView({ block: "nearest" });
}
