// The manual's pages, as web/manual.mjs wrote them.
import type { Pairs } from "./engine";

export async function manualPage(page: string): Promise<HTMLElement> {
  // Only this folder's pages are trusted as markup.
  const response = /^[a-z-]+$/.test(page) ? await fetch(`manual/${page}.html`) : null;
  if (!response?.ok) throw new Error(`The manual has no page called ${page}.`);
  const article = document.createElement("article");
  article.innerHTML = await response.text();
  return article;
}

export function filesIn(article: HTMLElement): Pairs {
  const figures = [...article.querySelectorAll<HTMLElement>("[data-file]")];
  return figures.map((figure) => [
    figure.dataset.file ?? "",
    figure.querySelector("pre")?.textContent ?? "",
  ]);
}

export const lessonFiles = async (page: string): Promise<Pairs> => filesIn(await manualPage(page));
