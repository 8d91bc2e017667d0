/**
 * A double click acts once. Its second click would else repeat the action, or hit whatever the first has moved
 * under the pointer, such as the next row's Delete. Controls that are meant to be pressed quickly opt out.
 */
export function ignoreSecondClicks(): void {
  function filter(event: MouseEvent): void {
    const control = event.target instanceof Element && event.target.closest("button, a");
    if (event.detail < 2 || !control || control.closest(".joined, .more, .segmented")) return;
    event.preventDefault();
    event.stopPropagation();
  }
  addEventListener("click", filter, { capture: true });
}
