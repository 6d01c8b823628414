// @ts-check
// The paste page: dropped files, and a result that Back returns to. The server keeps nothing,
// so the result lives in this tab's history entry. The page also works without this file.

/** @typedef {{result: string, values: Record<string, string>}} Snapshot */

const form = /** @type {HTMLFormElement} */ (document.querySelector("form.paste"));
const result = /** @type {HTMLElement} */ (document.getElementById("result"));
const sides = ["baseline", "text"];
let pending = new AbortController();

/** @param {string} name @returns {HTMLInputElement} */
const field = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));

/** @param {string} side @returns {File[]} */
const filesOf = (side) => [...(field(`${side}_file`).files ?? [])];

/** @param {string} side @param {File[]} files @returns {void} */
function setFiles(side, files) {
  const transfer = new DataTransfer();
  for (const file of files) transfer.items.add(file);
  field(`${side}_file`).files = transfer.files;
}

/** Files are left out: Chromium cannot bring back a state that holds one. @returns {void} */
function remember() {
  /** @type {Snapshot} */
  const snapshot = {
    result: result.innerHTML,
    values: Object.fromEntries([...sides, "jdk", "package"].map((name) => [name, field(name).value])),
  };
  try {
    history.replaceState(snapshot, "", "/paste");
  } catch {
    // More than the browser will hold: Back then shows the empty form.
  }
}

/** @param {Snapshot} snapshot @returns {void} */
function restore(snapshot) {
  for (const [name, value] of Object.entries(snapshot.values)) field(name).value = value;
  show(snapshot.result);
}

/** @param {string} html the server's own @returns {void} */
function show(html) {
  result.innerHTML = html;
  for (const side of sides) field(side).setAttribute("rows", "4");
}

/** @returns {void} */
function swap() {
  const [texts, files] = [sides.map((side) => field(side).value).reverse(), sides.map(filesOf).reverse()];
  sides.forEach((side, i) => {
    field(side).value = texts[i];
    setFiles(side, files[i]);
  });
}

/** Sends the form in place, so that its files stay chosen. @param {SubmitEvent} event @returns {Promise<void>} */
async function onSubmit(event) {
  event.preventDefault();
  if (event.submitter?.getAttribute("name") === "swap") swap();
  pending.abort();
  const { signal } = (pending = new AbortController());
  result.ariaBusy = "true";
  try {
    const response = await fetch(form.action, { method: "post", body: new FormData(form), signal });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    show((page.getElementById("result") ?? page.querySelector("main") ?? page.body).innerHTML);
    remember();
  } catch {
    if (signal.aborted) return;
    show(`<p class="notice bad" role="alert">The server gave no answer. Each side may have 4 MB; the command line takes more.</p>`);
  }
  result.ariaBusy = "false";
  result.focus({ preventScroll: true });
}

/** Two files dropped together are the two sides, the older one the baseline. @param {DragEvent} event @returns {void} */
function onDrop(event) {
  const files = [...(event.dataTransfer?.files ?? [])].sort((a, b) => a.lastModified - b.lastModified);
  if (files.length === 0) return;
  event.preventDefault();
  const aimed = /** @type {Element} */ (event.target).closest("fieldset")?.querySelector("textarea")?.name ?? "text";
  (files.length > 1 ? sides : [aimed]).forEach((side, i) => {
    field(side).value = "";
    setFiles(side, [files[i]]);
  });
  if (sides.every((side) => filesOf(side).length > 0)) form.requestSubmit();
}

for (const side of sides) {
  field(side).addEventListener("input", () => setFiles(side, []));
  field(`${side}_file`).addEventListener("change", () => (field(side).value = ""));
}
form.addEventListener("submit", onSubmit);
document.addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
document.addEventListener("drop", onDrop);
if (result.childElementCount > 0) remember();
else if (history.state) restore(history.state);
