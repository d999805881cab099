// A trace as a picture: columns of boxes, joined by curves.
import { element } from "./elements.js";

const [ROW, BOX, TOP, GAP, LETTER] = [34, 26, 30, 56, 7.4];

const cut = (text, width) => {
  const fits = Math.floor((width - 16) / LETTER);
  return text.length > fits ? `${text.slice(0, fits - 1)}…` : text;
};

// A column is {title, width, nodes}; a node is {id, text, href, kind, from: the ids that lead to it}.
export function picture(columns, label) {
  const rows = Math.max(...columns.map((column) => column.nodes.length));
  const places = new Map();
  const [curves, boxes] = [[], []];
  let x = 2;
  for (const { title, width, nodes } of columns.filter((column) => column.nodes.length)) {
    boxes.push(element("svg:text", { x, y: 16, class: "column" }, title));
    nodes.forEach((node, row) => {
      const y = TOP + (row + (rows - nodes.length) / 2) * ROW;
      const middle = y + BOX / 2;
      for (const [left, top] of (node.from ?? []).map((id) => places.get(id)).filter(Boolean)) {
        const bend = (left + x) / 2;
        curves.push(element("svg:path", { d: `M${left} ${top}C${bend} ${top} ${bend} ${middle} ${x} ${middle}` }));
      }
      places.set(node.id, [x + width, middle]);
      boxes.push(element(node.href ? "svg:a" : "svg:g", { class: node.kind ?? "", ...(node.href && { href: node.href }) },
        element("svg:title", {}, node.text),
        element("svg:rect", { x, y, width, height: BOX, rx: 5 }),
        element("svg:text", { x: x + 8, y: y + 18 }, cut(node.text, width))));
    });
    x += width + GAP;
  }
  const [width, height] = [x - GAP + 2, TOP + rows * ROW];
  const size = { viewBox: `0 0 ${width} ${height}`, style: `width:${width}px;min-width:${width * 0.8}px` };
  return element("div", { class: "scroll", tabindex: 0 },
    element("svg:svg", { class: "picture", role: "group", "aria-label": label, ...size }, curves, boxes));
}
