// Every edge of the taxonomy.
MATCH (hyponym:Kbuild)-[edge:HYPONYM_OF]->(hypernym:Kbuild)
RETURN hyponym.name AS name, hypernym.name AS parent, edge.confidence AS confidence, edge.lsa AS lsa,
       edge.source AS source, edge.count AS count
