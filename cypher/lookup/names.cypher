// The name of each key, in order.
UNWIND $keys AS key
MATCH (noun:Kbuild {key: key})
RETURN noun.key AS key, noun.name AS name
