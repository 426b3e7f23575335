/** Saving and copying the text, with a warning whenever pages are missing from it. */

import { toJson } from "../document/json";
import { runningText, selectedText } from "../document/running_text";
import { byId, download, element, isField } from "./dom";
import { notice, say } from "./notices";
import type { OpenFile } from "./open_document";
import type { PageView } from "./page_view";
import { tr } from "./texts";
import type { Workspace } from "./workspace";

type Warning = "Only a part was saved." | "Only a part was copied.";

export const selectAll = () => getSelection()?.selectAllChildren(byId("text"));

const isWhole = ({ pageCount, views }: OpenFile) => pageCount > 0 && views.length === pageCount;

const leavesOf = (views: PageView[]) =>
  views.map(({ page, origin }, index) => ({
    page,
    follows: index > 0 && origin.number === views[index - 1].origin.number + 1,
  }));
const textOf = (views: PageView[]) => runningText(leavesOf(views));

/** Return as much of a paragraph as lies in the range. A table's row keeps the tabs at its start. */
function clipText(paragraph: HTMLElement | undefined, range: Range): string {
  if (!paragraph || !range.intersectsNode(paragraph)) return "";
  const part = range.cloneRange();
  if (!paragraph.contains(range.startContainer)) part.setStart(paragraph, 0);
  if (!paragraph.contains(range.endContainer)) part.setEnd(paragraph, paragraph.childNodes.length);
  return part
    .toString()
    .replace(/^[ \n]+/, "")
    .trimEnd();
}

function describeGap({ file: { name }, pageCount: total, views }: OpenFile): string {
  if (!views.length) return tr("{name} was not read, so its text is missing.", { name });
  const values = { name, count: total - views.length, total };
  return tr("{name}: {count} of {total} pages were not read, so their text is missing.", values);
}

export class Exporter {
  private readonly warnings = new Map<Warning, HTMLElement>();
  private question?: HTMLElement;

  constructor(private readonly workspace: Workspace) {
    addEventListener("copy", (event) => this.onCopy(event));
  }

  saveText(): void {
    this.save("txt", "text/plain", (_, views) => `${textOf(views)}\n`);
  }

  saveJson(): void {
    this.save("json", "application/json", toJson);
  }

  /** Copy the text. That does not count as saving, since the next copy overwrites the clipboard. */
  async copyAll(): Promise<void> {
    this.workspace.proofreader.finish();
    if (!(await this.copy(textOf(this.workspace.shown.views), true))) selectAll();
  }

  async copySelection(): Promise<void> {
    this.workspace.proofreader.finish();
    await this.copy(this.selectedText(), this.isAllSelected());
  }

  /** Copy the text, and return whether the browser allowed that. */
  private async copy(text: string, isAll: boolean): Promise<boolean> {
    const copying = navigator.clipboard.writeText(text);
    // Warn now, before another page arrives.
    const warning = isAll ? this.warnOfGaps("Only a part was copied.") : undefined;
    try {
      await copying;
      say(tr("Copied."));
      return true;
    } catch {
      warning?.remove();
      say(tr("The browser did not allow copying. The text is selected; press Ctrl+C."));
      return false;
    }
  }

  private onCopy(event: ClipboardEvent): void {
    if (!byId("text").contains(getSelection()?.anchorNode ?? null) || isField(event.target)) return;
    // Plain text, or the marks of doubt would be pasted too.
    event.clipboardData?.setData("text/plain", this.selectedText());
    event.preventDefault();
    if (this.isAllSelected()) this.warnOfGaps("Only a part was copied.");
  }

  private selectedText(): string {
    const range = getSelection()?.getRangeAt(0) ?? new Range();
    const { views } = this.workspace.shown;
    const paragraphs = new Map(views.flatMap((view) => [...view.paragraphs]));
    if (views.length > 1 && this.isAllSelected()) return textOf(views);
    return selectedText(leavesOf(views), (block) => clipText(paragraphs.get(block), range));
  }

  private isAllSelected(): boolean {
    const { all, words } = this.workspace.selection;
    return words.length === all.length;
  }

  /** Save a result for each file that has pages. An incomplete one says so in its name. */
  private save(
    extension: string,
    type: string,
    content: (name: string, views: PageView[]) => string,
  ): void {
    const { proofreader, shown } = this.workspace;
    if (!shown.views.length) return;
    proofreader.finish();
    for (const opened of shown.files.filter(({ views }) => views.length)) {
      const stem = opened.file.name.replace(/(?<=.)\.[^.]*$/, "");
      const name = isWhole(opened) ? stem : tr("{name} (incomplete)", { name: stem });
      download(`${name}.${extension}`, content(opened.file.name, opened.views), type);
    }
    this.askWhetherSaved();
    this.warnOfGaps("Only a part was saved.");
  }

  /** No browser tells of a cancelled download, so corrections are unsaved until the user says. */
  private askWhetherSaved(): void {
    const { shown, hasUnsavedWork } = this.workspace;
    this.question?.remove();
    if (!hasUnsavedWork) return;
    const offered = shown.views.map((view) => ({ view, page: view.page }));
    const question = notice(
      tr(
        "Did your browser save the file? If it was cancelled, save again to keep your corrections.",
      ),
    );
    const yes = element("button", { type: "button" }, tr("It was saved"));
    yes.addEventListener("click", () => {
      for (const { view, page } of offered) view.saved = page;
      question.remove();
    });
    question.append(" ", yes);
    this.question = shown.notices.appendChild(question);
    question.scrollIntoView({ block: "nearest" });
  }

  /** Show a notice of missing pages, which stays until the next save or copy replaces it. */
  private warnOfGaps(warning: Warning): HTMLElement | undefined {
    const { files, isReading, notices } = this.workspace.shown;
    this.warnings.get(warning)?.remove();
    const gaps = files.filter((opened) => !isWhole(opened)).map(describeGap);
    if (!gaps.length) return undefined;
    const remedy = isReading ? [tr("Try again when reading has finished.")] : [];
    const shown = notice([tr(warning), ...gaps, ...remedy].join(" "));
    this.warnings.set(warning, shown);
    notices.append(shown);
    shown.scrollIntoView({ block: "nearest" });
    return shown;
  }
}
