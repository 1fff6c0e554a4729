// Reads and edits the Editor's code field, whether the field is CodeMirror or the text area.
// CodeMirror keeps only the lines near the screen in the DOM, so these helpers ask its state.

/** The field's editable element. */
export const codeBox = (page) => page.getByRole("textbox", { name: "Code", exact: true });

/** Waits until CodeMirror has loaded or failed to load, and returns "codemirror" or "plain". */
export async function fieldKind(page) {
  const field = page.locator(".code[data-field]");
  await field.waitFor();
  return field.getAttribute("data-field");
}

/** Calls `plain` with the text area, or `codemirror` with the `EditorView`, inside the page. */
async function withField(page, { plain, codemirror }, argument) {
  if ((await fieldKind(page)) === "plain") return codeBox(page).evaluate(plain, argument);
  const view = await codeBox(page).evaluateHandle(async (box) => {
    const { EditorView } = await import(new URL("js/editor/codemirror.js", document.baseURI).href);
    return EditorView.findFromDOM(box);
  });
  return view.evaluate(codemirror, argument);
}

/** Focuses the field and replaces its text, as if the user had pasted over everything. */
export async function setCode(page, text) {
  if ((await fieldKind(page)) === "plain") return codeBox(page).fill(text);
  const codemirror = (view, insert) => {
    if (view.state.readOnly) throw new Error("The code is read-only.");
    view.focus();
    view.dispatch({ selection: { anchor: 0, head: view.state.doc.length } });
    view.dispatch(view.state.replaceSelection(insert), { userEvent: "input.paste" });
  };
  return withField(page, { codemirror }, text);
}

export const codeOf = (page) =>
  withField(page, { plain: (area) => area.value, codemirror: ({ state }) => state.doc.toString() });

export const selectedCode = (page) =>
  withField(page, {
    plain: (area) => area.value.slice(area.selectionStart, area.selectionEnd),
    codemirror: ({ state }) => state.sliceDoc(state.selection.main.from, state.selection.main.to),
  });

/** The numbers of the lines that have an error's mark, in ascending order. */
export const markedLines = (page) =>
  withField(page, {
    plain: (area) =>
      [...area.parentNode.querySelectorAll(".marked-error")].map((it) => Number(it.textContent)),
    codemirror: ({ state, constructor }) => {
      const lines = new Set();
      for (const decorations of state.facet(constructor.decorations)) {
        // A function gives the decorations of the visible text, such as its highlighting.
        if (typeof decorations === "function") continue;
        decorations.between(0, state.doc.length, (from, _, { spec }) => {
          if (spec.class === "marked-error") lines.add(state.doc.lineAt(from).number);
        });
      }
      return [...lines].sort((a, b) => a - b);
    },
  });
