// Starts every player on the page that is still inert markup. The markup follows its table, so the
// browser has parsed all the rows by now. Nothing here has an id or is global, so any number of
// replays, or one shown twice, can share a notebook.
document.querySelectorAll('script[type="text/x-cardsim-player"]').forEach(async (markup) => {
  const replay = markup.closest(".replay");
  const player = document.createRange().createContextualFragment(markup.text).firstElementChild;
  markup.type = "text/plain";

  const packed = Uint8Array.from(atob(markup.dataset.boards), (byte) => byte.charCodeAt(0));
  const json = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
  const boards = await new Response(json).json();

  const slider = player.querySelector("[type=range]");
  const numberBox = player.querySelector("[type=number]");
  const stage = player.querySelector(".stage");
  const cursor = player.querySelector(".cursor");
  const scroller = replay.querySelector(".scroll");
  const rows = [...scroller.querySelector("tbody").rows];
  const highlight = scroller.appendChild(document.createElement("div"));
  const numbers = rows.map((row) => Number(row.cells[0].textContent));
  const last = rows.length - 1;
  const isPage = "cardsimPage" in document.body.dataset;
  let current = slider.valueAsNumber;
  let width, timer;
  const moves = {
    Home: () => 0,
    ArrowLeft: () => current - 1,
    ArrowRight: () => current + 1,
    End: () => last,
  };

  function show(wanted) {
    rows[current].removeAttribute("aria-current");
    current = Math.max(0, Math.min(last, wanted));
    rows[current].setAttribute("aria-current", "step");
    slider.value = current;
    numberBox.value = numbers[current];
    stage.innerHTML = boards[current];
    reserve(stage);
    if (cursor) cursor.style.left = `${(100 * current) / last}%`;
    moveHighlight();
  }

  // The stage is as tall as its tallest board, so that the table under it stays where it is.
  function reserve(...stages) {
    const heights = stages.map((each) => each.getBoundingClientRect().height);
    stage.style.minHeight = `min(40em, ${Math.max(...heights)}px)`;
  }

  // There may be thousands of boards, so this measures only the longest of each shape.
  function measure() {
    const shape = (board) => board.split("\n").map((line) => line.split("<").length).join();
    const sorted = [...boards].sort((a, b) => a.length - b.length);
    const samples = new Map(sorted.map((board) => [shape(board), board])).values();
    const probe = player.appendChild(document.createElement("div"));
    probe.style = "height: 0; overflow: hidden";
    probe.innerHTML = [...samples].map((board) => `<div class="stage">${board}</div>`).join("");
    reserve(...probe.children);
    probe.remove();
  }

  function moveHighlight() {
    const { offsetTop, offsetWidth, offsetHeight } = rows[current];
    highlight.style = `top: ${offsetTop}px; width: ${offsetWidth}px; height: ${offsetHeight}px`;
  }

  function centreRow() {
    // scrollIntoView would move the notebook too. A tall row starts under the header.
    const { offsetTop, offsetHeight } = rows[current];
    const above = Math.max(rows[0].offsetTop, (scroller.clientHeight - offsetHeight) / 2);
    scroller.scrollTop = offsetTop - above;
  }

  function go(wanted) {
    show(wanted);
    centreRow();
  }

  // A slice of a game may lack the number that is asked for.
  function nearest(number) {
    const distances = numbers.map((each) => Math.abs(each - number));
    return Number.isNaN(number) ? current : distances.indexOf(Math.min(...distances));
  }

  // After the last mark comes the first again.
  function nextMark(button) {
    const marked = JSON.parse(button.dataset.marked);
    return marked.find((index) => index > current) ?? marked[0];
  }

  slider.addEventListener("input", () => go(slider.valueAsNumber));
  numberBox.addEventListener("focus", () => numberBox.select());
  numberBox.addEventListener("change", () => go(nearest(numberBox.valueAsNumber)));
  numberBox.addEventListener("keydown", (event) => {
    event.stopPropagation();
    if (event.key === "Enter") player.focus({ preventScroll: true });
  });
  for (const button of player.querySelectorAll("button")) {
    button.addEventListener("click", () => go((moves[button.dataset.key] ?? nextMark)(button)));
  }
  (isPage ? document : player).addEventListener("keydown", (event) => {
    if (!(event.key in moves) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    go(moves[event.key]());
  });
  scroller.addEventListener("click", (event) => {
    const index = rows.indexOf(event.target.closest("tr"));
    if (index < 0) return;
    const top = scroller.getBoundingClientRect().top;
    show(index);
    // A board too tall to reserve for moves the table. This keeps the row under the pointer.
    scroller.scrollTop += scroller.getBoundingClientRect().top - top;
    player.focus({ preventScroll: true });
  });

  // Rows move when the window changes, or when a notebook shows an output that was hidden.
  new ResizeObserver(() => {
    moveHighlight();
    centreRow();
  }).observe(scroller.querySelector("table"));
  new ResizeObserver(() => {
    if (player.clientWidth === width) return;
    width = player.clientWidth;
    clearTimeout(timer);
    timer = setTimeout(measure, 100);
  }).observe(player);

  markup.remove();
  highlight.className = "highlight";
  replay.querySelector("details").before(player);
  replay.classList.add("playing");
  width = player.clientWidth;
  measure();
  go(current);
});
