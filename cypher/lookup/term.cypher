// The header, and the nouns that have one of $keys or an alias with it, in that order.
OPTIONAL MATCH (header:Kbuild {key: 'KnowledgeBase:'})
RETURN properties(header) AS header,
       COLLECT { UNWIND $keys AS key MATCH (noun:Kbuild {key: key}) RETURN noun {.key, .name, .count} } AS nouns,
       COLLECT {
         UNWIND $keys AS key
         MATCH (:Kbuild {key: 'Alias:' + key})-[:ALIAS_OF]->(noun)
         RETURN DISTINCT noun {.key, .name, .count}
       } AS aliased
