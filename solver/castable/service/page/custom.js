// The form for a custom card. A card of two faces is a different shape in Scryfall's format.

import { h } from "./dom.js";
import { field, fields } from "./fields.js";
import { choice } from "./inputs.js";
import { add, destinations, zones } from "./position.js";
import { state } from "./session.js";

export const CUSTOM_CARD = {
  title: "Custom card",
  about: "In this position, it stands in for any real card of the same name.",
  blank: { zone: "0-hand" },
  words: ({ name }) => `custom card: ${name}`,

  toDraft: ({ zone, layout = "normal", card_faces: faces, ...face }) => ({
    zone,
    layout: faces ? layout : "transform",
    plainLayout: faces ? "normal" : layout,
    faces: faces ?? [face, {}],
  }),

  draw(draft, writing) {
    const face = (at) => fields("face", `face-${at}`, draft.faces[at], writing(draft.faces[at]));
    const place = { key: "zone", label: "Put it in", input: choice(() => destinations(state.board.position)) };
    return [
      h("div.fields", null, face(0), draft.zone && field("form-zone", place, draft.zone, (read) => writing(draft)("zone", read))),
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
    for (const entry of zones(position).flatMap(({ entries }) => entries)) {
      if (old && entry.card === old.name) entry.card = name;
    }
    return named.length > 1 ? { name, layout, card_faces: named } : { ...named[0], layout: plainLayout };
  },
};
