// A rule's verdict at the visitor's version. A release that was not read has none.
import { badge, banner, element, inline, joined, link, meta } from "./elements.js";
import { follow, form, settings } from "./page.js";
import { isBefore, releaseOf } from "./versions.js";

const resultLink = (result) => [link(`#${result.anchor}`, result.release), " ", badge(result.verdict)];

const decided = (result) => banner(result.verdict, element("strong", {}, `${result.release}: `), inline(result.reason.replace(/\.?$/, ". ")),
  link(`#${result.anchor}`, "The cases"), meta(result.observed ? "kb observed this release's running programs." : "kb ran this release's Go."));

function unread(name) {
  const before = settings.results.findLast((each) => isBefore(each.release, name));
  const after = settings.results.find((each) => isBefore(name, each.release));
  const nearest = [before, after].filter(Boolean).map(resultLink);
  return banner("unchecked", element("strong", {}, `${name}: `), "kb has not read or run this release.",
    nearest.length > 0 && meta(element("span", {}, "The nearest that it has, which do not decide it: ", joined(nearest))));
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
