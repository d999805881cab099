// Notes and pull requests, as several pages show and take them.
import { badge, element, link, markup, meta } from "./elements.js";
import { address } from "./page.js";

// The spellings of `kb.query.names.parse_pr`.
const PULL_REQUEST = /^(?:\S*github\.com\/[\w.-]+\/[\w.-]+\/pull\/|\S*prs?\.k8s\.io\/|(?:[\w.-]+\/[\w.-]+)?#|pr[: ]?#?)?(\d{1,9})(?:[/?#]\S*)?$/i;

export const pullRequestIn = (text) => Number(text.trim().match(PULL_REQUEST)?.[1]) || null;
export const traceLink = (pr, text = `#${pr}`) => link(address(`trace/?pr=${pr}`), text);

export const noteItem = (note) =>
  element("li", { class: `note ${note.verdict}` }, markup(note.html), meta(
    badge(note.verdict),
    link(address(note.url), `Note in ${note.title}`),
    (note.prs ?? []).map((pr) => traceLink(pr, `Trace #${pr}`)),
    (note.cves ?? []).map((cve) => traceLink(cve, cve)),
    note.sigs && element("span", {}, `SIG ${note.sigs.join(", ")}`)));
