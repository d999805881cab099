// The light and dark switch. It runs before the page is drawn, so that nothing flashes.
{
  const page = document.documentElement;
  if (localStorage.kbTheme) page.dataset.theme = localStorage.kbTheme;
  addEventListener("DOMContentLoaded", () => {
    const button = document.getElementById("theme");
    button.hidden = false;
    button.addEventListener("click", () => {
      const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
      const next = (page.dataset.theme ?? system) === "dark" ? "light" : "dark";
      localStorage.kbTheme = page.dataset.theme = next;
    });
  });
}
