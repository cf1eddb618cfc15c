// The bundled puzzles. Each is drawn when it scrolls into sight.
import { hashOf } from "./address";
import { html } from "./dom";
import { Engine, errands, jsonLines } from "./engine";
import { pictures, remarks } from "./output";
import type { View } from "./view";

interface Bundled {
  name: string;
  family: string;
  title: string;
}

export function galleryView(): View {
  const search = html("input", {
    type: "search",
    placeholder: "Find a puzzle",
    "aria-label": "Find a puzzle",
  });
  const families = html("div");
  const painter = new Engine();
  const watcher = new IntersectionObserver((entries) => {
    for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
      watcher.unobserve(target);
      void painter
        .call(["run", "draw", target.getAttribute("data-name") ?? "", "-o", "card.svg"])
        .then((drawn) => {
          if (drawn.written.length > 0)
            target.firstElementChild?.replaceChildren(...pictures(drawn, ""));
        });
    }
  });

  function card({ name, title }: Bundled): HTMLElement {
    const element = html(
      "a",
      { class: "card", "data-name": name, href: hashOf({ open: `puzzle:${name}` }) },
      [
        html("span", { class: "thumbnail", "aria-hidden": "true" }, ["{ }"]),
        html("b", {}, [title]),
        html("small", {}, [name]),
      ],
    );
    watcher.observe(element);
    return element;
  }

  async function fill(): Promise<void> {
    const listed = await errands.call(["run", "list", "--json"]);
    const puzzles = jsonLines<Bundled>(listed.out);
    const sections = [...new Set(puzzles.map(({ family }) => family))].map((family) => {
      const cards = puzzles.filter((puzzle) => puzzle.family === family).map(card);
      return html("section", {}, [
        html("h2", {}, [family]),
        html("div", { class: "cards" }, cards),
      ]);
    });
    families.replaceChildren(...remarks(listed), ...sections);
  }

  search.addEventListener("input", () => {
    const wanted = search.value.trim().toLowerCase();
    for (const each of families.querySelectorAll<HTMLElement>(".card")) {
      each.hidden = !each.textContent.toLowerCase().includes(wanted);
    }
  });
  const refresh = (): void => {
    if (!families.querySelector(".card")) void fill();
  };
  return { element: html("div", { class: "gallery" }, [search, families]), refresh };
}
