/** One tab beside the editor. */
export interface View {
  element: HTMLElement;
  /** Called when it comes into sight, and whenever the rules or their params have changed. */
  refresh(): void;
  /** What Ctrl-Enter does, if that is more. */
  run?(): void;
}
