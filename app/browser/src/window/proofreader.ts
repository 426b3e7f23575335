/** Correcting a word beside its magnified scan, walking the doubtful ones, and undoing. */

import { padded, pointOf } from "../document/geometry";
import { corrected, type Page } from "../document/page";
import { byId, element } from "./dom";
import type { PageView, WordView } from "./page_view";
import type { WordSelection } from "./selection";

export class Proofreader {
  history: { view: PageView; page: Page }[] = [];
  private readonly dialog = byId<HTMLDialogElement>("editor");
  private readonly field = byId<HTMLInputElement>("word");
  private current?: WordView;
  private isWalking = false;

  constructor(
    private readonly selection: WordSelection,
    private readonly onChange: () => void,
  ) {
    byId("correction").addEventListener("submit", (event) => {
      event.preventDefault();
      this.accept(this.field.value);
    });
    byId("cancel").addEventListener("click", () => this.dialog.close());
    this.dialog.addEventListener("close", () => {
      if (this.dialog.open) return; // for the next word
      byId("text").focus({ preventScroll: true });
      if (this.current) selection.select(this.current);
    });
  }

  editSelected(): void {
    this.isWalking = false;
    this.edit(this.selection.words[0] ?? this.selection.all[0]);
  }

  /** The first doubt from the word of this index on, or else from the top. */
  editNextDoubt(from = this.selection.all.indexOf(this.selection.words[0]) + 1): void {
    const all = this.selection.all;
    this.isWalking = true;
    this.edit([...all.slice(from), ...all].find(({ word }) => word.doubtful));
  }

  undo(): void {
    const step = this.history.pop();
    if (!step) return;
    step.view.show(step.page);
    this.onChange();
  }

  private edit(next: WordView | undefined): void {
    if (!next) return;
    this.dialog.close();
    this.current = next;
    this.selection.reveal(next);
    const choices = next.word.alternatives.map((text) =>
      element("button", { type: "button", onclick: () => this.accept(text) }, text),
    );
    byId("alternatives").replaceChildren(...choices);
    this.field.value = next.word.text;
    this.dialog.showModal();
    this.field.select();
    void this.magnify(next);
  }

  private accept(text: string): void {
    const { view, word } = this.current as WordView;
    const index = this.selection.all.indexOf(this.current as WordView);
    if (word.doubtful || text !== word.text) {
      this.history.push({ view, page: view.page });
      view.show(corrected(view.page, word, text));
      this.onChange();
    }
    this.current = this.selection.all[index];
    this.dialog.close();
    if (this.isWalking) this.editNextDoubt(index);
  }

  private async magnify({ word, view }: WordView): Promise<void> {
    const canvas = byId<HTMLCanvasElement>("magnifier");
    const context = canvas.getContext("2d") as CanvasRenderingContext2D;
    context.reset();
    const picture = element("img", { src: view.picture.src });
    await picture.decode();
    if (this.current?.word !== word) return;
    const around = padded(word.box, 1, 0.4);
    const scale = Math.min(canvas.width / around.width, canvas.height / around.height);
    const [width, height] = [canvas.width / scale, canvas.height / scale];
    const [x, y] = pointOf({ ...word.box, width, height }, 0, 0);
    context.setTransform(new DOMMatrix().scale(scale).rotate((-word.box.angle * 180) / Math.PI));
    context.drawImage(picture, -x, -y);
    context.setTransform(scale, 0, 0, scale, 0, 0);
    context.fillStyle = "#8885";
    for (const left of [0, (width + word.box.width) / 2])
      context.fillRect(left, 0, (width - word.box.width) / 2, height);
  }
}
