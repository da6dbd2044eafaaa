# Every house rule, changed.
ruleset: might-mind-magic
house_rules:
  weapon_value: max([unarmed_value] + [held.value for held in wielding])
  unarmed_value: 3
  armor_value: 1
  total_weight: sum(thing.weight for thing in wielding)
  spell_power(chant): magic + 3 * chant.value
  evaded_at: 99
  actions_per_post: 2
  moves_per_post: 0
  defeated_at: 20
characters:
  Tor: {player: ana, might: 2, hp_max: 40, wielding: [Woodsman's Billhook, Woodsman's Billhook], has: [Padded Gambeson, Thunderhead]}
  Imp: {might: 1, hp_max: 50}
steps:
  - expect: {Tor.attack: 8, Imp.attack: 3, Imp.defense: 1, Tor.mobility: 14}
  - by: ana
    post: "[action]attack Imp[/action] [action]cast Thunderhead at Imp[/action] [action]move[/action]"
    expect: {actions: [resolved, resolved, refused], Imp.hp: 17, Imp.defeated: true}
