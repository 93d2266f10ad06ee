// The pages work without this. It keeps them current, and makes the copy button work.
const REFRESH_MS = 5000;
const ANSWER_MS = 15000;
let currentAt = new Date();

function notify(problem) {
  const notice = document.getElementById("notice");
  notice.hidden = !problem;
  notice.textContent = problem && `${problem} This is how things stood at ${currentAt.toLocaleTimeString()}.`;
}

async function fetchAgain() {
  const response = await fetch(location.href, { signal: AbortSignal.timeout(ANSWER_MS) });
  if (!response.ok) throw new Error(response.statusText);
  return new DOMParser().parseFromString(await response.text(), "text/html");
}

function replace(shown, current) {
  const scrolled = (root) => [...root.querySelectorAll(".scroll, .grid-frame")];
  const places = scrolled(shown).map((each) => [each.scrollLeft, each.scrollTop]);
  shown.replaceWith(current);
  scrolled(current).forEach((each, at) => each.scrollTo(...(places[at] ?? [0, 0])));
}

async function refresh() {
  const shown = document.getElementById("live");
  if (!shown || document.hidden) return;
  const page = await fetchAgain().catch(() => null);
  if (!page) {
    document.querySelector("#state .running")?.remove();
    return notify("The server does not answer.");
  }
  const current = page.getElementById("live");
  if (page.title !== document.title || !current) return location.reload();
  if (!current.isEqualNode(shown)) {
    if (!getSelection().isCollapsed) return notify("Paused while text is selected.");
    if (shown.querySelector(":focus-visible")) return notify("Paused while a link has the focus.");
    replace(shown, current);
  }
  currentAt = new Date();
  notify("");
}

async function copy(button) {
  const source = document.getElementById(button.dataset.copies);
  try {
    await navigator.clipboard.writeText(source.textContent);
    button.textContent = "Copied";
  } catch {
    // Browsers lend the clipboard only to loopback and HTTPS, and the user may refuse it.
    getSelection().selectAllChildren(source);
    button.textContent = "Selected: press Ctrl-C";
  }
}

(async function keepCurrent() {
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, REFRESH_MS));
    await refresh();
  }
})();
for (const button of document.querySelectorAll("[data-copies]")) {
  button.addEventListener("click", () => copy(button));
}
// After Back, a browser restores what was typed last, which is not what the rows were filtered by.
addEventListener("pageshow", () => document.querySelector("form")?.reset());
// A drawing that is larger than its frame starts with the blamed node in view.
for (const node of document.querySelectorAll(".graph .blamed")) {
  const frame = node.closest(".scroll");
  const [inner, outer] = [node, frame].map((each) => each.getBoundingClientRect());
  frame.scrollBy(inner.x - outer.x + (inner.width - outer.width) / 2, inner.y - outer.y + (inner.height - outer.height) / 2);
}
