import { connection, token, useToken } from "../api/connection";
import { effect } from "../reactive";
import { button, field } from "./controls";
import { h } from "./dom";
import { note } from "./panel";

/** Opens by itself, and stays open, while the server wants another token. */
export function tokenDialog(): HTMLDialogElement {
  const locked = (): boolean => connection() === "locked";
  const input = h("input", {
    type: "password",
    autocomplete: "off",
    required: true,
    pattern: "\\s*[!-~]+\\s*",
    title: "A token is one word of ASCII letters, digits and punctuation.",
  });
  const submit = (event: Event): void => {
    event.preventDefault();
    useToken(input.value.trim());
    input.value = "";
    dialog.close();
  };
  const insist = (): void => {
    if (locked() && !dialog.open) dialog.showModal();
  };
  const dialog = h(
    "dialog",
    { "aria-label": "Token", on: { close: insist } },
    h(
      "form",
      { on: { submit } },
      h("h2", {}, "This server needs a token"),
      note(
        "Paste one from its token file, which in the Docker image is ",
        h("code", {}, "/data/token"),
        ". It is kept in this tab until you close it, and sent only to this server.",
      ),
      field("Token", input),
      () =>
        locked() &&
        token() !== "" &&
        h("p", { class: "problem", role: "alert" }, "The server does not accept that token."),
      h(
        "div",
        { class: "actions" },
        button("Cancel", () => dialog.close(), { hidden: locked }),
        h("button", { class: "primary" }, "Connect"),
      ),
    ),
  );
  effect(insist);
  return dialog;
}
