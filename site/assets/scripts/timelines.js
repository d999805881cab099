// Each gate, flag or metric as a row of the states that it went through.
import { counted, element, link, paged } from "./elements.js";
import { address, follow, loadRows, settings } from "./page.js";
import { inWords } from "./states.js";

const { releases, trees, repository } = settings;

// A span, and the first tree after it if that no longer declares the name.
function steps(span, next) {
  const range = [...new Set([span.first, span.last])].map((place) => releases[place]).join(" – ");
  const code = repository && `${repository}/blob/${span.rev}/${encodeURI(span.path)}#L${span.line}`;
  const after = trees.find((tree) => tree > span.last);
  return [
    element("div", { class: span.state.stage ?? "" }, element("strong", {}, link(code, range)), inWords(span.state) || "declared"),
    after !== undefined && after !== next?.first &&
      element("div", { class: "gone" }, element("strong", {}, releases[after]), "not declared"),
  ];
}

const timeline = (row) => element("li", {},
  element("strong", {}, row.name), " ",
  element("span", { class: "meta" }, row.component && `${row.component} · `,
    link(address(`search/?${new URLSearchParams({ q: row.name })}`), "notes")),
  element("div", { class: "spans" }, row.spans.map((span, i) => steps(span, row.spans[i + 1]))));

follow(async ({ kind, q }) => {
  if (!trees.length) return ["kb had no code to read them from."];
  const wanted = q.trim().toLowerCase().replace(/^-+/, "");
  const found = (await loadRows(settings.files))
    .filter((row) => row.kind === kind && row.bare.includes(wanted))
    .sort((a, b) => (b.bare === wanted) - (a.bare === wanted) || b.spans.length - a.spans.length);
  return [`${counted(found.length, kind)} in ${counted(trees.length, "tree")}, the most changed first`, paged(found, timeline)];
});
