// The logins that a user has made.
SHOW USERS YIELD user
WHERE user <> 'neo4j'
