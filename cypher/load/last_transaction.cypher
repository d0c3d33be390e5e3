// A number that changes with every write.
SHOW DATABASE neo4j YIELD lastCommittedTxn
RETURN lastCommittedTxn AS id
