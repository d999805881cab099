// Filters for a list that the page already holds. An item gives its values in `data-` attributes.
import { counted, link, paragraph } from "./elements.js";
import { filtered } from "./filters.js";
import { follow, settings } from "./page.js";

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
  return [`${kept.size} of ${all}`, paragraph(link(location.pathname, "Clear the filters"))];
});
