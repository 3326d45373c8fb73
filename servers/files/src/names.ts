/** A name as it is or, if it holds a character that the layout gives a meaning, as a JSON string. */
export function quoted(name: string, special: RegExp): string {
  return special.test(name) ? JSON.stringify(name) : name;
}
