// Search. An entry must pass every filter. Those with the most terms come first; few are followed by the next best.
import { badge, counted, element, joined, link, markup, meta, paged, paragraph } from "./elements.js";
import { narrow, passing } from "./filters.js";
import { entriesAt, having, loadFacets, nameKey, startingWith, termsOf } from "./lookup.js";
import { cveIn, noteItem, pullRequestIn, traceLink } from "./notes.js";
import { address, follow } from "./page.js";

const [MOST_TERMS, MOST_PRS, PAGE, FEW] = [8, 12, 20, 10];
// People type questions.
const FILLERS = new Set(`a an and any are by can did do does for from has have how i in is it my of on or pr that the
  there this to was were what when where which who why with`.split(/\s+/));
// What is not listed, such as a gate or a flag, weighs DEFAULT_WEIGHT. The few rules answer for any version, and so lead.
const WEIGHTS = new Map([["rule", 8], ["finding", 3], ["note", 2], ["function", 1], ["pull request", 1], ["test", 0], ["passage", 0], ["manual", 0]]);
const [DEFAULT_WEIGHT, EXACT_WORDS, OWN_NAME] = [4, 5, 16];

const facets = await loadFacets();
const everything = [...facets.type.values()].flat().sort((a, b) => a - b);
const weights = [];
for (const [type, numbers] of facets.type) for (const n of numbers) weights[n] = WEIGHTS.get(type) ?? DEFAULT_WEIGHT;

const isPlainWord = (term) => /^\p{L}{3,}$/u.test(term);
const stem = (term) => term.replace(/(?<=\w{4})(ing|ed|es|(?<=t)ion)$|(?<=\w{3})(?<!s)s$/, "");

function termsIn(query) {
  const all = [...new Set(termsOf(query))];
  const telling = all.filter((term) => !FILLERS.has(term));
  return (telling.length ? telling : all).slice(0, MOST_TERMS);
}

// A name or number is found whole, and a word also by its start. "read-only" finds "read only" too.
async function matchesOf(term) {
  const exact = await having(term);
  let similar = [];
  if (isPlainWord(term)) similar = await startingWith(stem(term));
  else if (/^\p{L}+-\p{L}+$/u.test(term)) {
    const [first, second] = await Promise.all(term.split("-").map(having));
    const inSecond = new Set(second);
    similar = first.filter((n) => inSecond.has(n));
  }
  return { exact: new Set(exact), all: new Set([...exact, ...similar]) };
}

async function ranked(query, terms) {
  const [named, ...matches] = await Promise.all([having(nameKey(query)), ...terms.map(matchesOf)]);
  const hits = new Map();
  for (const { all } of matches) for (const n of all) hits.set(n, (hits.get(n) ?? 0) + 1);
  for (const n of named) hits.set(n, terms.length);
  const most = [...hits.values()].reduce((a, b) => Math.max(a, b), 0);
  const isNamed = new Set(named);
  const score = (n) => OWN_NAME * isNamed.has(n) + EXACT_WORDS * matches.every(({ exact }) => exact.has(n)) + weights[n];
  const withHits = (count) => [...hits.keys()].filter((n) => hits.get(n) === count)
    .map((n) => [score(n), n]).sort((a, b) => b[0] - a[0] || a[1] - b[1]).map(([, n]) => n);
  return { numbers: withHits(most), nextBest: most > 2 && !named.length ? withHits(most - 1) : [], most, isNamed };
}

function withMarks(item, terms) {
  if (!terms.length) return item;
  const starts = terms.map((term) => (isPlainWord(term) ? `${stem(term)}[a-z]*` : term.replaceAll(".", "\\.")));
  const any = new RegExp(`(?<![a-z0-9])(${starts.join("|")})`, "i");
  const walker = document.createTreeWalker(item, NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) texts.push(walker.currentNode);
  for (const text of texts.filter((each) => !each.parentElement.closest(".meta"))) {
    text.replaceWith(...text.data.split(any).map((part, i) => (i % 2 ? element("mark", {}, part) : part)));
  }
  return item;
}

const changedBy = ({ type, prs }) => ["function", "test"].includes(type) && element("span", {},
  "changed by ", joined(prs.slice(0, MOST_PRS).map((pr) => traceLink(pr))), prs.length > MOST_PRS && ` and ${prs.length - MOST_PRS} more`);

const otherItem = (entry) =>
  element("li", { class: "note" },
    element("strong", {}, link(address(entry.url), entry.title)),
    markup(entry.html ?? ""),
    meta(entry.severity && badge(entry.severity), element("span", {}, entry.type), changedBy(entry),
      entry.type !== "release" && entry.releases?.join(", ")));

// The index does not know the order of words. On each page, what has them as typed comes first.
async function drawPage(numbers, terms, isNamed) {
  const items = (await entriesAt(numbers)).map((entry) => (entry.type === "note" ? noteItem : otherItem)(entry));
  const isLiteral = (i) => isNamed.has(numbers[i]) || termsOf(items[i].textContent).join(" ").includes(terms.join(" "));
  const order = [...items.keys()].sort((a, b) => terms.length > 1 && isLiteral(b) - isLiteral(a));
  return order.map((i) => withMarks(items[i], terms));
}

follow(async (values) => {
  const pr = pullRequestIn(values.q);
  const query = pr ? `${pr}` : cveIn(values.q) ?? values.q.slice(0, 300);
  const terms = termsIn(query);
  const unranked = { numbers: query.trim() ? [] : everything, nextBest: [], most: 0, isNamed: new Set() };
  const { numbers, nextBest, most, isNamed } = terms.length ? await ranked(query, terms) : unranked;
  const near = passing(nextBest, facets);
  const found = narrow(numbers, facets);
  if (!Object.values(values).some((value) => value.trim())) return ["Type something, or pick a filter."];
  const list = (name, shown, size) => paged(name, shown, (page) => drawPage(page, terms, isNamed), { kind: "notes", size });
  const partial = most > 0 && most < terms.length;
  return [
    `${counted(found.length, "result")}${partial ? ` with ${most} of your ${terms.length} words; none has them all` : ""}`,
    pr && paragraph(traceLink(pr, `Trace #${pr}: its backports, code and tests, and whether your version has it`)),
    !found.length && paragraph(numbers.length ? "The filters leave none. " : "Try fewer words, or the start of a name. ",
      numbers.length > 0 && link(`?${new URLSearchParams({ q: values.q })}`, "Clear the filters")),
    list("results", found, PAGE),
    found.length <= FEW && near.length > 0 && [element("h2", {}, `With ${most - 1} of your words (${near.length})`), list("near", near, FEW)],
  ];
});
