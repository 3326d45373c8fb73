/** One item for each key: the last that has it, in the place of the first. */
export const distinctBy = <Item>(items: Iterable<Item>, keyOf: (item: Item) => unknown): Item[] => [
  ...new Map(Array.from(items, (item) => [keyOf(item), item])).values(),
];
