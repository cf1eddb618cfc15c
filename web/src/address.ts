// What the page shows is in its address: #open=PLACE&view=VIEW, and for the manual &page= and &at=.
// A place is file:NAME, puzzle:NAME, lesson:PAGE/NAME or link:DATA.

type Fields = Partial<Record<"open" | "view" | "page" | "at", string>>;

export function address(): Fields {
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}

export function hashOf(fields: Fields): string {
  const given = Object.entries(fields).filter(([, value]) => value);
  return `#${new URLSearchParams(given).toString().replaceAll("%3A", ":").replaceAll("%2F", "/")}`;
}

/** Goes there as a link would, keeping the other fields. */
export function go(fields: Fields): void {
  location.hash = hashOf({ ...address(), ...fields });
}

/** Notes what has already happened. */
export function amend(fields: Fields): void {
  const hash = hashOf({ ...address(), ...fields });
  // Browsers limit how often the address may change.
  if (hash !== location.hash) history.replaceState(null, "", hash);
}
