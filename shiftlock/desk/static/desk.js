// Keeps the parts marked data-live up to date. Every page works without it.
const REFRESH_MS = 5000;
const parts = () => [...document.querySelectorAll("[data-live]")];
const served = new Map(parts().map((part) => [part.id, part.innerHTML]));

// Nothing may change under a hand that is typing, or about to press a button.
const inUse = (part) =>
  part.querySelector("button:hover, form:focus-within") ||
  [...part.querySelectorAll("input:not([type=hidden]), select")].some((field) => field.value);

async function refresh() {
  const response = await fetch(location.href, {
    headers: { "X-Refresh": "1" },
    signal: AbortSignal.timeout(4 * REFRESH_MS),
  });
  if (response.status === 401) return location.replace("/desk/sign-in");
  if (!response.ok) throw new Error(response.statusText);
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  for (const part of parts()) {
    const next = fresh.getElementById(part.id);
    if (!next || next.innerHTML === served.get(part.id) || inUse(part)) continue;
    const focused = part.contains(document.activeElement) && document.activeElement.id;
    served.set(part.id, next.innerHTML);
    part.replaceChildren(...next.childNodes);
    if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  }
}

async function keepFresh() {
  if (!document.hidden) {
    const failed = await refresh().then(() => false, () => true);
    document.getElementById("stale").hidden = !failed;
  }
  setTimeout(keepFresh, REFRESH_MS);
}

if (document.querySelector("main [data-live]")) setTimeout(keepFresh, REFRESH_MS);
document.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && !event.target.matches("input")) document.getElementById("close")?.click();
});
