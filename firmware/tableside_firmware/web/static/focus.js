// Notices when a camera's picture has gone much softer than it was.

const SIDE = 96;
const middle = new OffscreenCanvas(SIDE, SIDE).getContext("2d", { willReadFrequently: true });
let usual = 0;

/** Whether this picture is blurred. */
export function watchFocus(picture) {
  middle.drawImage(picture, picture.width / 4, picture.height / 4, picture.width / 2, picture.height / 2, 0, 0, SIDE, SIDE);
  const { data } = middle.getImageData(0, 0, SIDE, SIDE);
  let sharpest = 0;
  for (let green = 5; green < data.length; green += 4) {
    if (green % (4 * SIDE) !== 1) sharpest = Math.max(sharpest, Math.abs(data[green] - data[green - 4]));
  }
  usual += (sharpest - usual) / 20;
  return sharpest < usual / 2.5;
}
