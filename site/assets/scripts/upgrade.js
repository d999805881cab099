// The upgrade page: what `kb diff` prints, with what needs a decision first.
import { difference } from "./difference.js";
import { badge, counted, element, item, link, meta, paragraph, section } from "./elements.js";
import { filtered } from "./filters.js";
import { noteItem, traceLink } from "./notes.js";
import { address, follow, settings } from "./page.js";
import { placeOf, releaseOf } from "./versions.js";

const unmentioned = (change) => !change.mentioned && element("span", { class: "badge warning" }, "no note has this name");
const isSilentRemoval = (row) => row.change === "removed" && !row.mentioned;

// The same change of one name in several components is one row. What can break a cluster comes first.
function merged(rows) {
  const inOrder = ["removed", "changed", "added"].flatMap((change) => rows.filter((row) => row.change === change));
  const alike = Map.groupBy(inOrder, (row) => JSON.stringify([row.kind, row.name, row.change, row.mentioned, row.details]));
  return [...alike.values()].map((same) => ({ ...same[0], components: same.map((row) => row.component).filter(Boolean) }));
}

function declaration(row) {
  const timeline = address(`timelines/?${new URLSearchParams({ kind: row.kind, q: row.name })}`);
  const owners = row.components.length > 0 && ` of ${row.components.join(", ")}`;
  return item(`${settings.nouns[row.kind]} `, link(timeline, row.name), owners, ": ",
    element("strong", {}, row.change), !["", "declared"].includes(row.details) && `, ${row.details}`, " ", !isSilentRemoval(row) && unmentioned(row));
}

const rule = (change) => item(link(address(settings.rules[change.rule]), change.rule),
  " ", badge(change.before), " → ", badge(change.after), " ", unmentioned(change));

const cve = (change) => item(traceLink(change.cve, change.cve), ` ${change.title}`, meta(change.reason));

const textOf = (row) => [row.html, row.prs?.map((pr) => `#${pr}`), row.cves, row.cve, row.cve && row.title, row.name, row.component, row.change, row.rule].join(" ");
const valuesOf = (row, name) => ({ sig: row.sigs, kind: row.kinds ?? [row.kind], component: [row.component?.split(" ")[0]] })[name];

function sections(found, kept, to) {
  const among = (rows) => rows.filter((row) => kept.has(row));
  const notes = (title, rows) => section(title, among(rows), noteItem, { kind: "notes", size: 10 });
  const cves = (title, change) => section(title, among(found.cves).filter((each) => each.change === change), cve, { size: 10 });
  const declared = (title, isWanted) => section(title, merged(among(found.declarations).filter(isWanted)), declaration);
  return [
    notes("Action required", found.notes.filter((note) => note.action_required)),
    cves("CVEs fixed", "fixed"),
    cves("CVEs that come back", "lost"),
    cves("CVEs in doubt", "undecided"),
    notes(`Fixes that ${to} lacks`, found.missing),
    declared("Removed, and no note mentions it", isSilentRemoval),
    notes(`Fixes that ${to} may lack`, found.undecided),
    notes("Security notes", found.notes.filter((note) => note.cves && !note.action_required)),
    section("Rules", among(found.rules), rule),
    ...settings.kinds.map(([kind, title]) => declared(title, (row) => row.kind === kind && !isSilentRemoval(row))),
    notes("Other new notes", found.notes.filter((note) => !note.action_required && !note.cves)),
  ];
}

follow(async (values) => {
  if (!values.from.trim() || !values.to.trim()) return ["Give the version that you run, and the one that you want."];
  const [from, to] = [values.from, values.to].map(releaseOf);
  const found = await difference(placeOf(from.name), placeOf(to.name));
  const rows = [found.notes, found.cves, found.missing, found.undecided, found.declarations, found.rules].flat();
  const kept = new Set(filtered(rows, values.q, textOf, valuesOf));
  const drawn = (await Promise.all(sections(found, kept, to.name))).filter(Boolean);
  const doubt = found.undecided.length ? `, ${found.undecided.length} that may be lost` : "";
  const narrowed = kept.size < rows.length ? ` The filters leave ${kept.size} of ${counted(rows.length, "change")}.` : "";
  return [
    `From ${from.name} to ${to.name}: ${counted(found.notes.length, "new note")}, ${found.missing.length} lost${doubt}.${narrowed}`,
    [from, to].map(({ remark }) => remark && element("p", { class: "meta" }, remark)),
    found.unchecked.map((reason) => element("p", { class: "meta" }, badge("unchecked"), ` ${reason}`)),
    element("p", { class: "jump chips" }, drawn.map((each) => link(`#${each.id}`, each.firstChild.textContent))),
    drawn,
    paragraph("For an upgrade plan: ", element("code", {}, `kb diff ${from.name} ${to.name} --format markdown`)),
  ];
});
