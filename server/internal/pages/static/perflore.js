// @ts-check
// Conveniences only: every page can be read and used without this file.

/** @typedef {{query: string, text: string, help?: string, threads?: number}} Completion */

const box = /** @type {HTMLInputElement} */ (document.getElementById("q"));
const list = /** @type {HTMLUListElement} */ (document.getElementById("completions"));

/** @type {Completion[]} */
let completions = [];
let chosen = -1;
let pending = new AbortController();

/** @param {Completion[]} all @returns {void} */
function offer(all) {
  completions = all;
  list.replaceChildren(...all.map(option));
  list.hidden = all.length === 0;
  box.ariaExpanded = String(all.length > 0);
  choose(-1);
}

/** @param {Completion} completion @param {number} i @returns {HTMLLIElement} */
function option(completion, i) {
  const item = document.createElement("li");
  item.id = `completion-${i}`;
  item.role = "option";
  item.appendChild(document.createElement("code")).textContent = completion.text;
  const { help, threads } = completion;
  const count = threads ? `${threads.toLocaleString("en")} thread${threads === 1 ? "" : "s"}` : "";
  item.appendChild(document.createElement("span")).textContent = help || count;
  item.addEventListener("mousedown", (event) => {
    event.preventDefault(); // keeps the focus in the box
    accept(completion);
  });
  return item;
}

/** @param {number} i @returns {void} */
function choose(i) {
  chosen = i;
  [...list.children].forEach((item, at) => (item.ariaSelected = String(at === i)));
  box.setAttribute("aria-activedescendant", list.children[i]?.id ?? "");
}

/** A field's name leads on to its values. @param {Completion} completion @returns {void} */
function accept(completion) {
  box.value = completion.query + (completion.text.endsWith(":") ? "" : " ");
  complete();
}

/** @returns {void} */
function dismiss() {
  pending.abort();
  offer([]);
}

/** @returns {Promise<void>} */
async function complete() {
  const typed = box.value.slice(0, box.selectionEnd ?? 0);
  const inQuotes = typed.split(/["“”„]/).length % 2 === 0;
  const atEnd = box.value.length - typed.length <= (inQuotes && /["“”]$/.test(box.value) ? 1 : 0);
  if (!atEnd || !(inQuotes || /\S$/.test(typed))) return dismiss();
  pending.abort();
  pending = new AbortController();
  // Until the answer comes, only what still fits may be chosen.
  offer(completions.filter((completion) => completion.query.toLowerCase().startsWith(typed.toLowerCase())));
  try {
    const response = await fetch(`/api/v1/complete?q=${encodeURIComponent(typed)}`, { signal: pending.signal });
    offer((await response.json()).completions ?? []);
  } catch {
    // Overtaken by the next key, or offline: the box works without suggestions.
  }
}

/** @param {KeyboardEvent} event @returns {void} */
function onBoxKey(event) {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step && completions.length > 0) {
    choose(((chosen + 1 + step + completions.length + 1) % (completions.length + 1)) - 1);
  } else if ((event.key === "Enter" || event.key === "Tab") && chosen >= 0) {
    accept(completions[chosen]);
  } else if (event.key === "Escape") {
    list.hidden ? box.blur() : dismiss();
  } else {
    return;
  }
  event.preventDefault();
}

/**
 * A tree or table would lose its lines in the box, so it goes to the paste page.
 * @param {ClipboardEvent} event @returns {void}
 */
function onBoxPaste(event) {
  const text = event.clipboardData?.getData("text") ?? "";
  if (text.trim().split("\n").length < 3) return;
  event.preventDefault();
  const form = Object.assign(document.createElement("form"), { method: "post", action: "/paste", hidden: true });
  form.append(Object.assign(document.createElement("textarea"), { name: "text", value: text }));
  document.body.appendChild(form).submit();
}

/** Moves to the next or previous hit or post. @param {1 | -1} direction @returns {void} */
function step(direction) {
  const stops = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[data-step]")]);
  const at = stops.findLastIndex((stop) => stop.closest("li, article")?.contains(document.activeElement));
  const next = at < 0 ? stops.find((stop) => stop.getBoundingClientRect().top >= 0) : stops[at + direction];
  next?.focus({ preventScroll: true });
  next?.closest("li, article")?.scrollIntoView({ block: next.closest("li") ? "nearest" : "start" });
}

/** @param {KeyboardEvent} event @returns {void} */
function onKey(event) {
  const { target, key } = event;
  const typing = target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement;
  if (target instanceof HTMLTextAreaElement && key === "Enter" && (event.ctrlKey || event.metaKey)) {
    target.form?.requestSubmit();
  } else if (typing || event.ctrlKey || event.metaKey || event.altKey) {
    return;
  } else if (key === "/") {
    box.focus();
    box.setSelectionRange(box.value.length, box.value.length);
  } else if (key === "j" || key === "k") {
    step(key === "j" ? 1 : -1);
  } else {
    return;
  }
  event.preventDefault();
}

/** Keeps the part of the page that shows a sync's progress up to date. @returns {Promise<void>} */
async function follow() {
  for (let live; (live = document.querySelector("[data-live]")); ) {
    await new Promise((resolve) => setTimeout(resolve, 3000));
    const response = document.hidden ? null : await fetch(location.href).catch(() => null);
    if (!response?.ok) continue;
    const fresh = new DOMParser().parseFromString(await response.text(), "text/html").getElementById(live.id);
    if (fresh?.className !== live.className) return location.reload(); // the empty index has become a front page
    if (!fresh.isEqualNode(live)) live.replaceWith(fresh);
  }
}

/** On a phone the filters start folded, unless a tap on one of them led here. @returns {void} */
function foldFilters() {
  const filters = document.querySelector(".filters");
  if (!filters || !matchMedia("(max-width: 860px)").matches) return;
  if (sessionStorage.getItem("filtering") !== location.href) filters.removeAttribute("open");
  filters.addEventListener("click", ({ target }) => {
    const link = target instanceof Element && target.closest("a");
    if (link) sessionStorage.setItem("filtering", link.href);
  });
}

box.role = "combobox";
box.ariaAutoComplete = "list";
box.ariaExpanded = "false";
box.setAttribute("aria-controls", list.id);
box.addEventListener("input", complete);
box.addEventListener("keydown", onBoxKey);
box.addEventListener("paste", onBoxPaste);
box.addEventListener("blur", dismiss);
document.addEventListener("keydown", onKey);
follow();
foldFilters();
