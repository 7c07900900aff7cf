// Starts every player on the page that is still inert markup. Nothing here has an id or is
// global, so any number of replays, or one shown twice, can share a notebook.
document.querySelectorAll('script[type="text/x-cardsim-player"]').forEach(async (markup) => {
  const replay = markup.closest(".replay");
  const player = document.createRange().createContextualFragment(markup.text).firstElementChild;
  markup.type = "text/plain";

  const packed = Uint8Array.from(atob(markup.dataset.boards), (byte) => byte.charCodeAt(0));
  const json = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
  const boards = await new Response(json).json();

  const slider = player.querySelector("input");
  const stage = player.querySelector(".stage");
  const scroller = replay.querySelector(".scroll");
  const rows = [...scroller.querySelector("tbody").rows];
  const last = boards.length - 1;
  const moves = {
    Home: () => 0,
    ArrowLeft: () => slider.valueAsNumber - 1,
    ArrowRight: () => slider.valueAsNumber + 1,
    End: () => last,
  };

  function show(wanted) {
    const index = Math.max(0, Math.min(last, wanted));
    slider.value = index;
    stage.innerHTML = boards[index];
    // The stage never shrinks, so that the table does not jump under the pointer.
    stage.style.minHeight = `${stage.offsetHeight}px`;
    player.style.setProperty("--progress", index / (last || 1));
    scroller.querySelector("[aria-current]")?.removeAttribute("aria-current");
    rows[index].setAttribute("aria-current", "step");
  }

  function go(wanted) {
    show(wanted);
    // scrollIntoView would move the notebook too.
    scroller.scrollTop = rows[slider.valueAsNumber].offsetTop - scroller.clientHeight / 2;
  }

  slider.addEventListener("input", () => go(slider.valueAsNumber));
  for (const button of player.querySelectorAll("button")) {
    button.addEventListener("click", () => go(moves[button.dataset.key]()));
  }
  player.addEventListener("keydown", (event) => {
    if (!(event.key in moves) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    go(moves[event.key]());
  });
  scroller.addEventListener("click", (event) => {
    const index = rows.indexOf(event.target.closest("tr"));
    if (index < 0) return;
    show(index);
    player.focus({ preventScroll: true });
  });

  markup.replaceWith(player);
  show(0);
  if ("cardsimPage" in document.body.dataset) player.focus({ preventScroll: true });
});
