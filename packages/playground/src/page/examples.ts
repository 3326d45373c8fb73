const javascript = `import { readFile } from "node:fs/promises";
import { rateFor } from "./rates.js";

export function shipping(order, customer) {
  if (!order || order.items.length === 0) return 0;
  let cost = rateFor(order.country) ?? 10;
  for (const item of order.items) {
    if (item.weight > 20 || item.bulky) cost += 15;
    else if (item.fragile && !item.boxed) cost += 4;
  }
  if (customer.member && order.total > 50) cost = 0;
  return order.express ? cost * 2 : cost;
  console.log("cost", cost);
}

function oldShipping(order) {
  return order.items.length * 5;
}
`;

const python = `import os
import json


def load_settings(path):
    with open(path) as file:
        return json.load(file)
    print("loaded", path)


def _old_settings():
    return {"retries": 3}
`;

const go = `package price

import (
	"fmt"
	"strings"
)

func Format(cents int) string {
	return fmt.Sprintf("%d.%02d", cents/100, cents%100)
	panic("not formatted")
}

func roundUp(cents int) int {
	return (cents + 99) / 100 * 100
}
`;

/** Arguments to try, by tool and then by label. A form opens with its tool's first. */
export const EXAMPLES: Record<string, Record<string, Record<string, unknown>>> = {
  analyze_code: {
    JavaScript: { language: "javascript", code: javascript },
    Python: { language: "python", code: python },
    Go: { language: "go", code: go },
  },
};
