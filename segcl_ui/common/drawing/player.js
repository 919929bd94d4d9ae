// Buttons and a slider for frames 0 to `last`. `state` is kept across redraws, so a redraw does not stop playback.
function makePlayer(state, { last, delay, show }) {
  const texts = PLAYER_TEXTS;
  const button = (name, title, onclick) => make("button", { title, onclick }, name);
  const play = button("", texts.playTip, () =>
    go(state.frame === last && !state.isPlaying ? 0 : state.frame, !state.isPlaying),
  );
  play.className = "primary";
  const back = button(texts.undo, texts.undoTip, () => go(state.frame - 1));
  const step = button(texts.step, texts.stepTip, () => go(state.frame + 1));
  const reset = button(texts.reset, texts.resetTip, () => go(0));
  const title = texts.sliderTip;
  const slider = make("input", { type: "range", min: 0, max: last, title, ariaLabel: title, oninput: () => go(+slider.value) });
  const element = span("player", play, step, back, reset, slider);

  function go(frame, isPlaying = false) {
    clearTimeout(state.timer);
    state.frame = Math.max(0, Math.min(frame, last));
    state.isPlaying = isPlaying && state.frame < last;
    if (state.isPlaying) state.timer = setTimeout(() => element.isConnected && go(state.frame + 1, true), delay);
    play.textContent = state.isPlaying ? texts.pause : texts.play;
    back.disabled = reset.disabled = state.frame === 0;
    step.disabled = state.frame === last;
    slider.value = state.frame;
    show(state.frame);
  }
  return { element, go, resume: () => go(state.frame ?? 0, state.isPlaying) };
}

// Calls `report` after a pause, but not while the page runs. A report carries the widgets' values as the browser knows
// them, so it would undo a click that is still being handled. Clearing `state.reporter` cancels it.
function reportAtRest(state, report) {
  const isRunning = () => document.querySelector("[data-test-script-state=running], [data-test-script-state=rerunRequested]");
  state.reporter = setTimeout(() => (isRunning() ? reportAtRest(state, report) : report()), 250);
}
