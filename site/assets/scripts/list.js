// Filters for a list that the page already holds. An item gives its values in `data-` attributes.
import { counted, link, paragraph } from "./elements.js";
import { filtered } from "./filters.js";
import { searchFor } from "./notes.js";
import { address, follow, load, settings } from "./page.js";

async function groupsOn(route) {
  const page = new DOMParser().parseFromString(await load(route, "text"), "text/html");
  for (const each of page.querySelectorAll("[data-group] a")) each.href = new URL(each.getAttribute("href"), address(route));
  return [...page.querySelectorAll("[data-group]")];
}

// A long list comes in pages, and a filter must not miss what stands on another.
async function joinPages() {
  const all = (await Promise.all(settings.pages.map(groupsOn))).flat();
  const joined = [...Map.groupBy(all, (group) => group.querySelector("[id]").id).values()].map(([first, ...rest]) => {
    for (const group of rest) first.querySelector("ul").append(...group.querySelector("ul").children);
    return first;
  });
  document.getElementById("pages").replaceChildren(...joined);
}

if (settings.pages.length > 1) await joinPages();

const items = [...document.querySelectorAll("[data-group] > ul > li")];
const groups = [...document.querySelectorAll("[data-group]")];
const texts = new Map(items.map((each) => [each, `${each.textContent} ${each.dataset.words ?? ""}`]));

follow(({ q }) => {
  const kept = new Set(filtered(items, q, (each) => texts.get(each), (each, name) => each.dataset[name]?.split("|")));
  for (const each of items) each.hidden = !kept.has(each);
  for (const group of groups) {
    const count = group.querySelectorAll(":scope > ul > li:not([hidden])").length;
    group.hidden = !count;
    for (const jump of document.querySelectorAll(`.jump a[href="#${group.querySelector("[id]").id}"]`)) {
      jump.hidden = !count;
      jump.textContent = jump.textContent.replace(/\(\d+\)$/, `(${count})`);
    }
  }
  const all = counted(items.length, settings.noun);
  if (kept.size === items.length) return [all];
  const elsewhere = !kept.size && q && [" · ", searchFor(q, `Search the whole site for “${q}”`)];
  return [`${kept.size} of ${all}`, paragraph(link(location.pathname, "Clear the filters"), elsewhere)];
});
