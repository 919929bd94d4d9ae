// The markup comes from a template that escapes all text. A click on a source picks its event.
export default function ({ data: [markup, picked], parentElement, setStateValue }) {
  const frame = parentElement.querySelector(".frame");
  if (frame.markup !== markup) Object.assign(frame, { markup, innerHTML: markup });
  for (const link of frame.querySelectorAll("a")) {
    const event = Number(link.dataset.event);
    link.ariaCurrent = event === picked;
    link.onclick = (click) => {
      click.preventDefault();
      setStateValue("picked", event === picked ? null : event);
    };
  }
}
