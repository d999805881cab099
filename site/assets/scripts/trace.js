// One pull request's backport family, from the data that `kb trace` prints.
import { badge, element, link, meta, section, table } from "./elements.js";
import { noteItem, traceLink } from "./notes.js";
import { address, follow, load, settings } from "./page.js";
import { picture } from "./picture.js";

const MOST_BOXES = 8;

const onGitHub = (path) => settings.repository && `${settings.repository}/${path}`;
const codeAddress = ({ sha, path, line }) => onGitHub(`blob/${sha}/${encodeURI(path)}${line ? `#L${line}` : ""}`);
const releaseLink = (name) => link(settings.listed.includes(name) && address(`releases/${name}/`), name);
const item = (...children) => element("li", {}, children);

function codeBoxes({ count, rows }, kind) {
  const boxes = rows.slice(0, MOST_BOXES).map((row) => (
    { text: row.name, kind, href: codeAddress(row), from: [row.sha] }));
  return count > boxes.length ? [...boxes, { text: `and ${count - boxes.length} more ${kind}s`, kind }] : boxes;
}

function drawn(pr, trace) {
  const members = [...trace.originals, ...trace.backports, pr];
  const cited = trace.notes.flatMap((note) => note.prs).filter((each) => members.includes(each));
  const family = new Set([...cited, ...members]);
  return picture([
    { title: "Notes", width: 170, nodes: trace.notes.map((note) => (
      { id: note.url, text: `Note in ${note.title}`, href: address(note.url) })) },
    { title: "Pull requests", width: 160, nodes: [...family].map((member) => ({
      id: member,
      text: `#${member}${trace.backports.includes(member) ? " backport" : ""}`,
      href: address(`trace/?pr=${member}`),
      kind: member === pr ? "current" : "",
      from: trace.notes.filter((note) => note.prs.includes(member)).map((note) => note.url),
    })) },
    { title: "Commits", width: 215, nodes: trace.commits.map(({ sha, pr: member, release }) => (
      { id: sha, text: `${sha.slice(0, 7)} ${release ?? "unreleased"}`, href: onGitHub(`commit/${sha}`), from: [member] })) },
    { title: "Symbols and tests", width: 340, nodes: [...codeBoxes(trace.symbols, "symbol"), ...codeBoxes(trace.tests, "test")] },
  ], `Notes, pull requests, commits, symbols and tests of #${pr}`);
}

const branches = (trace) => trace.branches.length > 0 && [
  element("h2", {}, "Branches"),
  table(["Branch", "Has it", "Since", "Through"], trace.branches.map((branch) => [
    branch.minor,
    [badge(branch.answer), " ", branch.gap && badge("gap")],
    branch.release && releaseLink(branch.release),
    branch.pr && traceLink(branch.pr),
  ])),
];

function code(title, { count, rows }) {
  const draw = (row) => item(element("strong", {}, link(codeAddress(row), row.name)),
    meta([row.path, row.basis, row.fate].filter(Boolean).join(" · ")));
  return section(count > rows.length ? `${title}, the first of ${count}` : title, rows, draw);
}

follow(async (values) => {
  const [, digits] = values.pr.match(/^\s*(?:#|\S*\/pull\/)?(\d+)(?:[/#?]\S*)?\s*$/) ?? [];
  const heading = document.getElementById("title");
  heading.textContent = "Trace";
  if (!digits) return ["Give a pull request's number."];
  const pr = Number(digits);
  const file = Math.floor(pr / settings.numbersPerFile);
  const trace = settings.files.includes(file) && (await load(`data/traces/${file}.json`))[pr];
  if (!trace) return [`No note or commit that kb has read is of #${pr}.`];
  heading.textContent = `#${pr} ${trace.title}`;
  document.title = `Trace of #${pr} · kb`;
  return [
    "",
    settings.pulls && element("p", {}, link(`${settings.pulls}${pr}`, `#${pr} on GitHub`)),
    drawn(pr, trace),
    branches(trace),
    section("Findings", trace.findings, (each) => item(
      badge(each.severity), " ", link(address(each.url), each.title), ` ${each.releases.join(", ")}`)),
    section("Notes", trace.notes, noteItem, "notes"),
    section("Rules", Object.entries(trace.rules), ([name, route]) => item(link(address(route), name))),
    code("Symbols", trace.symbols),
    code("Tests that it added or changed", trace.tests),
    section("Replays", trace.replays, (each) => item(
      element("strong", {}, each.name), ` ${each.outcome}`, each.reason && meta(each.reason))),
    code("Other tests that call its symbols", trace.callers),
    section("How the family is joined", trace.relations, (each) => item(
      traceLink(each.pr), ` ${each.kind.replace("_", " ")} `, traceLink(each.target), ` (${each.basis})`)),
    section("Unchecked", trace.unchecked, (reason) => item(badge("unchecked"), ` ${reason}`)),
  ];
}, { onInput: false });
