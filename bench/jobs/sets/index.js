import code from "./code.js";
import data from "./data.js";
import fifth from "./fifth.js";
import fourth from "./fourth.js";
import second from "./second.js";
import seventh from "./seventh.js";
import sixth from "./sixth.js";
import third from "./third.js";

/** The tools were tuned on every set but the last. Whoever tunes them next should first have a new set written. */
export const sets = { first: { ...code, ...data }, second, third, fourth, fifth, sixth, seventh };
