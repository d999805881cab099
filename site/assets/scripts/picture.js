// A backport family as a picture: a lane for each pull request, from it to its commit, release and notes.
import { badge, element, link } from "./elements.js";
import { traceLink } from "./notes.js";
import { address, settings } from "./page.js";
import { placeOf, releases } from "./versions.js";

export const onGitHub = (path) => settings.repository && `${settings.repository}/${path}`;
export const releaseLink = (name) => link(releases[placeOf(name)]?.listed && address(`releases/${name}/`), name);

const node = (kind, ...children) => element("div", { class: `node ${kind}` }, children);
const step = (nodes, lacking) => element("div", { class: "step" }, nodes.length ? nodes : node("unread", lacking));

// A backport's note often cites the original. It stands with the backport that its release shipped.
function carriersOf(note, { fix, backports = [] }) {
  const backport = fix.arrivals?.find(({ pr, release }) => release === note.title && backports.includes(pr));
  return backport && !note.prs?.some((pr) => backports.includes(pr)) ? [backport.pr] : note.prs ?? [];
}

function lane(member, trace) {
  const commits = (trace.commits ?? []).filter((commit) => commit.pr === member);
  const notes = (trace.notes ?? []).filter((note) => carriersOf(note, trace).includes(member));
  const arrivals = (trace.fix.arrivals ?? []).filter((arrival) => arrival.pr === member);
  const role = trace.backports?.includes(member) ? "backport" : trace.originals?.includes(member) && "original";
  const steps = [
    step([node(member === trace.pr ? "current" : "", traceLink(member), role && ` ${role}`)]),
    step(commits.map(({ sha, date }) => node("", link(onGitHub(`commit/${sha}`), sha.slice(0, 7)), date && ` ${date}`)), "commit not read"),
    step([...new Set(arrivals.map((arrival) => arrival.release))].map((name) => node("", releaseLink(name))), "no release known"),
    step(notes.map((note) => node("", link(address(note.url), `Note in ${note.title}`), " ", badge(note.verdict))), "no note"),
  ];
  const first = placeOf(arrivals[0]?.release) ?? -1;
  return { first, isBackport: role === "backport", drawn: element("li", { class: role || "" }, steps) };
}

export function picture(trace) {
  const lanes = trace.members.map((member) => lane(member, trace));
  lanes.sort((a, b) => a.isBackport - b.isBackport || b.first - a.first);
  const titles = ["Pull request", "Commit", "Shipped in", "Release note"].map((title) => element("div", {}, title));
  return element("ul", { class: "picture", "aria-label": `The backport family of #${trace.pr}` },
    element("li", { class: "titles", "aria-hidden": true }, titles), lanes.map((each) => each.drawn));
}
