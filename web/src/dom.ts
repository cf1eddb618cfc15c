// Users' text enters the page only as text nodes and attribute values.

type Attributes = Record<string, string | number>;
type Child = Node | string;

function filled<E extends Element>(element: E, attributes: Attributes, children: Child[]): E {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  for (const child of children) element.append(child);
  return element;
}

export function html<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  children: Child[] = [],
): HTMLElementTagNameMap[Tag] {
  return filled(document.createElement(tag), attributes, children);
}

export function svg<Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  children: Child[] = [],
): SVGElementTagNameMap[Tag] {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function byId<E extends HTMLElement = HTMLElement>(id: string): E {
  return document.getElementById(id) as E;
}

export function button(
  label: string,
  act: () => unknown,
  attributes: Attributes = {},
): HTMLButtonElement {
  const element = html("button", { type: "button", ...attributes }, [label]);
  element.addEventListener("click", act);
  return element;
}

export function labelled(label: string, control: HTMLElement): HTMLLabelElement {
  return html("label", {}, [html("span", {}, [label]), control]);
}

/** A line above everything, until it is dismissed or replaced. */
export function notify(text: string): void {
  byId("notice-text").textContent = text.trim();
  byId("notice").hidden = text === "";
}

export function showDialog(title: string, content: Child[]): void {
  byId("dialog-title").textContent = title;
  byId("dialog-content").replaceChildren(...content);
  byId<HTMLDialogElement>("dialog").showModal();
}

export function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
