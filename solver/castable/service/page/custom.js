// The form for a custom card. A card of two faces is a different shape in Scryfall's format.

import { h } from "./dom.js";
import { field, fields } from "./fields.js";
import { choice } from "./inputs.js";
import { add, destinations, remove, zones } from "./position.js";
import { state } from "./state.js";

const copiesOf = ({ name }, position) =>
  zones(position).flatMap(({ entries }) => entries.filter(({ card, token }) => (card ?? token) === name));

export const CUSTOM_CARD = {
  title: "Custom card",
  about: "In this position, it stands in for any real card of the same name.",
  blank: { zone: "0-hand" },
  words: ({ name }) => `custom card: ${name}`,

  toDraft: ({ zone, layout = "normal", card_faces: faces, color_identity: _, ...face }) => ({
    zone,
    layout: faces ? layout : "transform",
    plainLayout: faces ? "normal" : layout,
    faces: faces ?? [face, {}],
  }),

  draw(draft, writing) {
    const face = (at) =>
      fields("face", `face-${at}`, draft.faces[at], (key, read) => {
        // Left out, the colours follow the cost.
        if (key === "mana_cost" && !draft.zone) delete draft.faces[at].colors;
        writing(draft.faces[at])(key, read);
      });
    const place = { key: "zone", label: "Put it in", input: choice(() => destinations(state.board.position)) };
    return [
      h(
        "div.fields",
        null,
        face(0),
        draft.zone && field("form-zone", place, draft.zone, (read) => writing(draft)("zone", read)),
      ),
      h(
        "details.more-fields",
        { open: draft.faces[1].name ? "" : null },
        h("summary", null, "Second face"),
        h("div.fields", null, fields("card", "form", draft, writing(draft)), face(1)),
      ),
    ];
  },

  /** The card. A position keeps only the cards that it uses, so a new one is put in a zone. */
  fromDraft({ zone, layout, plainLayout, faces }, position, old) {
    const named = faces.filter(({ name }) => name);
    if (!faces[0].name) throw new Error("Give the card a name.");
    const name = named.map((face) => face.name).join(" // ");
    if (zone) add(position, zone, [{ card: name }]);
    if (old) for (const entry of copiesOf(old, position)) entry[entry.card ? "card" : "token"] = name;
    return named.length > 1 ? { name, layout, card_faces: named } : { ...named[0], layout: plainLayout };
  },

  beforeRemoval(card, position) {
    for (const { id } of copiesOf(card, position)) remove(position, id);
  },
};
