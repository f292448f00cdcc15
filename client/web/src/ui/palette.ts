// The colours of maps and of what is drawn on them. Those of the page are in styles/page.css.
//
// Colours that meet differ in lightness, or along the blue to orange axis, so that they stay apart
// with any one kind of cone missing. tests/web/palette.test.ts checks that. The hues begin from
// Okabe and Ito's set.

export const LIGHT = {
  ground: "#fbfaf6",
  rough: "#ecebd3", // Open terrain of weight 1 that is not plain ground.
  heavy: "#c49a5c",
  fast: "#dcdfe8",
  cramped: "#d6d4d0", // Open, but the unit cannot stand there.
  wall: "#323b4a",
  trees: "#5f8a6e",
  water: "#7db0d8",
  obstacle: "#8a4a78",
  ink: "#171c26",
  casing: "#ffffff",
  start: "#0b6bb8",
  goal: "#d8500a",
  path: "#e2590e",
  link: "#6a3fc4",
  set: "#ffc95e",
  lost: "#cfc6ec",
  hedge: "#323b4a", // The walls of a maze, which are darker than its corridors in both themes.
  corridor: "#fbfaf6",
  solution: "#ffffff",
  stairs: "#5d677a",
  arena: "#323b4a",
  pill: "#8b8578",
  // Each from deep to pale.
  left: ["#2f73d6", "#55a5e6", "#a4d4f5"],
  right: ["#e57a17", "#f2a835", "#fbd77f"],
  ramp: ["#fbe56e", "#8fd68a", "#35b3b5", "#3f77cf", "#6b3fb0"],
  // Terrain, beneath an overlay that needs every hue.
  greys: { rough: "#f5f4f0", heavy: "#cfcdc8", water: "#d8dce3", trees: "#bfc4cd" },
  categories: ["#fbf0a8", "#6fbff0", "#d4620f", "#14906f", "#d385b6", "#1d5fb4"],
};

export type Palette = typeof LIGHT;

export const DARK: Palette = {
  ground: "#1f2633",
  rough: "#333829",
  heavy: "#7a5626",
  fast: "#323c50",
  cramped: "#3b3e46",
  wall: "#8792a6",
  trees: "#3d5f43",
  water: "#2a62b0",
  obstacle: "#f2bfe0",
  ink: "#f2f4f8",
  casing: "#10141c",
  start: "#5cb8f5",
  goal: "#ff9147",
  path: "#ff9147",
  link: "#bda4ff",
  set: "#93691a",
  lost: "#4f4480",
  hedge: "#1b212c",
  corridor: "#8792a6",
  solution: "#f2f4f8",
  stairs: "#232a38",
  arena: "#4d5973",
  pill: "#a9a391",
  left: ["#2a6acb", "#4c9ce0", "#96caf0"],
  right: ["#d97212", "#e9a02e", "#f3cd72"],
  ramp: ["#f7e678", "#8fd994", "#3dbcc0", "#5088e0", "#8a5fd6"],
  greys: { rough: "#232a36", heavy: "#474b54", water: "#2e3746", trees: "#3b4557" },
  categories: ["#27618f", "#f0e06a", "#d4620f", "#8fd4ff", "#d678b0", "#f2f4f8"],
};
