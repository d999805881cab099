// Notes and pull requests, as several pages show and take them.
import { badge, element, link, markup, meta, paged } from "./elements.js";
import { entriesAt, having } from "./lookup.js";
import { address } from "./page.js";

// The spellings of `kb.query.names`.
const PULL_REQUEST = /^(?:\S*github\.com\/[\w.-]+\/[\w.-]+\/pull\/|\S*prs?\.k8s\.io\/|(?:[\w.-]+\/[\w.-]+)?#|pr[: ]?#?)?(\d{1,9})(?:[/?#]\S*)?$/i;
const CVE = /^(?:https?:\/\/\S*?)?CVE[\W_](\d{4})[\W_](\d{4,9})\/?$/i;

export const pullRequestIn = (text) => Number(text.trim().match(PULL_REQUEST)?.[1]) || null;
export const cveIn = (text) => text.trim().match(CVE)?.slice(1).join("-").replace(/^/, "CVE-");
export const searchFor = (q, text) => link(address(`search/?${new URLSearchParams({ q })}`), text);
export const traceLink = (pr, text = `#${pr}`) => link(address(`trace/?pr=${pr}`), text);

export const noteItem = (note) =>
  element("li", { class: `note ${note.verdict}` }, markup(note.html), meta(
    badge(note.verdict),
    note.support && element("span", {}, `Support: ${note.support.join(", ")}`),
    link(address(note.url), `Note in ${note.title}`),
    (note.prs ?? []).map((pr) => traceLink(pr, `Trace #${pr}`)),
    (note.cves ?? []).map((cve) => traceLink(cve, cve)),
    note.sigs && element("span", {}, `SIG ${note.sigs.join(", ")}`)));

// `subjects` are the things that have this name, such as gate:NodeSwap.
export async function notesAbout(name, subjects) {
  const ofEach = await Promise.all(subjects.map((subject) => having(`@${subject}`)));
  const numbers = [...new Set(ofEach.flat())].sort((a, b) => a - b);
  if (!numbers.length) return meta(`No note that kb has read names ${name}.`);
  const draw = async (page) => (await entriesAt(page)).map(noteItem);
  return element("div", {},
    element("h2", {}, `Notes that name ${name} (${numbers.length})`),
    await paged(subjects[0], numbers, draw, { kind: "notes", size: 15 }));
}
