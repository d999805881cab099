// What the scripted pages share: their data, and a form whose state lives in the address.
import { element } from "./elements.js";

const TYPING_PAUSE_MS = 250;
const loaded = new Map();

export const settings = JSON.parse(document.getElementById("settings")?.textContent ?? "{}");
export const form = document.getElementById("query");
export const address = (route) => new URL(`../../${route}`, import.meta.url).href;

export function load(route, format = "json") {
  if (!loaded.has(route)) {
    const read = (response) => (response.ok ? response[format]() : Promise.reject(new Error(route)));
    loaded.set(route, fetch(address(route)).then(read));
  }
  return loaded.get(route);
}

export const loadRows = async (routes) => (await Promise.all(routes.map((route) => load(route)))).flat();

// What a visitor typed and kb cannot use. Its message names the way out.
export class InputError extends Error {}

function fillFromAddress() {
  form.reset();
  for (const [name, value] of new URLSearchParams(location.search)) {
    const field = form.elements.namedItem(name);
    if (!field) continue;
    // A value that the list lacks must find nothing, not be dropped in silence.
    if (field.options && ![...field.options].some((option) => option.value === value)) {
      field.append(element("option", {}, value));
    }
    field.value = value;
  }
}

// The browser restores the scroll position before a script has drawn the page.
function restoreScroll() {
  if (history.state?.top) scrollTo(0, history.state.top);
  else document.getElementById(location.hash.slice(1))?.scrollIntoView();
}

const values = () => Object.fromEntries(new FormData(form));
const queryOfForm = () => new URLSearchParams(Object.entries(values()).filter(([, value]) => value)).toString();

// `answer` takes the form's values and gives [a line of status, ...elements or promises of them].
export function follow(answer) {
  const [status, result] = ["status", "result"].map((id) => document.getElementById(id));
  let [latest, shownQuery, typing, pause] = [0, null, false, null];

  async function drawn() {
    try {
      return await Promise.all((await answer(values())).flat(Infinity));
    } catch (error) {
      if (error instanceof InputError) return [error.message];
      console.error(error);
      return [`The data did not load (${error.message}). Reload the page.`];
    }
  }

  async function show() {
    const turn = ++latest;
    shownQuery = queryOfForm();
    status.textContent = "Loading…";
    const [line, ...elements] = await drawn();
    if (turn !== latest) return;
    status.textContent = line;
    result.replaceChildren(...elements.filter(Boolean));
  }

  // Each question is one step of the browser's history, however many keys it took.
  function ask({ typed }) {
    clearTimeout(pause);
    const query = queryOfForm();
    if (query !== shownQuery) {
      history[typing ? "replaceState" : "pushState"](null, "", `${location.pathname}${query && "?"}${query}`);
      show();
    }
    typing = typed;
  }

  async function restore() {
    typing = false;
    fillFromAddress();
    if (queryOfForm() === shownQuery) return;
    await show();
    restoreScroll();
  }

  form.hidden = false;
  form.addEventListener("input", ({ target }) => {
    clearTimeout(pause);
    if (target.type === "search") pause = setTimeout(ask, TYPING_PAUSE_MS, { typed: true });
  });
  form.addEventListener("change", () => ask({ typed: false }));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    ask({ typed: false });
  });
  addEventListener("popstate", restore);
  addEventListener("beforeunload", () => history.replaceState({ top: scrollY }, ""));
  restore();
}
