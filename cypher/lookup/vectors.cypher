// The LSA vectors of a page of nouns, in order of key.
MATCH (noun:Kbuild)
WHERE noun.key > $after AND noun.lsa_vector IS NOT NULL
RETURN noun.key AS key, noun.name AS name, noun.lsa_vector AS vector
ORDER BY key LIMIT 10000
