// What the scripted pages share: their data, and a form whose state lives in the address.
import { element } from "./elements.js";

export const settings = JSON.parse(document.getElementById("settings").textContent);

const loaded = new Map();

export const address = (route) => new URL(`../../${route}`, import.meta.url).href;

export function load(route) {
  if (!loaded.has(route)) {
    const read = (response) => (response.ok ? response.json() : Promise.reject(new Error(route)));
    loaded.set(route, fetch(address(route)).then(read));
  }
  return loaded.get(route);
}

export const loadRows = async (routes) => (await Promise.all(routes.map(load))).flat();

// `answer` takes the form's values and gives [a line of status, ...elements].
export function follow(answer, { onInput = true } = {}) {
  const [form, status, result] = ["query", "status", "result"].map((id) => document.getElementById(id));
  for (const [name, value] of new URLSearchParams(location.search)) {
    const field = form.elements.namedItem(name);
    if (!field) continue;
    // A value that the list lacks must find nothing, not be dropped in silence.
    if (field.options && ![...field.options].some((option) => option.value === value)) {
      field.append(element("option", {}, value));
    }
    field.value = value;
  }
  let latest = 0;
  async function show() {
    const turn = ++latest;
    const values = [...new FormData(form)];
    const query = new URLSearchParams(values.filter(([, value]) => value)).toString();
    history.replaceState(null, "", `${location.pathname}${query && "?"}${query}`);
    status.textContent = "Loading…";
    const failed = (error) => [`The data did not load (${error.message}). Reload the page.`];
    const [line, ...elements] = await answer(Object.fromEntries(values)).catch(failed);
    if (turn !== latest) return;
    status.textContent = line;
    result.replaceChildren(...elements.flat().filter(Boolean));
  }
  if (onInput) form.addEventListener("input", show);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    show();
  });
  show();
}
