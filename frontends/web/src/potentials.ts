// These are the five kinds of potential, by the letters that the notation gives them.
export const KINDS = ["T", "Z", "D", "Y", "P"] as const;
export type Kind = (typeof KINDS)[number];

/** `key` is the potential's key in the rules' text, and `power` follows its name in a sentence. */
export const POTENTIALS: Record<Kind, { name: string; key: string; power: string }> = {
  T: { name: "TAMSK", key: "tamsk", power: "earns an extra push when it reaches the centre" },
  Z: { name: "ZÈRTZ", key: "zertz", power: "jumps over pieces to the first empty spot" },
  D: { name: "DVONN", key: "dvonn", power: "covers an opposing single or DVONN next to it" },
  Y: { name: "YINSH", key: "yinsh", power: "slides along a line over empty spots" },
  P: { name: "PÜNCT", key: "punct", power: "covers an opposing GIPF piece or PÜNCT next to it" },
};

export const powerText = (kind: Kind): string =>
  `${POTENTIALS[kind].name} ${POTENTIALS[kind].power}.`;
