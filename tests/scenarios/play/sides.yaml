# Sides that are drawn up for one fight, and who wins it.
ruleset: might-mind-magic
settings: {turn_hours: 24, turn_order: strict}
catalog:
  Imp: {kind: npc, hp_max: 8, hidden: yes, reward: [Padded Gambeson]}
characters:
  Tor: {player: ana, might: 4, hp_max: 40}
  Ash: {player: bo, might: 3, hp_max: 40}
  Hound: {might: 1, hp_max: 9, orders: attack weakest}
steps:
  - {by: gm, post: "[gm]start combat with Tor, Ash vs Tor[/gm]", expect: {actions: [unclear]}}
  # A duel.
  - {by: gm, post: "[gm]start combat with Tor vs. Ash[/gm]"}
  - {by: ana, post: "[action]attack nearest[/action]", expect: {Ash.hp: 36}}
  - {by: ana, post: "[action]attack nearest[/action]", expect: {actions: [queued]}}
  - {by: gm, post: "[gm]end combat[/gm]", expect: {Ash.side: players, reply_has: [queued for Tor is dropped]}}
  # An ally, for whom the weakest of hidden foes is the one who looks it.
  - by: gm
    post: "[gm]add 3 Imps[/gm] [gm]damage Imp 2 7[/gm] [gm]start combat with Hound, Tor against Imps[/gm]"
    expect: {Imp 2.hp: 0, Tor.hp: 40, up: [Tor]}
  - {by: ana, post: "[action]pass[/action]", expect: {up: [Imp 1]}}
  - {by: gm, post: "[gm]skip Imps[/gm]", expect: {Imp 1.hp: 7, up: [Tor]}}
  # Once the last foes have fled, no clock runs.
  - {by: gm, post: "[gm]remove Imp 1-3[/gm]", expect: {reply_has: [Nobody is left to fight]}}
  - {wait: 3d, expect: {replies: 0}}
  # The side that loses gets no reward.
  - {by: gm, post: "[gm]undo[/gm]"}
  - by: gm
    post: "[gm]damage Hound and Tor 40[/gm] [gm]end combat[/gm]"
    expect: {Tor.has: [], Hound.side: gm, reply_has: ["Fallen: Hound, Tor and Imp 2."]}
