// The upgrade page, in the sections that `kb diff` prints.
import { difference, placeOf } from "./difference.js";
import { badge, counted, element, link, section } from "./elements.js";
import { noteItem } from "./notes.js";
import { address, follow, settings } from "./page.js";
import { inWords } from "./states.js";

const unmentioned = (change) => !change.mentioned && element("span", { class: "badge warning" }, "no note mentions this");

function declaration(row) {
  const turns = row.keys.map((key) => `${key} ${row.before[key] || "none"} → ${row.after[key] || "none"}`);
  const details = turns.join(", ") || inWords(row.after ?? row.before);
  const timeline = address(`timelines/?${new URLSearchParams({ kind: row.kind, q: row.name })}`);
  return element("li", {}, link(timeline, row.name), row.component && ` (${row.component})`,
    ` ${row.change}${details && ": "}${details} `, unmentioned(row));
}

const rule = (change) => element("li", {}, link(address(settings.rules[change.rule]), change.rule),
  " ", badge(change.before), " → ", badge(change.after), " ", unmentioned(change));

follow(async ({ from, to }) => {
  const unknown = [from, to].find((name) => placeOf(name) === undefined);
  if (!from || unknown) return [`kb knows no release ${unknown ?? ""}`];
  const found = await difference(placeOf(from), placeOf(to));
  const calm = found.notes.filter((note) => !note.action_required);
  const notes = (title, items) => section(title, items, noteItem, "notes");
  const declared = (title, kind) => section(title, found.declarations.filter((row) => row.kind === kind), declaration);
  const sections = [
    section("Unchecked", found.unchecked, (reason) => element("li", {}, badge("unchecked"), ` ${reason}`)),
    notes("Action required", found.notes.filter((note) => note.action_required)),
    notes("Security", calm.filter((note) => note.security)),
    notes(`Fixes that ${to} lacks`, found.missing),
    notes(`Fixes that ${to} may lack`, found.undecided),
    section("Rules", found.rules, rule),
    ...settings.kinds.map(([kind, title]) => declared(title, kind)),
    notes("Other new notes", calm.filter((note) => !note.security)),
  ].filter(Boolean);
  sections.forEach((each, number) => (each.id = `part-${number}`));
  return [
    `From ${from} to ${to}: ${counted(found.notes.length, "new note")}, ${found.missing.length} lost.`,
    element("p", { class: "jump" }, sections.map((each) => link(`#${each.id}`, each.firstChild.textContent))),
    sections,
    element("p", {}, "For an upgrade plan: ", element("code", {}, `kb diff ${from} ${to} --format markdown`)),
  ];
});
