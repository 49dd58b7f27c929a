// The second half of a double click lands on whatever the first has brought up, such as the next player's button.

let acted = false;

/** Says that the present click has changed the game, so that its double is dropped. */
export function noteAction() {
  acted = true;
}

addEventListener("click", (event) => {
  if (acted && event.detail > 1) {
    event.stopPropagation();
    event.preventDefault();
  }
  acted = false;
}, { capture: true });

// A key that is held down does the same.
addEventListener("keydown", (event) => {
  const pressing = event.key === "Enter" || event.key === " ";
  if (event.repeat && pressing && event.target instanceof Element && event.target.closest("#choices, #board")) {
    event.stopPropagation();
    event.preventDefault();
  }
}, { capture: true });
