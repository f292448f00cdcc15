// The page: its header, and whichever view the address names.

import { connection, readOnly, token } from "./api/connection";
import { watchTraffic } from "./api/traffic";
import { exploreView } from "./explore/view";
import { mazesView } from "./mazes/view";
import { pathsView } from "./paths/view";
import { pursuitView } from "./pursuit/view";
import { effect, keyed } from "./reactive";
import { addressOf, viewName } from "./route";
import { iconButton } from "./ui/controls";
import { h, isPlainKey } from "./ui/dom";
import { keysDialog } from "./ui/keys-dialog";
import { notices } from "./ui/notices";
import { isDark, switchTheme } from "./ui/theme";
import { tokenDialog } from "./ui/token-dialog";
import { trafficPanel } from "./ui/traffic-panel";

const VIEWS = [
  { name: "paths", title: "Paths", build: pathsView },
  { name: "mazes", title: "Mazes", build: mazesView },
  { name: "explore", title: "Exploration", build: exploreView },
  { name: "pursuit", title: "Pursuit", build: pursuitView },
];
const current = () => VIEWS.find(({ name }) => name === viewName()) ?? VIEWS[0];

const askToken = tokenDialog();
const showKeys = keysDialog();

const tabs = VIEWS.map(({ name, title }) =>
  h("a", { href: addressOf(name), "aria-current": () => current().name === name && "page" }, title),
);

const header = h(
  "header",
  {},
  h("h1", {}, h("img", { src: "icon.svg", alt: "" }), "Keiro"),
  h("nav", { "aria-label": "Views" }, tabs),
  trafficPanel(watchTraffic()),
  h("span", { class: "badge", hidden: () => !readOnly() }, "Read-only token"),
  iconButton("key", "Use another token", () => askToken.showModal(), { hidden: () => !token() }),
  iconButton(
    () => (isDark() ? "sun" : "moon"),
    () => (isDark() ? "Switch to light" : "Switch to dark"),
    switchTheme,
  ),
  iconButton("help", "Keys", () => showKeys.showModal()),
);

const body = keyed(
  () => current().name,
  () => current().build(),
);

document.body.append(
  h("div", { class: "page", "data-connection": connection }, header, body, notices()),
  askToken,
  showKeys,
);
document.addEventListener("keydown", (event) => {
  if (event.key === "?" && isPlainKey(event)) showKeys.showModal();
});
effect(() => {
  document.title = `${current().title} · Keiro`;
});
