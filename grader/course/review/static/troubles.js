// The saves that did not go through. Each stays on the screen until it is dealt with.

const panel = document.getElementById("trouble");

/** By form. `isOpen` says whether one still holds; without it, it lasts until the next save. */
export const troubles = new Map();

function element(tag, ...content) {
  const made = document.createElement(tag);
  made.append(...content);
  return made;
}

/** `lines` are pairs of a bold start and the rest; `choices` are functions by their button's text. */
export function report(key, { lines, choices, isOpen }) {
  const section = element("section", ...lines.map(([start, rest]) => element("p", element("b", start), " ", rest)));
  for (const [text, chosen] of Object.entries(choices)) {
    const button = section.appendChild(element("button", text));
    button.type = "button";
    button.addEventListener("click", () => {
      troubles.delete(key);
      chosen();
      document.dispatchEvent(new Event("drafted"));
    });
  }
  troubles.set(key, { section, isOpen });
}

export function forgetPassing() {
  for (const [key, { isOpen }] of troubles) if (!isOpen) troubles.delete(key);
}

export function showTroubles() {
  for (const [key, { isOpen }] of troubles) if (isOpen && !isOpen()) troubles.delete(key);
  const sections = Array.from(troubles.values(), ({ section }) => section);
  // Untouched while nothing is new, so that no button is taken from under a click.
  if (sections.length !== panel.children.length || sections.some((each) => !each.parentNode)) panel.replaceChildren(...sections);
  const home = document.querySelector("dialog[open]") ?? document.body;
  if (panel.parentNode !== home) home.append(panel);
  panel.hidden = !sections.length;
}

document.addEventListener("close", showTroubles, true);
