# A condition bites in each of its posts, whichever event its trigger uses, and the reply says why.
ruleset:
  stats:
    might: 3
    stages: {each_of: [attack, guard], default: 0, shown: yes}
  pools: {hp: 100, chakra: {label: Chakra, max: 12}}
  kinds: {art: {}}
  catalog: {Great Fireball: {kind: art}}
  conditions:
    burned: {lasts: 2 posts}
    bleeding: {lasts: 2 posts}
    chilled: {lasts: 2 rounds}
    toxic: {stacks: 9}
    veiled: {upkeep: {chakra: 5}}
  triggers:
    fire: {on: post end, if: burned, steps: [{damage: 1}]}
    blood: {on: turn end, if: bleeding, steps: [{damage: 10}]}
    frost: {on: post end, if: chilled, steps: [{damage: 20}]}
    poison: {on: post start, if: toxic, steps: [{damage: 2 * toxic}, {apply: toxic}]}
  actions:
    curse: {forms: curse TARGET, steps: [{apply: [burned, bleeding, chilled], to: target}]}
    taint: {forms: taint TARGET, steps: [{apply: toxic, to: target}]}
    veil: {steps: [{apply: veiled}]}
    roar: {steps: [{add: {attack: 1}}, {set: {stages: 0}}]}
    cast:
      forms: cast ART at TARGET
      steps:
        - {cooldown: 2 posts, of: art}
        - say: It's super effective!
        - {damage: 4 * might - target.might, to: target}
characters:
  Mira: {player: ana, has: [Great Fireball]}
  Bram: {player: bo}
steps:
  - {by: ana, post: "Action: curse Bram"}
  - {by: bo, post: "Action: pass", expect: {Bram.hp: 79}}
  - {by: ana, post: "Action: roar", expect: {reply_has: attack is now 0, reply_lacks: guard}}
  - {by: bo, post: "Action: pass", expect: {Bram.hp: 58, Bram.burned: false, Bram.chilled: false}}
  - {by: gm, post: "[gm]heal Bram fully[/gm] [gm]start combat[/gm]"}
  - {by: ana, post: "Action: curse Bram"}
  - {by: bo, post: "Action: pass", expect: {Bram.hp: 69}}
  - {by: ana, post: "Action: veil"}
  - {by: bo, post: "Action: pass", expect: {Bram.hp: 38, Bram.bleeding: false}}
  - by: ana
    post: "Action: cast Fireball at Bram\nAction: status"
    expect:
      Bram.hp: 29
      reply_has:
        - "It's super effective! 4 × 3 (might) - 3 (target might) = 9"
        - "Upkeep for veiled: 5 Chakra."
        - Great Fireball is cooling down
  - {by: bo, post: "Action: taint Mira"}
  - by: ana
    post: "Action: pass"
    expect: {reply_has: "Poison. 2 × 1 (toxic) = 2: [b]2 damage[/b]. Mira is toxic x2."}
  - {by: gm, post: "[gm]hide Mira[/gm] [gm]set Mira toxic no[/gm] [gm]heal Mira 5 chakra[/gm] [gm]skip[/gm]"}
  - {by: ana, post: "Action: pass", expect: {Mira.chakra: 2, reply_lacks: Upkeep}}
