// The editor's buttons that create, copy, rename, download and delete bots.

/** @import { Roster } from "../roster.js" */
/** @import { OwnBots } from "./own-bots.js" */
/** @import { EditorView } from "./view.js" */
import * as api from "../api.js";
import { byId, onPress, update } from "../dom.js";
import { save } from "../files.js";
import { addFile } from "./add-file.js";
import { fetchScript } from "./fetch.js";
import { NameDialog, defaultName } from "./name-dialog.js";
import { extensionOf, withSuffix } from "./names.js";
import * as versions from "./versions.js";

/**
 * @param {EditorView} view
 * @param {OwnBots} ownBots
 * @param {Roster} roster
 * @param {string} game the site's default board
 */
export function setUpActions(view, ownBots, roster, game) {
  const dialog = new NameDialog(ownBots.isTaken, () => view.focusCode());
  /** @type {(name: string, text: string) => void} */
  function create(name, text) {
    ownBots.stored.put(name, { text });
    view.choose(name);
  }
  /** @type {(source: Blob, name: string) => Promise<void>} */
  async function add(source, name) {
    const upload = await addFile(new File([source], name), ownBots, roster);
    if (upload) view.showAdded(name, upload);
  }

  onPress("new-starter", () =>
    dialog.ask({
      title: "New bot",
      action: "Create",
      parts: ["language", "strong"],
      name: defaultName(game),
      async work({ name, isStrong }, signal) {
        const { text } = await api.starter(name, isStrong);
        signal.throwIfAborted();
        create(name, text);
      },
    }),
  );
  onPress("new-pasted", () =>
    dialog.ask({
      title: "Paste a bot",
      action: "Add",
      parts: ["language", "text"],
      name: defaultName(game),
      async work({ name, text }) {
        if (!text.trim()) throw new Error("paste the bot’s code first");
        create(name, text);
      },
    }),
  );
  onPress("new-chosen", () => byId("bot-files").click());

  onPress("copy-script", () => {
    const script = view.file.name;
    dialog.ask({
      title: `Copy ${script}`,
      action: "Copy",
      parts: [],
      name: withSuffix(script, "copy"),
      async work({ name }, signal) {
        checkSameLanguage(script, name);
        await add(await fetchScript(script, signal), name);
      },
    });
  });
  onPress("rename-bot", () => {
    const own = view.file.name;
    dialog.ask({
      title: `Rename ${own}`,
      action: "Rename",
      parts: [],
      own,
      async work({ name }) {
        if (name === own) return;
        // A bot that has never played may change its extension, since a wrong extension may be
        // the reason that it does not load.
        const hasPlayed = (await versions.list(own)).some(({ test }) => test?.games);
        if (hasPlayed) checkSameLanguage(own, name);
        await versions.rename(own, name);
        ownBots.stored.rename(own, name);
      },
    });
  });
  onPress("download-bot", async () => {
    const { name, isOwn, text } = view.file;
    save(isOwn ? new Blob([text]) : await fetchScript(name), name);
  });

  const deletion = byId("deletion", HTMLDialogElement);
  let nameToDelete = "";
  onPress("delete-bot", () => {
    nameToDelete = view.file.name;
    update(byId("deletion-title"), `Delete ${nameToDelete}?`);
    deletion.showModal();
  });
  onPress("keep-bot", () => deletion.close());
  onPress("confirm-deletion", () => {
    deletion.close();
    ownBots.stored.remove(nameToDelete);
    versions.removeAll(nameToDelete);
    if (!view.file.name) byId("new-starter").focus();
  });
}

/**
 * @param {string} name
 * @param {string} next
 */
function checkSameLanguage(name, next) {
  const extension = extensionOf(name).toLowerCase();
  if (extensionOf(next) !== extension) throw new Error(`the name must end in ${extension}`);
}
