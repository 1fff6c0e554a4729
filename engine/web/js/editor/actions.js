// The editor's buttons that create, copy, rename, download and delete bots.

/** @import { OwnBots } from "./own-bots.js" */
/** @import { EditorView } from "./view.js" */
import * as api from "../api.js";
import { byId, onPress, update } from "../dom.js";
import { save } from "../files.js";
import { fetchScript, fetchSource, fileAddress } from "./fetch.js";
import { NameDialog, defaultName } from "./name-dialog.js";
import { extensionOf, withSuffix } from "./names.js";

/**
 * @param {EditorView} view
 * @param {OwnBots} ownBots
 * @param {string} game the site's default board
 */
export function setUpActions(view, ownBots, game) {
  const dialog = new NameDialog(ownBots.isTaken);

  onPress("new-starter", () =>
    dialog.ask({
      title: "New bot",
      action: "Create",
      parts: ["language", "strong"],
      name: defaultName(game),
      async work({ name, isStrong }, signal) {
        const { text } = await api.starter(name, isStrong);
        signal.throwIfAborted();
        view.create(name, { text, loaded: null, isEdited: false });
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
        view.create(name, { text, loaded: null, isEdited: true });
      },
    }),
  );
  onPress("new-fetched", () =>
    dialog.ask({
      title: "Fetch a bot",
      action: "Fetch",
      parts: ["address"],
      async work({ name, address }, signal) {
        view.addFile(new File([await fetchSource(fileAddress(address), signal)], name));
      },
    }),
  );
  onPress("new-chosen", () => byId("bot-files").click());

  onPress("copy-script", () => {
    const script = view.chosen;
    dialog.ask({
      title: `Copy ${script}`,
      action: "Copy",
      parts: [],
      name: withSuffix(script, "copy"),
      async work({ name }, signal) {
        checkSameLanguage(script, name);
        view.addFile(new File([await fetchScript(script, signal)], name));
      },
    });
  });
  onPress("rename-bot", () => {
    const own = view.chosen;
    dialog.ask({
      title: `Rename ${own}`,
      action: "Rename",
      parts: [],
      own,
      async work({ name }) {
        if (name === own) return;
        // A bot that has never loaded may change its extension, since a wrong extension may be
        // the reason that it does not load.
        if (ownBots.stored.get(own)?.loaded) checkSameLanguage(own, name);
        ownBots.rename(own, name);
        view.choose(name);
      },
    });
  });
  onPress("download-bot", async () => {
    const name = view.chosen;
    save(new Blob([ownBots.stored.get(name)?.text ?? (await fetchScript(name))]), name);
  });

  const deletion = byId("deletion", HTMLDialogElement);
  let nameToDelete = "";
  onPress("delete-bot", () => {
    nameToDelete = view.chosen;
    update(byId("deletion-title"), `Delete ${nameToDelete}?`);
    deletion.showModal();
  });
  onPress("keep-bot", () => deletion.close());
  onPress("confirm-deletion", () => {
    deletion.close();
    ownBots.stored.remove(nameToDelete);
    if (!view.chosen) byId("new-starter").focus();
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
