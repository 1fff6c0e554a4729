// The attributes of the editable element, which are the same in both code fields.

export const FIELD_ATTRIBUTES = {
  "aria-label": "Code",
  "aria-describedby": "source-keys",
  spellcheck: "false",
  autocapitalize: "off",
  autocorrect: "off",
};
