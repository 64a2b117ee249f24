// The page is drawn from its state. Whatever changes that state calls `refresh`.

let draw = () => {};

export const refresh = () => draw();

/** @param {() => void} drawPage */
export function onRefresh(drawPage) {
  draw = drawPage;
  draw();
}
