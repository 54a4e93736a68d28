// The box's screen, pixel for pixel.

const LIT = [190, 230, 255, 255];

/** `bits` is base 64, with a bit for each pixel. */
export function paint(canvas, bits) {
  const bytes = atob(bits);
  const image = new ImageData(canvas.width, canvas.height);
  for (let pixel = 0; pixel < canvas.width * canvas.height; pixel++) {
    if (bytes.charCodeAt(pixel >> 3) & (128 >> (pixel & 7))) image.data.set(LIT, 4 * pixel);
  }
  canvas.getContext("2d").putImageData(image, 0, 0);
  return canvas;
}
