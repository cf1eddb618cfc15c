// A control for each `param`. Only a value that differs from the file's is a setting.
import { desk } from "./desk";
import { button, byId, html, labelled } from "./dom";
import { ask, problems } from "./language_server";
import { isRules, withPair } from "./work";

interface Param {
  name: string;
  text: string;
}

const holder = byId("params");
let shown = "";

function control({ name, text }: Param): HTMLElement {
  const isSwitch = text === "true" || text === "false";
  const type = isSwitch ? "checkbox" : /^-?\d{1,15}$/.test(text) ? "number" : "text";
  const input = html("input", { type, name, autocapitalize: "off" });
  const value = new Map(desk.work.settings).get(name) ?? text;
  if (isSwitch) input.checked = value === "true";
  else input.value = value;
  input.addEventListener("change", () => {
    if (input.value === "") input.value = text;
    const chosen = isSwitch ? String(input.checked) : input.value;
    desk.change("settings", {
      settings: withPair(desk.work.settings, name, chosen === text ? null : chosen),
    });
  });
  return labelled(name, input);
}

function problemControl(): HTMLElement {
  const input = html("input", { type: "number", min: 1, placeholder: 1, value: desk.work.problem });
  input.addEventListener("change", () => desk.change("settings", { problem: input.value }));
  return labelled("Problem", input);
}

function reset(): void {
  desk.change("settings", { settings: [] });
  shown = "";
  void showParams();
}

export async function showParams(): Promise<void> {
  const { name, text, settings } = desk.work;
  const params = isRules(name) ? await ask<Param[]>("pzl/params") : [];
  if (!params || text !== desk.work.text) return;
  const isDeclared = ([set]: [string, string]): boolean =>
    params.some((param) => param.name === set);
  // A setting outlives a slip in the text, but not its param.
  if (
    !settings.every(isDeclared) &&
    (await problems()).every(({ severity }) => severity !== 1) &&
    text === desk.work.text
  ) {
    desk.change("settings", { settings: desk.work.settings.filter(isDeclared) });
  }
  if (shown === JSON.stringify(params)) return;
  shown = JSON.stringify(params);
  const controls = params.length > 0 ? [...params.map(control), button("Reset", reset)] : [];
  holder.replaceChildren(
    ...(isRules(name) || /\.dlx$/i.test(name) ? controls : [problemControl()]),
  );
}

desk.onChange((change) => {
  if (change === "opened" || change === "replaced") shown = "";
  if (change === "opened") holder.replaceChildren();
});
