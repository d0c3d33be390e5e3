// Seed-neighbour expansion (Widdows and Dorow, 2002), for several groups of seeds at once.
// N(u) is the $top nouns that are most often listed with u, and N(A) is their union over the set A, which starts as the
// seeds. Each round adds to A the nouns u of N(A) with the highest affinity, |N(u) ∩ N(A)| / |N(u)|.
// $groups: [{id, seeds: [noun keys], take: how many to add in a round}]. With $ties, those level with the last come too.
// A noun with fewer than $min_degree neighbours is passed over: one seen once has a high affinity by chance.
UNWIND $groups AS group
WITH group, reduce(found = [], round IN range(1, $rounds) | found + COLLECT {
  WITH group.seeds + [noun IN found | noun.key] AS members
  UNWIND members AS key
  MATCH (member:Kbuild {key: key})
  UNWIND member.neighbours[..$top] AS neighbour
  WITH members, neighbour, collect(key) AS via
  WITH members, collect(neighbour) AS around, collect({key: neighbour, via: via}) AS candidates
  UNWIND [candidate IN candidates WHERE NOT candidate.key IN members] AS candidate
  MATCH (noun:Kbuild {key: candidate.key})
  WITH around, candidate, noun.neighbours[..$top] AS own
  WHERE size(own) >= $min_degree
  WITH candidate, size(own) AS degree, toFloat(size([key IN own WHERE key IN around])) / size(own) AS affinity
  ORDER BY affinity DESC, size(candidate.via) DESC, degree DESC, candidate.key
  WITH collect(candidate {.key, .via, affinity: affinity}) AS ranked
  UNWIND ranked[..group.take]
    + [noun IN ranked[group.take..] WHERE $ties AND noun.affinity = ranked[group.take - 1].affinity] AS chosen
  RETURN chosen
}) AS found
RETURN group.id AS id, [noun IN found | noun.key] AS keys, [noun IN found | noun.affinity] AS affinities,
       [noun IN found | noun.via] AS via
