// Folded parts. The address names the one that was opened last, and opens it again.
import { load } from "./page.js";

const ownerOf = (details) => details.closest("[id]:not(#content, #result)");

function openTarget() {
  const target = document.getElementById(location.hash.slice(1));
  const details = target?.matches("details") ? target : target?.querySelector(":scope > details");
  if (details) details.open = true;
}

// A long release leaves the proofs of its notes in a file.
async function fill(details) {
  const proofs = await load(details.dataset.proofs);
  details.lastElementChild.innerHTML = proofs[ownerOf(details).id];
}

addEventListener("toggle", ({ target }) => target.open && target.dataset.proofs && fill(target), true);
addEventListener("click", ({ target }) => {
  const details = target.closest("summary")?.parentElement;
  if (details && !details.open && ownerOf(details)) history.replaceState(null, "", `#${ownerOf(details).id}`);
});
addEventListener("hashchange", openTarget);
openTarget();
