// One pull request's backport family, from the data that `kb trace` prints.
import { contains, containsCve } from "./contains.js";
import { badge, banner, element, item, joined, link, meta, paragraph, section, table } from "./elements.js";
import { cveIn, noteItem, notesAbout, pullRequestIn, searchFor, traceLink } from "./notes.js";
import { InputError, address, follow, load, settings } from "./page.js";
import { onGitHub, picture, releaseLink } from "./picture.js";
import { releaseOf } from "./versions.js";

const heading = document.getElementById("title");
// Beside a CVE, a bare "no" would be read as "not affected".
const CVE_ANSWERS = { yes: "has the fix", no: "lacks the fix", "cannot tell": "may or may not have the fix" };

export async function traceOf(pr) {
  const file = Math.floor(pr / settings.numbersPerFile);
  if (!settings.files.includes(file)) return null;
  const { traces: { [pr]: trace }, reasons } = await load(`data/traces/${file}.json`);
  return trace && { pr, members: [pr], ...trace, unchecked: trace.unchecked?.map((place) => reasons[place]) };
}

function answer(typed, ask, wordings) {
  if (!typed.trim()) return null;
  try {
    const { name, remark } = releaseOf(typed);
    const found = ask(name);
    const lead = wordings ? `${name} ${wordings[found.answer]}: ` : `${name}: `;
    return banner(found.answer, element("strong", {}, lead), `${found.reason}.`, remark && meta(remark));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return banner("cannot tell", error.message);
  }
}

const branches = (rows) => rows && [
  element("h2", {}, "Branches"),
  table(["Branch", "Has it", "Since", "Through"], rows.map(([minor, has, release, pr, gap]) => [
    minor, [badge(has), " ", gap && badge("gap")], release && releaseLink(release), pr && traceLink(pr),
  ])),
];

function code(title, links, trace) {
  if (!links) return null;
  const draw = ([name, path, line, commit, ...remarks]) => {
    const place = `blob/${trace.commits[commit].sha}/${encodeURI(path)}${line ? `#L${line}` : ""}`;
    return item(element("strong", {}, link(onGitHub(place), name)), meta([path, ...remarks].filter(Boolean).join(" · ")));
  };
  return section(links.count > links.rows.length ? `${title}, the first of ${links.count}` : title, links.rows, draw, { size: 10 });
}

const unknown = (pr) => [
  `No note or commit that kb has read is of #${pr}.`,
  paragraph("It may be an issue, be newer than this site, or have no release note and lie outside the history that was read."),
  element("ul", {},
    item(searchFor(pr, `Search for notes that mention ${pr}`)),
    settings.pulls && item(link(`${settings.pulls}${pr}`, `Open #${pr} on GitHub`)),
    item(link(address("releases/"), "See which releases kb has read"))),
];

async function vulnerability(id, version) {
  const cve = (await load("data/cves.json"))[id];
  if (!cve) return [`No advisory or note that kb has read names ${id}. That does not mean that Kubernetes is free of it.`];
  heading.textContent = `${id} ${cve.title}`;
  document.title = `${id} · kb`;
  const fact = (name, ...parts) => [element("dt", {}, name), element("dd", {}, parts)];
  return [
    "",
    answer(version, (release) => containsCve(cve, release), CVE_ANSWERS),
    element("dl", { class: "facts" },
      cve.affected.length > 0 && fact("Affected", cve.affected.join("; ")),
      fact("Fixed in", cve.fixed.length ? joined(cve.fixed.map(releaseLink)) : "No release that kb knows")),
    notesAbout(id, [`cve:${id}`]),
  ];
}

follow(async ({ pr: typed, version }) => {
  heading.textContent = "Trace";
  if (!typed.trim()) return ["Give a pull request or a CVE, to see its backports, code and tests, and whether your version has it."];
  if (cveIn(typed)) return vulnerability(cveIn(typed), version);
  const pr = pullRequestIn(typed);
  if (!pr) return ["That is no pull request. Write 110258, #110258 or its address.", paragraph(searchFor(typed, `Search for “${typed}”`))];
  const trace = await traceOf(pr);
  if (!trace) return unknown(pr);
  const { findings = [], notes = [], rules = [], observed = [], replays = [], relations = [], passages = [], unchecked = [] } = trace;
  heading.textContent = `#${pr} ${trace.title ?? ""}`;
  document.title = `Trace of #${pr} · kb`;
  return [
    "",
    answer(version, (release) => contains(pr, trace.fix, release)),
    picture(trace),
    settings.pulls && paragraph(link(`${settings.pulls}${pr}`, `#${pr} on GitHub`)),
    section("Findings", findings, (each) => item(
      badge(each.severity), " ", link(address(each.url), each.title), ` ${each.releases.join(", ")}`)),
    section("Notes", notes, noteItem, { kind: "notes" }),
    branches(trace.branches),
    section("Rules", rules, (each) => item(link(address(each.url), each.title))),
    section("Observed in running programs", observed, ([rule, release, verdict]) => item(
      badge(verdict), " ", link(address(`rules/${rule}/?version=${release}`), rule), ` in ${release}`)),
    code("Functions that it changed", trace.symbols, trace),
    code("Tests that it added or changed", trace.tests, trace),
    section("Replays", replays, (each) => item(
      element("strong", {}, each.name), ` ${each.outcome}`, each.reason && meta(each.reason))),
    code("Other tests that call its functions", trace.callers, trace),
    section("How the family is joined", relations, ([from, kind, to, basis]) => item(
      traceLink(from), ` ${kind.replace("_", " ")} `, traceLink(to), ` (${basis})`)),
    section("Discussed in", passages, (each) => item(link(address(each.url), each.title))),
    section("Unchecked", unchecked, (reason) => item(badge("unchecked"), ` ${reason}`)),
  ];
});
