// Search. An entry must have every term and pass every filter.
import { badge, counted, element, link, markup, meta, paged } from "./elements.js";
import { minorOf, noteItem, traceLink } from "./notes.js";
import { address, follow, loadRows, settings } from "./page.js";

const PULL = /\S*github\.com\/[\w.-]+\/[\w.-]+\/pull\/(\d+)\S*/g;
// --from-env-file, job_pods_finished_total, node.kubernetes.io/not-ready; but not "read-only"
const IDENTIFIER = /^--|\w[_./]\w|\w-\w+-\w/;
const ENTITIES = { "&lt;": "<", "&gt;": ">", "&amp;": "&", "&#34;": '"', "&#39;": "'" };
const WEIGHTS = { finding: 3, rule: 3, "pull request": 0, passage: 0, manual: 0 };

const literal = (text) => text.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");

// An identifier or number is found whole; a word also by its start, and without a plural's s.
function patterns(query) {
  const terms = [...query.matchAll(/"([^"]+)"|(\S+)/g)].map(
    ([, phrase, word]) => phrase ?? word.replace(/^[`'"([#]+|[`'")\],;:.?!]+$/g, ""));
  return terms.filter(Boolean).map((term) => {
    if (IDENTIFIER.test(term) || /^\d+$/.test(term)) return `(?<!\\w)(?<!\\w-)${literal(term)}(?!-?\\w)`;
    const start = /^\w/.test(term) ? "(?<![a-z0-9])" : "";
    return `${start}${literal(term.replace(/(?<=\w{3})s$/, ""))}[a-z]*`;
  });
}

function textOf(entry) {
  entry.shown ??= `${entry.type === "note" ? "" : entry.title} ${entry.html ?? ""}`
    .replace(/<[^<>]*>/g, "").replace(/&[\w#]+;/g, (name) => ENTITIES[name] ?? name).toLowerCase();
  return (entry.text ??= `${entry.shown} ${entry.words ?? ""} ${entry.prs?.join(" ") ?? ""}`);
}

const passes = (entry, { release, sig, kind, verdict }) =>
  (!release || entry.releases?.some((name) => name === release || minorOf(name) === release)) &&
  (!sig || entry.sigs?.includes(sig)) &&
  (!kind || entry.kinds?.includes(kind)) &&
  (!verdict || entry.verdict === verdict);

const score = (entry, query, tests) =>
  16 * (entry.type !== "note" && entry.title.toLowerCase() === query) +
  16 * (entry.type === "note" && !!entry.prs?.includes(Number(query.replace("#", "")))) +
  8 * entry.shown.includes(query) +
  4 * tests.every((test) => test.test(entry.shown)) +
  (WEIGHTS[entry.type] ?? 2);

function withMarks(item, terms) {
  if (!terms.length) return item;
  const any = new RegExp(`(${terms.join("|")})`, "i");
  const walker = document.createTreeWalker(item, NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) texts.push(walker.currentNode);
  for (const text of texts.filter((each) => !each.parentElement.closest(".meta"))) {
    text.replaceWith(...text.data.split(any).map((part, i) => (i % 2 ? element("mark", {}, part) : part)));
  }
  return item;
}

const otherItem = (entry) =>
  element("li", { class: "note" },
    element("strong", {}, link(address(entry.url), entry.title)),
    markup(entry.html ?? ""),
    meta(entry.severity && badge(entry.severity), element("span", {}, entry.type),
      entry.type !== "release" && entry.releases?.slice(-3).join(", ")));

follow(async (values) => {
  const query = values.q.slice(0, 300).replace(PULL, "$1").trim().toLowerCase();
  if (!Object.values(values).some((value) => value.trim())) return ["Type something, or pick a filter."];
  const terms = patterns(query);
  const tests = terms.map((term) => new RegExp(term, "i"));
  const found = (await loadRows(settings.files))
    .filter((entry) => passes(entry, values) && tests.every((test) => test.test(textOf(entry))))
    .map((entry) => [terms.length && score(entry, query, tests), entry])
    .sort(([a], [b]) => b - a)
    .map(([, entry]) => entry);
  const [, pr] = query.match(/^#?(\d+)$/) ?? [];
  const draw = (entry) => withMarks((entry.type === "note" ? noteItem : otherItem)(entry), terms);
  return [
    counted(found.length, "result"),
    pr && element("p", {}, traceLink(pr, `Trace #${pr}: its backports, code and tests`)),
    paged(found, draw, "notes"),
  ];
});
