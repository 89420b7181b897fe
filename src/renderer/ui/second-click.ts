/** The usual double-click time, and how far a hand slips in it. */
const DOUBLE_CLICK_MS = 500;
const SLIP_PX = 6;

let first: MouseEvent | undefined;

/** The system stops counting clicks when the pointer slips, so a button that acts goes by time and place too. */
const followsClosely = (click: MouseEvent, { timeStamp, clientX, clientY }: MouseEvent): boolean =>
  click.timeStamp - timeStamp < DOUBLE_CLICK_MS &&
  Math.hypot(click.clientX - clientX, click.clientY - clientY) < SLIP_PX;

function dropIfSecond(click: MouseEvent): void {
  // A key's click has no count. A label passes its own click on to its field.
  const isPassedOn = click.target instanceof HTMLInputElement && click.timeStamp === first?.timeStamp;
  if (!click.detail || isPassedOn || !(click.target instanceof Element)) return;
  if (click.detail > 1 || (first && click.target.closest('.button') && followsClosely(click, first))) {
    click.preventDefault();
    click.stopPropagation();
  } else first = click;
}

/** A first click often puts another control, or another subject, under the second. So the second does nothing. */
export function ignoreSecondClicks(): void {
  window.addEventListener('click', dropIfSecond, { capture: true });
  // Whoever types in between means the next click.
  for (const typing of ['keydown', 'beforeinput'])
    window.addEventListener(typing, () => (first = undefined), { capture: true });
}
