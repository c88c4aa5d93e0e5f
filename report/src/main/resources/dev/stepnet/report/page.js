
// Draws each figure at the width that it has, and again when that changes, so that text keeps its size on a phone.
for (const figure of document.querySelectorAll("figure")) {
  const picture = figure.querySelector(".picture");
  const drawing = JSON.parse(figure.querySelector("script").textContent);
  let drawnWidth = 0;
  const draw = () => {
    if (picture.clientWidth > 0 && picture.clientWidth !== drawnWidth) {
      drawnWidth = picture.clientWidth;
      picture.replaceChildren();
      (drawing.columns ? drawNetwork : drawChart)(d3.select(picture), drawing, drawnWidth);
    }
  };
  draw();
  new ResizeObserver(() => requestAnimationFrame(draw)).observe(picture);
}
