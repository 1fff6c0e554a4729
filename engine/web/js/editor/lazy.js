// Stands in for the Editor view, and downloads the view's code only when it is first needed.

/** @import { EditorView } from "./view.js" */

/** @type {(cause: unknown) => never} */
export function downloadFailed(cause) {
  throw new Error("a part of the page could not be downloaded. Reload to try again", { cause });
}

export class LazyEditor {
  /** @type {EditorView | undefined} */
  #view;
  #isVisible = false;
  #parameters;

  /** @param {ConstructorParameters<typeof EditorView>} parameters */
  constructor(...parameters) {
    this.#parameters = parameters;
  }

  /** The name under which the bot on show plays, or `undefined` unless the editor is open. */
  get shownBot() {
    const [ownBots] = this.#parameters;
    const file = this.#isVisible ? this.#view?.file : undefined;
    return file?.isOwn ? ownBots.playingName(file.name) : file?.name;
  }

  /** @param {boolean} isVisible */
  async setVisible(isVisible) {
    const [ownBots] = this.#parameters;
    this.#isVisible = isVisible;
    ownBots.setPaused(isVisible);
    if (isVisible && !this.#view) {
      const { EditorView } = await import("./view.js").catch(downloadFailed);
      this.#view ??= new EditorView(...this.#parameters);
    }
    this.#view?.setVisible(this.#isVisible);
  }

  /**
   * Stores a file as one of the user's bots. The editor will show that bot next.
   * @param {File} file
   */
  async addFile(file) {
    const [ownBots, roster] = this.#parameters;
    const { addFile } = await import("./add-file.js").catch(downloadFailed);
    const upload = await addFile(file, ownBots, roster);
    if (upload) this.#view?.showAdded(file.name, upload);
    return upload;
  }
}
