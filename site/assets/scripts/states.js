// A declaration's state in words.
const UNREMARKABLE = new Set(["deprecated false", "locked false"]);

export const inWords = (state) =>
  Object.entries(state).filter(([, value]) => value).map((pair) => pair.join(" "))
    .filter((words) => !UNREMARKABLE.has(words)).join(", ");
