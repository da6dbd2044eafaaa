name: Mirefoot
ruleset: ralfer
house_rules:
  rest_hours: 20 / 3600  # Twenty seconds. The book says a day.
settings:
  double_post_hours: 0  # Each post has its own budget, however many one visitor makes.
forum: {name: practice, kind: desk, practice: yes}
gms: [Marlow]
threads: [The ferry landing]
catalog:
  Boathook: {kind: weapon, min: 14, max: 30}
  Mooring Post: {kind: weapon, min: 20, max: 44}
  Marshfire: {kind: spell, rank: 1, mp: 9, min: 24, max: 48}
characters:
  Isolde: {player: Juniper, level: 6, str: 18, dex: 24, melee_weapons: 30, has: [Boathook]}
  Corvin: {player: Teasel, level: 6, int: 20, mystic: 25, has: [Marshfire, Knitflesh]}
  Pip: {player: Sorrel, level: 2, dex: 30, hp: 0, has: [Reed Blowpipe]}
  Bog Troll: {level: 4, str: 26, dex: 48, has: [Mooring Post]}
