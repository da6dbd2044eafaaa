# Several weapons, feats, areas, moving, bonuses and hidden things.
ruleset: might-mind-magic
settings: {double_post_hours: 0}
catalog:
  Blade: {kind: weapon, value: 5, weight: 3}
  Knife: {kind: weapon, value: 2, weight: 1}
  Helm: {kind: armor, value: 1, weight: 2}
  Anvil: {kind: gear, weight: 10}
characters:
  Tor: {player: ana, might: 4, mind: 3, hp_max: 100, wielding: [Blade, Knife], wearing: [Helm, Padded Gambeson], has: [Anvil]}
  Wen: {player: bo, might: 1, mind: 5, magic: 2, hp_max: 30, wearing: [Helm], has: [Studied Strikes, Warding Sigils, Keen Senses]}
  Imp: {might: 2, magic: 3, hp_max: 60, concealment: 60, has: [Thunderhead]}
steps:
  - expect: {Tor.attack: 28, Tor.defense: 8, Tor.mobility: 20, Tor.spaces: 4, Tor.ap_max: 0,
             Wen.attack: 5, Wen.defense: 2, Wen.awareness: 60}
  - {by: gm, post: "[gm]start combat[/gm]", expect: {up: [Tor, Wen, Imp]}}
  - {by: ana, post: "[action]attack Imp[/action]", expect: {actions: [refused]}}
  - {by: bo, post: "[action]search for Imp[/action]", expect: {outcomes: [success], Imp.concealed: false}}
  - by: ana
    post: |
      Move: move 5 spaces
      Move: move 4 spaces toward the imp
      Action: attack Imp
      Move: toward the door
    expect: {actions: [refused, resolved, resolved, refused], Imp.hp: 32}
  - by: gm  # 3 x 12 is 36, against Resistance 40 and 30
    post: "[action=Imp]cast Thunderhead at Tor and Wen[/action]"
    expect: {Tor.hp: 100, Wen.hp: 24, up: [Tor, Wen, Imp]}
  - {by: ana, post: "[action]drop Anvil[/action]", expect: {Tor.mobility: 30}}
  - {by: gm, post: "[gm]set Tor resistance bonus -20[/gm] [gm]set Wen mind bonus 2[/gm]", expect: {Tor.resistance: 20, Wen.attack: 7}}
  - by: gm  # Mobility 30 is just enough against Magic 3
    post: "[action=Imp]cast Thunderhead at all enemies[/action]"
    expect: {Tor.hp: 100, Wen.hp: 18, reply_has: [evaded]}
  - {by: bo, post: "[action]attack Imp[/action]", expect: {Imp.hp: 25}}
  - {by: ana, post: "[action]attack Imp barehanded[/action]", expect: {Imp.hp: 21}}
  - {by: gm, post: "[gm]set Imp hp 0[/gm]", expect: {Imp.defeated: true, up: [Wen]}}
