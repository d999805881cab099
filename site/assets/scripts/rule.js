// A rule's verdict at the visitor's version. A release that was not read has none.
import { badge, banner, element, inline, joined, link, meta } from "./elements.js";
import { address, follow, form, settings } from "./page.js";
import { isBefore, minorOf, releaseOf } from "./versions.js";

const resultLink = (result) => [link(`#${result.anchor}`, result.release), " ", badge(result.verdict)];

const decided = (result) => banner(result.verdict, element("strong", {}, `${result.release}: `), inline(result.reason.replace(/\.?$/, ". ")),
  link(`#${result.anchor}`, "The cases"), meta(result.observed ? "kb observed this release's running programs." : "kb ran this release's Go."));

// Another minor is another branch, whose verdict would mislead.
function unread(name) {
  const ofMinor = settings.results.filter((each) => minorOf(each.release) === minorOf(name));
  const nearest = [ofMinor.findLast((each) => isBefore(each.release, name)), ofMinor.find((each) => isBefore(name, each.release))];
  const links = nearest.filter(Boolean).map(resultLink);
  const ask = (pr) => link(address(`trace/?pr=${pr}&version=${name}`), `Does ${name} have #${pr}, which announced the rule?`);
  return banner("unchecked", element("strong", {}, `${name}: `), "kb has not read or run this release.",
    links.length > 0 && meta(element("span", {}, "The nearest on its branch, which do not decide it: ", joined(links))),
    meta(settings.announcedBy.map(ask)));
}

follow(({ version }) => {
  document.querySelector(".verdict-grid .current")?.classList.remove("current");
  if (!version.trim()) return [""];
  const { name, remark } = releaseOf(version, { unread: true });
  document.querySelector(`.verdict-grid [data-release="${name}"]`)?.classList.add("current");
  const results = settings.results.filter((each) => each.release === name);
  return [remark ?? "", results.length ? results.map(decided) : unread(name)];
});

document.querySelector(".verdict-grid").addEventListener("click", ({ target }) => {
  if (!target.dataset.release) return;
  form.elements.version.value = target.dataset.release;
  form.requestSubmit();
});
