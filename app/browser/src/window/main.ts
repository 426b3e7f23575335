/** The window: taking files, showing what was read, and giving it back. */

import { packed, unpacked } from "../assets";
import { toJson } from "../document/json";
import { pageText } from "../document/page";
import type { Problem } from "../document/problem";
import { ready } from "./backends";
import { byId, download, element } from "./dom";
import { PageView } from "./page_view";
import { Proofreader } from "./proofreader";
import { readFile } from "./read_file";
import { WordSelection } from "./selection";
import { sentenceOf, tr, translatePage } from "./texts";

const ZOOM_STEP = 1.25;
const [LEAST_ZOOM, MOST_ZOOM] = [0.3, 6];

const views: PageView[] = [];
const selection = new WordSelection(views);
const proofreader = new Proofreader(selection, () => {
  hasUnsavedWork = true;
  updateControls();
});
const [text, chooser] = [byId("text"), byId<HTMLInputElement>("chooser")];
let reading = new AbortController();
let queue = Promise.resolve();
let hasUnsavedWork = false;
let zoom = 1;

const say = (message: string) => byId("status").replaceChildren(message);
const notify = (...parts: (Node | string)[]) =>
  byId("notices").appendChild(element("p", {}, ...parts));
const textOf = (some: PageView[]) =>
  some
    .map(({ page }) => pageText(page))
    .filter(Boolean)
    .join("\n\n");

/** They take the place of those that are open. */
function open(files: File[]): void {
  if (!files.length) return;
  if (
    hasUnsavedWork &&
    !confirm(tr("Your corrections have not been saved or copied. Open other files anyway?"))
  )
    return;
  reading.abort();
  reading = new AbortController();
  byId<HTMLDialogElement>("editor").close();
  for (const view of views.splice(0)) view.remove();
  byId("notices").replaceChildren();
  [proofreader.history, hasUnsavedWork] = [[], false];
  for (const file of files) enqueue(file);
}

function enqueue(file: File, password = ""): void {
  if (reading.signal.aborted) reading = new AbortController();
  const { signal } = reading;
  const listener: Parameters<typeof readFile>[2] = {
    onProgress(number, count, done) {
      const message = tr("Reading {name}, page {number} of {count}…", {
        name: file.name,
        number,
        count,
      });
      if (byId("status").textContent !== message) say(message);
      byId<HTMLProgressElement>("progress").value = (number - 1 + done) / count;
    },
    onPage(page, origin, picture) {
      const view = new PageView(page, origin, file, picture);
      views.push(view);
      byId("scans").append(view.scan);
      text.append(view.text);
      updateControls();
    },
    onProblem: (problem, number) => showProblem(problem, file, number),
  };
  const job = queue
    .then(async () => {
      await ready();
      if (!signal.aborted) await readFile(file, password, listener, signal);
    })
    .catch(showUnfitBrowser)
    .then(() => {
      if (queue !== job) return;
      say(tr("Pages read: {count}", { count: views.length }));
      text.setAttribute("aria-busy", "false");
      updateControls();
    });
  queue = job;
  text.setAttribute("aria-busy", "true");
  updateControls();
}

function showProblem(problem: Problem, file: File, number?: number): void {
  const name = number ? tr("{name}, page {number}", { name: file.name, number }) : file.name;
  const notice = notify(sentenceOf(problem, name));
  if (!problem.code.startsWith("PASSWORD")) return;
  const field = element("input", { type: "password", ariaLabel: tr("Password"), required: true });
  const form = element("form", {}, field, element("button", {}, tr("Open")));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    notice.remove();
    enqueue(file, field.value);
  });
  notice.append(form);
  field.focus();
}

function showUnfitBrowser(error: unknown): void {
  byId("notices").replaceChildren();
  notify(
    tr(
      "This browser cannot run Pagelift ({reason}); open this file in a current Chrome, Edge or Firefox.",
      { reason: String(error) },
    ),
  );
}

function updateControls(): void {
  const all = selection.all;
  const count = all.filter(({ word }) => word.doubtful).length;
  const isBusy = text.getAttribute("aria-busy") === "true";
  const enabled = {
    ...{
      copy: all.length,
      "save-text": all.length,
      "save-json": views.length,
      correct: all.length,
    },
    ...{
      check: count,
      undo: proofreader.history.length,
      "zoom-in": views.length,
      "zoom-out": views.length,
    },
  };
  for (const [id, isOn] of Object.entries(enabled)) byId<HTMLButtonElement>(id).disabled = !isOn;
  byId("doubts").textContent = count
    ? tr("{count} to check (F8)", { count })
    : tr("Nothing to check");
  byId("welcome").hidden = isBusy || views.length > 0;
  byId("progress").hidden = byId("stop").hidden = !isBusy;
}

/** One file for each that was opened. */
function save(
  suffix: string,
  type: string,
  content: (name: string, own: PageView[]) => string,
): void {
  for (const file of new Set(views.map((view) => view.file))) {
    const own = views.filter((view) => view.file === file);
    download(file.name.replace(/(?<=.)\.[^.]*$|$/, suffix), content(file.name, own), type);
  }
  hasUnsavedWork = false;
}

const selectAll = () => getSelection()?.selectAllChildren(text);

function zoomBy(factor: number): void {
  zoom = Math.min(MOST_ZOOM, Math.max(LEAST_ZOOM, zoom * factor));
  byId("scans").style.setProperty("--zoom", String(zoom));
}

const commands: Record<string, () => unknown> = {
  open: () => chooser.click(),
  choose: () => chooser.click(),
  sample: async () => open([new File([await unpacked(packed("sample.pdf"))], "sample.pdf")]),
  async copy() {
    // Where the clipboard is denied, the user can still press Ctrl+C.
    await navigator.clipboard.writeText(textOf(views)).then(() => {
      hasUnsavedWork = false;
      say(tr("Copied."));
    }, selectAll);
  },
  "save-text": () => save(".txt", "text/plain", (_, own) => `${textOf(own)}\n`),
  "save-json": () => save(".json", "application/json", toJson),
  check: () => proofreader.editNextDoubt(),
  correct: () => proofreader.editSelected(),
  undo: () => proofreader.undo(),
  "zoom-in": () => zoomBy(ZOOM_STEP),
  "zoom-out": () => zoomBy(1 / ZOOM_STEP),
  stop() {
    reading.abort();
    notify(
      tr("Reading was stopped, so pages may be missing; open the files again to read them all."),
    );
  },
  async about() {
    byId("legal").textContent = new TextDecoder().decode(await unpacked(packed("licences.txt")));
    byId<HTMLDialogElement>("licences").showModal();
  },
};

function onKey(event: KeyboardEvent): void {
  const isTyping =
    event.target instanceof HTMLInputElement || document.querySelector("dialog[open]");
  const key = (event.ctrlKey || event.metaKey ? "Ctrl+" : "") + event.key.toUpperCase();
  const anywhere: typeof commands = {
    F8: commands.check,
    "Ctrl+O": commands.open,
    "Ctrl+S": commands["save-text"],
  };
  const outsideFields: typeof commands = {
    F2: commands.correct,
    "Ctrl+Z": commands.undo,
    "Ctrl+A": selectAll,
  };
  const isEnter = key === "ENTER" && event.target === text;
  const command = isEnter
    ? commands.correct
    : (anywhere[key] ?? (isTyping ? undefined : outsideFields[key]));
  if (!command) return;
  event.preventDefault();
  command();
}

function takeChosen(): void {
  open([...(chooser.files ?? [])]);
  chooser.value = ""; // so that the same file can be chosen again
}

for (const [id, command] of Object.entries(commands)) byId(id).addEventListener("click", command);
for (const pane of [text, byId("scans")]) pane.addEventListener("dblclick", commands.correct);
chooser.addEventListener("change", takeChosen);
addEventListener("keydown", onKey);
addEventListener("paste", (event) => open([...(event.clipboardData?.files ?? [])]));
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  open([...(event.dataTransfer?.files ?? [])]);
});
addEventListener("copy", (event) => {
  // Plain text, or the marks of doubt would be pasted too.
  if (
    !text.contains(getSelection()?.anchorNode ?? null) ||
    event.target instanceof HTMLInputElement
  )
    return;
  event.clipboardData?.setData("text/plain", getSelection()?.getRangeAt(0).toString().trim() ?? "");
  event.preventDefault();
});
addEventListener("beforeunload", (event) => hasUnsavedWork && event.preventDefault());

translatePage();
updateControls();
takeChosen(); // while the page was still loading
ready().then(() => {
  document.body.dataset.ready = "true";
  if (text.getAttribute("aria-busy") === "false") say(tr("Ready"));
}, showUnfitBrowser);
