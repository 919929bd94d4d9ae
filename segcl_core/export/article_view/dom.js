// Strings become text nodes, never markup.
function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

function makeSvg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

// Fills the {placeholders} of a text that comes from Python.
const fillText = (template, values) => template.replace(/\{(\w+)\}/g, (_, name) => values[name]);

// Lets the keyboard do what a click does.
function clickable(element, action) {
  element.tabIndex = 0;
  element.onclick = action;
  element.onkeydown = (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    action();
  };
  return element;
}

const ARROW_STEPS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

// Makes many elements one stop for the Tab key. The arrow keys move between them.
function linkByArrowKeys(elements) {
  elements.forEach((element, i) => {
    element.tabIndex = i ? -1 : 0;
    element.addEventListener("keydown", (event) => {
      const next = elements[i + ARROW_STEPS[event.key]];
      if (!next) return;
      event.preventDefault();
      [element.tabIndex, next.tabIndex] = [-1, 0];
      next.focus();
    });
  });
}
