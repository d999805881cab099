// Building elements. Strings become text; only `markup` takes HTML, which the build has escaped.
const PAGE = 50;

export function element(tag, attributes = {}, ...children) {
  const made = tag.startsWith("svg:")
    ? document.createElementNS("http://www.w3.org/2000/svg", tag.slice(4))
    : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children.flat(Infinity).filter(Boolean));
  return made;
}

export const markup = (html) => Object.assign(element("div"), { innerHTML: html });
export const link = (href, text) => (href ? element("a", { href }, text) : element("span", {}, text));
export const meta = (...children) => element("div", { class: "meta" }, children);
export const counted = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;

export const badge = (word) =>
  element("span", { class: `badge ${word.replace(" ", "-")}` }, word === "exists" ? "name exists" : word);

export const table = (header, rows) =>
  element("div", { class: "scroll", tabindex: 0 }, element("table", { class: "sheet" },
    element("thead", {}, element("tr", {}, header.map((name) => element("th", {}, name)))),
    rows.map((row) => element("tr", {}, row.map((cell) => element("td", {}, cell))))));

// A list that draws its items a page at a time.
export function paged(items, draw, kind = "rows") {
  const list = element("ul", { class: kind });
  const more = element("button", { type: "button" });
  function grow() {
    list.append(...items.slice(list.children.length, list.children.length + PAGE).map(draw));
    more.textContent = `Show more (${items.length - list.children.length} left)`;
    if (list.children.length === items.length) more.remove();
  }
  const whole = element("div", {}, list, more);
  more.addEventListener("click", grow);
  grow();
  return whole;
}

export const section = (title, items, draw, kind) =>
  items.length > 0 &&
  element("section", {}, element("h2", {}, `${title} (${items.length})`), paged(items, draw, kind));
