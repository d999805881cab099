// A note of the search's entries, as an item of a list.
import { badge, element, link, markup, meta } from "./elements.js";
import { address } from "./page.js";

export const traceLink = (pr, text = `#${pr}`) => link(address(`trace/?pr=${pr}`), text);
export const minorOf = (release) => release.slice(1).split(".", 2).join(".");

export const noteItem = (note) =>
  element("li", { class: `note ${note.verdict}` }, markup(note.html), meta(
    badge(note.verdict),
    link(address(note.url), note.title),
    (note.prs ?? []).map((pr) => traceLink(pr, `Trace #${pr}`)),
    note.sigs && element("span", {}, `SIG ${note.sigs.join(", ")}`)));
